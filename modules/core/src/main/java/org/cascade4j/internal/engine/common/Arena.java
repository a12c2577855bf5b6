package org.cascade4j.internal.engine.common;

import java.util.ArrayList;
import java.util.List;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Precision;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.memory.MemoryWorkspace;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** Allocates INDArrays outside any workspace of the caller's, and frees them without waiting for the collector. */
public final class Arena implements AutoCloseable {
    private final DataType type;
    private final List<INDArray> arrays = new ArrayList<>();

    public Arena(Precision precision) {
        type = precision == Precision.FLOAT32 ? DataType.FLOAT : DataType.DOUBLE;
    }

    /** A column-major matrix of zeros. Several threads may clear theirs at once. */
    @SuppressWarnings("try") // The scope acts by being open.
    public INDArray zeros(long rows, long columns) {
        if (rows * columns > Integer.MAX_VALUE / type.width()) {
            throw new InvalidInputException("training needs a " + rows + " by " + columns
                    + " array, and one array holds at most 2 GiB; the cpu engine splits the rows into smaller ones");
        }
        try (MemoryWorkspace outside = Nd4j.getMemoryManager().scopeOutOfWorkspaces()) {
            INDArray array = Nd4j.create(type, new long[] {rows, columns}, 'f');
            synchronized (this) {
                arrays.add(array);
            }
            return array;
        }
    }

    public synchronized void free(INDArray array) {
        arrays.removeIf(owned -> owned == array);
        array.close();
    }

    @Override
    public synchronized void close() {
        arrays.forEach(INDArray::close);
        arrays.clear();
    }
}
