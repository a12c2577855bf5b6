package org.cascade4j.internal.sparse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.data.Chunk;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.model.schema.SparseLayer;
import org.cascade4j.internal.model.sparse.SparseVector;
import org.cascade4j.internal.model.sparse.SparseWeights;
import org.cascade4j.internal.util.Moments;
import org.cascade4j.internal.util.Quantiles;
import org.cascade4j.internal.util.Vectors;
import org.jspecify.annotations.Nullable;

/**
 * What a sparse layer's scores aim at: each class's indicator, or a value with its tails drawn in, so that a few wild rows cannot
 * take over.
 *
 * @param values [outputs, rows], each with a mean of 0
 * @param weights with a mean of 1
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record SparseTargets(double[][] values, double[] weights, List<Double> centres, List<Double> spreads) {
    /** A value counts as it is up to about this many mean absolute deviations, and then by its logarithm. */
    private static final double LINEAR_DEVIATIONS = 2;

    /** An earlier layer's scale of the values is kept, so that its scores keep their meaning. */
    static SparseTargets of(Dataset data, @Nullable SparseLayer earlier) {
        double[][] targets = data.rows().targetColumns();
        double[] weights =
                IntStream.range(0, data.size()).mapToDouble(data.rows()::weight).toArray();
        int exposure = data.columns().indexOf(ColumnSpec.EXPOSURE);
        if (exposure >= 0) {
            data.rows().forEachChunk((first, chunk) -> {
                for (int row = 0; row < chunk.size(); row++) {
                    weights[first + row] *= chunk.inputColumns()[exposure][row];
                    for (double[] target : targets) {
                        target[first + row] /= chunk.inputColumns()[exposure][row];
                    }
                }
            });
        }
        Vectors.scale(weights, weights.length / Arrays.stream(weights).sum());
        List<Double> centres = new ArrayList<>();
        List<Double> spreads = new ArrayList<>();
        List<double[]> outputs = new ArrayList<>();
        for (int target = 0; target < targets.length; target++) {
            double[] own = targets[target];
            if (data.classes().isEmpty()) {
                double centre = earlier == null
                        ? Quantiles.weighted(own, row -> weights[row], 0.5)
                        : earlier.targetCentres().get(target);
                double spread = earlier == null
                        ? spread(own, centre, weights)
                        : earlier.targetSpreads().get(target);
                centres.add(centre);
                spreads.add(spread);
                outputs.add(Arrays.stream(own)
                        .map(value -> asinh((value - centre) / spread))
                        .toArray());
            } else {
                int classes = data.classes().get(target);
                IntStream.range(classes == 2 ? 1 : 0, classes)
                        .forEach(label -> outputs.add(Arrays.stream(own)
                                .map(value -> value == label ? 1 : 0)
                                .toArray()));
            }
        }
        return new SparseTargets(centred(outputs.toArray(double[][]::new), weights), weights, centres, spreads);
    }

    /** The deviation is a mean of roots, squared, which one wild row hardly moves, and which is not 0 where most rows are alike. */
    private static double spread(double[] values, double centre, double[] weights) {
        double root = Moments.of(values.length, row -> Math.sqrt(Math.abs(values[row] - centre)), row -> weights[row])
                .mean();
        return root > 0 ? LINEAR_DEVIATIONS * root * root : 1;
    }

    private static double asinh(double value) {
        return Math.copySign(StrictMath.log(Math.abs(value) + StrictMath.hypot(value, 1)), value);
    }

    private static double[][] centred(double[][] outputs, double[] weights) {
        for (double[] output : outputs) {
            double mean = Moments.of(output.length, row -> output[row], row -> weights[row])
                    .mean();
            Arrays.setAll(output, row -> output[row] - mean);
        }
        return outputs;
    }

    /** What these weights' scores leave of the targets. */
    SparseTargets minus(SparseWeights layer, List<SparseVector> cells) {
        double[][] rest = new double[values.length][cells.size()];
        Parallel.forEach(cells.size(), row -> {
            double[] scores = layer.scores(cells.get(row));
            Arrays.setAll(scores, output -> values[output][row] - scores[output]);
            Chunk.setRow(rest, row, scores);
        });
        return new SparseTargets(centred(rest, weights), weights, centres, spreads);
    }

    /** The weighted sum of squares. */
    double squares() {
        return Arrays.stream(values)
                .mapToDouble(output -> Moments.of(output.length, row -> output[row], row -> weights[row])
                        .squares())
                .sum();
    }
}
