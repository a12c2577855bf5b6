package org.cascade4j.internal.model.explain;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.network.Topology;

/** Chooses the most accurate way to explain a model's networks that takes a few milliseconds for a row. */
final class NetworkMethods {
    /** In multiplications. */
    private static final double MAX_ROW_COST = 2.5e7;

    /** What it costs to copy a column, make a feature or an input, or apply a unit's function. */
    private static final int STEP_COST = 30;

    /** What a prediction costs besides. */
    private static final int CALL_COST = 250;

    private static final int MAX_ORDERS = 8;

    private NetworkMethods() {}

    /** The result leaves out the model's boosted trees. */
    static Contributions choose(Cascade model, double[][] background) {
        Cascade networks = new Cascade(model.preprocessor(), model.network(), List.of());
        Topology topology = model.topology();
        int columns = model.preprocessor().columns();
        double steps = (double) columns + model.features() + topology.inputs();
        double predictionCost = CALL_COST
                + STEP_COST * steps
                + model.members() * (topology.connections() + (double) STEP_COST * topology.hidden());
        double predictions = MAX_ROW_COST / predictionCost / background.length;
        if (Math.pow(2, columns) <= predictions) {
            return new ExactShapley(networks, background);
        }
        int orders = (int) Math.min(MAX_ORDERS, predictions / PermutationShapley.predictionsPerOrder(columns));
        return orders > 0 ? new PermutationShapley(networks, background, orders) : deepShap(networks, background);
    }

    static Contributions deepShap(Cascade model, double[][] background) {
        FeatureOwners owners = new FeatureOwners(model.preprocessor());
        double[][] backgroundFeatures =
                Arrays.stream(background).map(model::encode).toArray(double[][]::new);
        List<DeepShap> members = IntStream.range(0, model.members())
                .mapToObj(member -> new DeepShap(model, member, owners, backgroundFeatures))
                .toList();
        return (contributions, row, outputWeights) -> {
            double[] features = model.encode(row);
            members.forEach(member -> member.addTo(contributions, features, outputWeights));
        };
    }
}
