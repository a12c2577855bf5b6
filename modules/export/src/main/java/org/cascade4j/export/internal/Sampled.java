package org.cascade4j.export.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.cascade4j.spi.engine.Rows;
import org.cascade4j.spi.model.Preprocessor;
import org.cascade4j.spi.model.TilePredictor;
import org.cascade4j.spi.network.Network;
import org.cascade4j.spi.network.Vectors;
import org.cascade4j.tabular.internal.score.EvaluationSet;

/** Some of a set's rows, drawn at random and copied, with the network that predicts them. */
record Sampled(Network network, List<double[]> columns, List<double[]> targets) {
    static List<Sampled> of(List<EvaluationSet> parts, int max) {
        return parts.stream()
                .map(part -> of(part, Math.max(1, max / parts.size())))
                .toList();
    }

    private static Sampled of(EvaluationSet part, int max) {
        Rows rows = part.rows().rows();
        Sampled sample = new Sampled(part.network(), new ArrayList<>(), new ArrayList<>());
        Arrays.stream(Vectors.permutation(rows.size(), new SplittableRandom(0)))
                .limit(max)
                .forEach(row -> {
                    double[] columns = new double[rows.inputs()];
                    double[] targets = new double[rows.targets()];
                    rows.read(row, columns, targets);
                    sample.columns.add(columns);
                    sample.targets.add(targets);
                });
        return sample;
    }

    int size() {
        return columns.size();
    }

    /** The predictions, with the columns [from, to) of each row taken from the next, which in a random order shuffles them. */
    double[][] predict(Preprocessor preprocessor, int from, int to) {
        double[][] predictions = new double[size()][];
        new TilePredictor(network, preprocessor, size())
                .predict(
                        size(),
                        (into, row) -> {
                            System.arraycopy(columns.get(row), 0, into, 0, into.length);
                            System.arraycopy(columns.get((row + 1) % size()), from, into, from, to - from);
                        },
                        (row, prediction) -> predictions[row] = prediction);
        return predictions;
    }
}
