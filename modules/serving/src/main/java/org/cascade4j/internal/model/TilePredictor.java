package org.cascade4j.internal.model;

import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.cascade4j.internal.model.network.Network;
import org.jspecify.annotations.Nullable;

/** Predicts many rows a tile at a time, in float64, without ND4J. An instance belongs to one thread. */
public final class TilePredictor {
    private static final int MIN_ROWS_FOR_FOREST = 32;
    private final Preprocessor preprocessor;
    private final Network network;
    private final List<ObliviousTree> trees;
    private final boolean fromColumns;
    private final double[][] features;
    private final double[][] units;
    private final int[][] indices;
    private final int width;

    /** Null for a tile of so few rows that they do not repay making one. */
    private final @Nullable Forest forest;

    /** Receives a row's result, in an array of its own. */
    public interface Sink {
        void accept(int row, double[] result);
    }

    TilePredictor(
            Preprocessor preprocessor, Network network, List<ObliviousTree> trees, int rows, boolean fromColumns) {
        this.preprocessor = preprocessor;
        this.network = network;
        this.trees = trees;
        this.fromColumns = fromColumns;
        width = Math.max(
                1,
                Math.min(
                        rows,
                        Math.min(Network.TILE, 4_000_000 / network.topology().units())));
        features = new double[preprocessor.features()][width];
        units = network.newTile(width);
        indices = new int[preprocessor.indices().size()][width];
        forest = width < MIN_ROWS_FOR_FOREST ? null : new Forest(trees, features.length, width);
    }

    /**
     * Predicts the rows from 0 to {@code count}, in order, as {@link TargetCoding#decode} does. The reader fills its
     * array with a row, and is never more than {@link Network#TILE} rows ahead of the sink.
     */
    public void predict(int count, ObjIntConsumer<double[]> reader, Sink sink) {
        TargetCoding targets = preprocessor.targets();
        int exposure = targets.exposureFeature();
        sums(
                count,
                reader,
                (row, sums) -> sink.accept(
                        row,
                        targets.decode(
                                sums, exposure == TargetCoding.NO_EXPOSURE ? 1 : features[exposure][row % width])));
    }

    /** As {@link #predict}, but gives the outputs' sums. */
    public void sums(int count, ObjIntConsumer<double[]> reader, Sink sink) {
        double[] row = new double[features.length];
        double[] given = fromColumns ? new double[preprocessor.columns()] : row;
        for (int start = 0; start < count; start += width) {
            int size = Math.min(width, count - start);
            for (int i = 0; i < size; i++) {
                reader.accept(given, start + i);
                if (fromColumns) {
                    preprocessor.encode(given, row);
                }
                for (int feature = 0; feature < row.length; feature++) {
                    features[feature][i] = row[feature];
                }
            }
            double[][] sums = tileSums();
            for (int i = 0; i < size; i++) {
                double[] own = new double[sums.length];
                for (int output = 0; output < own.length; output++) {
                    own[output] = sums[output][i];
                }
                if (forest == null && !trees.isEmpty()) {
                    int column = i;
                    Arrays.setAll(row, feature -> features[feature][column]);
                    trees.forEach(tree -> tree.addTo(row, own));
                }
                sink.accept(start + i, own);
            }
        }
    }

    private double[][] tileSums() {
        for (int i = 0; i < preprocessor.inputs().size(); i++) {
            ScaledInput input = preprocessor.inputs().get(i);
            input.encode(features[input.feature()], units[1 + i]);
        }
        for (int i = 0; i < indices.length; i++) {
            EmbeddingIndex index = preprocessor.indices().get(i);
            index.of(features[index.feature()], indices[i]);
        }
        double[][] sums = network.sums(units, indices);
        if (forest != null) {
            forest.addTo(features, sums);
        }
        return sums;
    }
}
