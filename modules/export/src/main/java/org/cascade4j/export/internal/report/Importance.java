package org.cascade4j.export.internal.report;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.cascade4j.export.internal.svg.BarList;
import org.cascade4j.export.internal.svg.Markup;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.model.schema.Target;

/** Permutation importance (Breiman 2001): how much the error rises when one column is shuffled among the rows. */
final class Importance {
    private static final int MAX_BARS = 15;
    private static final double MIN_PROBABILITY = 1e-15;

    private final Schema schema;
    private final ColumnProbe probe;
    private final double[] rises;

    Importance(TrainedModel model, ColumnProbe probe) {
        this.probe = probe;
        schema = model.schema();
        int rows = probe.size();
        double base = error(probe.predictAsMeasured(0, row -> probe.input(row, 0)));
        rises = new double[schema.features().size()];
        // The rows are in a random order, so taking each value from the next row shuffles a column.
        Arrays.setAll(
                rises,
                column -> error(probe.predictAsMeasured(column, row -> probe.input((row + 1) % rows, column))) - base);
    }

    String measure() {
        return schema.isClassification() ? "log loss" : "RMSE";
    }

    /** The columns, the most important first. */
    List<Integer> ranking() {
        return IntStream.range(0, rises.length)
                .boxed()
                .sorted(Comparator.comparingDouble(column -> -rises[column]))
                .toList();
    }

    /** The mean over the rows and targets. A class that the model does not know counts for nothing. */
    private double error(double[][] predictions) {
        double sum = 0;
        double weight = 0;
        for (int row = 0; row < predictions.length; row++) {
            int entry = 0;
            for (int index = 0; index < schema.targets().size(); index++) {
                Target target = schema.targets().get(index);
                double actual = probe.target(row, index);
                if (target.classes().isEmpty() || actual >= 0) {
                    sum += probe.weight(row)
                            * (target.classes().isEmpty()
                                    ? Math.pow(predictions[row][entry] - actual, 2)
                                    : -Math.log(Math.max(predictions[row][entry + (int) actual], MIN_PROBABILITY)));
                    weight += probe.weight(row);
                }
                entry += target.width();
            }
        }
        double mean = weight == 0 ? 0 : sum / weight;
        return schema.isClassification() ? mean : Math.sqrt(mean);
    }

    Markup draw() {
        return BarList.draw(
                "Permutation importance",
                ranking().stream()
                        .limit(MAX_BARS)
                        .map(column -> Map.entry(schema.features().get(column).name(), rises[column]))
                        .toList(),
                "rise in " + measure()
                        + (rises.length > MAX_BARS
                                ? "; the first " + MAX_BARS + " of " + rises.length + " columns"
                                : ""));
    }
}
