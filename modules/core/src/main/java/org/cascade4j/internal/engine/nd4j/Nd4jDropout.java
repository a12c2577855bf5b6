package org.cascade4j.internal.engine.nd4j;

import java.util.stream.IntStream;
import org.cascade4j.spi.engine.Dropout;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** Makes the dropout masks of all units by one lookup, which joins each unit's window from short runs of the sequence. */
final class Nd4jDropout implements AutoCloseable {
    private static final int RUN = 16;

    private final DataType type;

    /** [period, RUN]: row i is the sequence from i on. */
    private @Nullable INDArray runs;

    private double rate;

    Nd4jDropout(DataType type) {
        this.type = type;
    }

    /** New zeros and ones for the rows from this position on: each unit's in turn, filled up to a whole run. */
    INDArray masks(Dropout dropout, int position, int rows) {
        int perUnit = (rows - 1) / RUN + 1;
        int[] starts = dropout.offsets().stream()
                .flatMapToInt(offset -> IntStream.range(0, perUnit)
                        .map(run -> Math.floorMod(offset + position + run * RUN, Dropout.PERIOD)))
                .toArray();
        try (INDArray indices = Nd4j.createFromArray(starts)) {
            return Ops.lookUp(runs(dropout), indices);
        }
    }

    private INDArray runs(Dropout dropout) {
        if (runs == null || rate != dropout.rate()) {
            close();
            float[] sequence = dropout.sequence(Dropout.PERIOD + RUN);
            float[] table = new float[Dropout.PERIOD * RUN];
            for (int start = 0; start < Dropout.PERIOD; start++) {
                System.arraycopy(sequence, start, table, start * RUN, RUN);
            }
            runs = Nd4j.createUninitialized(type, new long[] {Dropout.PERIOD, RUN}, 'c');
            try (INDArray flat = Nd4j.createFromArray(table)) {
                runs.assign(flat.reshape('c', Dropout.PERIOD, RUN));
            }
            rate = dropout.rate();
        }
        return runs;
    }

    @Override
    public void close() {
        if (runs != null) {
            runs.close();
            runs = null;
        }
    }
}
