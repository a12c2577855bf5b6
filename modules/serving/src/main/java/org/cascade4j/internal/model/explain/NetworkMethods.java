package org.cascade4j.internal.model.explain;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Vectors;

/** Chooses the most accurate way to explain a model's networks that takes milliseconds for a row. */
final class NetworkMethods {
    /** In multiplications. A row may take the larger cost if that spares it Deep SHAP, which is far off for a deep network. */
    private static final double USUAL_ROW_COST = 2.5e7;

    private static final double MAX_ROW_COST = 2.5e8;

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
        if (Math.pow(2, columns) * background.length * predictionCost <= USUAL_ROW_COST) {
            return new ExactShapley(networks, background);
        }
        int lateral = topology.outputOffset() - topology.hidden() * topology.inputs();
        double pointCost = lateral + STEP_COST * (topology.hidden() + 1.0);
        double orderCost = pointCost * PermutationShapley.points(columns) * background.length * model.members();
        if (orderCost > MAX_ROW_COST) {
            return deepShap(model, background);
        }
        return permutations(model, background, (int) Math.max(1, Math.min(USUAL_ROW_COST / orderCost, MAX_ORDERS)));
    }

    /** Each member has orders of its own, so their errors partly cancel. */
    static Contributions permutations(Cascade model, double[][] background, int orders) {
        RandomGenerator random = new SplittableRandom(1);
        return meanOverMembers(model, member -> new PermutationShapley(member, background, orders, random));
    }

    static Contributions deepShap(Cascade model, double[][] background) {
        return meanOverMembers(model, member -> new DeepShap(member, background));
    }

    private static Contributions meanOverMembers(Cascade model, Function<Member, Contributions> method) {
        List<Contributions> members = IntStream.range(0, model.members())
                .mapToObj(index -> method.apply(new Member(model, index)))
                .toList();
        return (contributions, row, outputWeights) -> {
            double[] shares = outputWeights.clone();
            Vectors.scale(shares, 1.0 / members.size());
            members.forEach(member -> member.addTo(contributions, row, shares));
        };
    }
}
