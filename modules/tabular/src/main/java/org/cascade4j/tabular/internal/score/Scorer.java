package org.cascade4j.tabular.internal.score;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.cascade4j.spi.data.Dataset;
import org.cascade4j.spi.engine.Rows;
import org.cascade4j.spi.model.Preprocessor;
import org.cascade4j.spi.model.TilePredictor;
import org.cascade4j.spi.network.Network;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.schema.Labels;
import org.cascade4j.tabular.internal.schema.Target;
import org.jspecify.annotations.Nullable;

/** Adds up a model's errors, row by row. */
public final class Scorer {
    /** AUC needs every score in memory, so it is left out past this many. */
    private static final long MAX_SCORES = 20_000_000;

    private final List<Target> targets;
    private final List<ClassTally> classes = new ArrayList<>();
    private final List<ValueTally> values = new ArrayList<>();
    private long rows;
    private boolean sawKnownTarget;

    public Scorer(List<Target> targets) {
        this.targets = targets;
        for (Target target : targets) {
            if (target.classes().isEmpty()) {
                values.add(new ValueTally());
            } else {
                classes.add(new ClassTally(target.classes(), MAX_SCORES / targets.size()));
            }
        }
    }

    /** Measures a model on rows that its schema encoded. */
    public static Metrics measure(Trained model, Dataset dataset) {
        return measure(model, EvaluationSet.whole(model.fitted(), dataset));
    }

    public static Metrics measure(Trained model, List<EvaluationSet> parts) {
        Scorer scorer = new Scorer(model.schema().targets());
        parts.forEach(part -> scorer.addAll(
                part.network(), model.fitted().preprocessor(), part.rows().rows()));
        return scorer.metrics();
    }

    private void addAll(Network network, Preprocessor preprocessor, Rows all) {
        double[][] actual = new double[Network.TILE][all.targets()];
        new TilePredictor(network, preprocessor, all.size())
                .predict(
                        all.size(),
                        (inputs, row) -> all.read(row, inputs, actual[row % Network.TILE]),
                        (row, prediction) -> add(prediction, actual[row % Network.TILE]));
    }

    public void add(double[] prediction, double[] actual) {
        rows++;
        for (int index = 0; index < values.size(); index++) {
            values.get(index).add(prediction[index], actual[index]);
        }
        for (int index = 0, at = 0;
                index < classes.size();
                at += targets.get(index++).width()) {
            classes.get(index).add(prediction, at, (int) actual[index]);
        }
        sawKnownTarget |= classes.isEmpty() || actual[0] != Labels.UNSEEN;
    }

    boolean sawKnownTarget() {
        return sawKnownTarget;
    }

    public Metrics metrics() {
        Map<String, Metrics> each = new LinkedHashMap<>();
        for (int index = 0; index < targets.size(); index++) {
            each.put(
                    targets.get(index).name(),
                    classes.isEmpty()
                            ? ValueTally.metrics(rows, List.of(values.get(index)), null)
                            : classes.get(index).metrics(rows));
        }
        if (each.size() == 1) {
            return each.values().iterator().next();
        }
        return classes.isEmpty()
                ? ValueTally.metrics(rows, values, each)
                : new Metrics(
                        rows,
                        mean(each, Metrics::errorRate),
                        mean(each, Metrics::logLoss),
                        mean(each, Metrics::auc),
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        each);
    }

    private static @Nullable Double mean(Map<String, Metrics> each, Function<Metrics, @Nullable Double> measure) {
        DoubleSummaryStatistics found = each.values().stream()
                .map(measure)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .summaryStatistics();
        return Metrics.ratio(found.getSum(), (double) found.getCount());
    }
}
