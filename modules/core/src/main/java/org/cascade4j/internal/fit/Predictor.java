package org.cascade4j.internal.fit;

import java.util.function.ObjIntConsumer;
import org.cascade4j.spi.network.Network;

/** Predicts many rows a tile at a time, in float64, without ND4J. An instance belongs to one thread. */
public final class Predictor {
    private final Network network;
    private final Preprocessor preprocessor;
    private final double[][] columns;
    private final double[][] units;

    /** Receives a row's prediction, as {@link Preprocessor#decode} gives it. */
    public interface Sink {
        void accept(int row, double[] prediction);
    }

    /** Its tile is no wider than the rows that it expects. */
    public Predictor(Network network, Preprocessor preprocessor, int rows) {
        this.network = network;
        this.preprocessor = preprocessor;
        int width = Math.max(
                1,
                Math.min(
                        rows,
                        Math.min(Network.TILE, 4_000_000 / network.topology().units())));
        columns = new double[preprocessor.columns()][width];
        units = network.newTile(width);
    }

    /** Predicts the rows from 0 to {@code count}, in order. The reader fills its array with a row's columns. */
    public void predict(int count, ObjIntConsumer<double[]> reader, Sink sink) {
        int width = units[0].length;
        double[] row = new double[columns.length];
        double[] outputs = new double[preprocessor.outputs()];
        for (int start = 0; start < count; start += width) {
            int size = Math.min(width, count - start);
            for (int i = 0; i < size; i++) {
                reader.accept(row, start + i);
                for (int column = 0; column < row.length; column++) {
                    columns[column][i] = row[column];
                }
            }
            for (int input = 0; input < preprocessor.inputs().size(); input++) {
                ScaledInput each = preprocessor.inputs().get(input);
                each.encode(columns[each.column()], units[1 + input]);
            }
            double[][] sums = network.sums(units);
            for (int i = 0; i < size; i++) {
                for (int output = 0; output < outputs.length; output++) {
                    outputs[output] = sums[output][i];
                }

                sink.accept(start + i, preprocessor.decode(outputs));
            }
        }
    }
}
