package org.cascade4j.export.internal.report;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.cascade4j.export.internal.svg.BarList;
import org.cascade4j.export.internal.svg.Markup;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.model.schema.SparseColumn;
import org.cascade4j.internal.model.schema.Target;

/** Permutation importance (Breiman 2001): how much the error rises when one column is shuffled among the rows. */
final class Importance {
    private static final int MAX_BARS = 15;
    private static final double MIN_PROBABILITY = 1e-15;

    private final Schema schema;
    private final ColumnProbe probe;
    /** By the position of each column's first feature. */
    private final Map<Integer, Double> rises = new TreeMap<>();

    Importance(TrainedModel model, ColumnProbe probe) {
        this.probe = probe;
        schema = model.schema();
        double base = error(probe.predictShuffled(0, 0));
        for (int first = 0, count; first < schema.features().size(); first += count) {
            count = schema.features().get(first) instanceof SparseColumn sparse
                    ? sparse.weights().width()
                    : 1;
            rises.put(first, error(probe.predictShuffled(first, count)) - base);
        }
    }

    String measure() {
        return schema.isClassification() ? "log loss" : "RMSE";
    }

    /** The columns, the most important first. */
    List<Integer> ranking() {
        return rises.keySet().stream()
                .sorted(Comparator.comparingDouble(column -> -rise(column)))
                .toList();
    }

    private double rise(int column) {
        return requireNonNull(rises.get(column));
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
                        .map(column -> Map.entry(schema.features().get(column).name(), rise(column)))
                        .toList(),
                "rise in " + measure()
                        + (rises.size() > MAX_BARS
                                ? "; the first " + MAX_BARS + " of " + rises.size() + " columns"
                                : ""));
    }
}
