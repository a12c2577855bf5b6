package org.cascade4j.spi.rules;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.cascade4j.spi.data.Quantiles;
import org.cascade4j.spi.data.SelectedRows;
import org.cascade4j.spi.engine.Rows;
import org.cascade4j.spi.network.Vectors;

/** The features of some rows, each cut into bins at the thresholds that a rule may test. */
public final class BinnedFeatures {
    private static final int SAMPLE_ROWS = 50_000;

    private final int[] features;
    private final double[][] thresholds;

    /** [feature, row]. */
    private final byte[][] bins;

    /** Takes the features that pass the test and are not constant, with at most 256 bins each. */
    public BinnedFeatures(Rows rows, IntPredicate wanted, int maxBins) {
        double[][] sample = SelectedRows.sample(rows, SAMPLE_ROWS).inputColumns();
        double[][] edges = Arrays.stream(sample)
                .map(values -> Quantiles.edges(values, maxBins))
                .toArray(double[][]::new);
        features = IntStream.range(0, edges.length)
                .filter(wanted)
                .filter(feature -> edges[feature].length > 0)
                .toArray();
        thresholds = Arrays.stream(features).mapToObj(feature -> edges[feature]).toArray(double[][]::new);
        bins = new byte[features.length][rows.size()];
        double[] values = new double[rows.inputs()];
        double[] targets = new double[rows.targets()];
        for (int row = 0; row < rows.size(); row++) {
            if (rows.size() > SAMPLE_ROWS) {
                rows.read(row, values, targets);
            }
            for (int i = 0; i < features.length; i++) {
                double value = rows.size() > SAMPLE_ROWS ? values[features[i]] : sample[features[i]][row];
                bins[i][row] = (byte) Vectors.countBelow(thresholds[i], value);
            }
        }
    }

    /** The number of features that can be tested. */
    public int count() {
        return features.length;
    }

    int feature(int index) {
        return features[index];
    }

    int binCount(int index) {
        return thresholds[index].length + 1;
    }

    /** A row is above it if its bin is above this one. */
    double threshold(int index, int bin) {
        return thresholds[index][bin];
    }

    /** Unsigned. */
    byte[] bins(int index) {
        return bins[index];
    }
}
