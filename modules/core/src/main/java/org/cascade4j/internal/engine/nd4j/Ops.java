package org.cascade4j.internal.engine.nd4j;

import java.util.Arrays;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.memory.MemoryWorkspace;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.DynamicCustomOp;
import org.nd4j.linalg.factory.Nd4j;

/** The small steps that the nd4j engine's passes share. */
final class Ops {
    private Ops() {}

    /** Arrays made in a caller's workspace would be overwritten with it. */
    static MemoryWorkspace outsideWorkspaces() {
        return Nd4j.getMemoryManager().scopeOutOfWorkspaces();
    }

    /** The weights of {@code count} units as a column-major [fanIn, count] matrix. */
    static INDArray matrix(DataType type, double[] weights, int offset, int count, int fanIn) {
        return Nd4j.createFromArray(Arrays.copyOfRange(weights, offset, offset + count * fanIn))
                .castTo(type)
                .reshape('f', fanIn, count);
    }

    /** Adds to the totals, for each column of {@code b} in turn, its dot product with each column of {@code a}. */
    static void addProducts(INDArray a, INDArray b, double[] totals, int offset) {
        try (INDArray products = Nd4j.gemm(a, b, true, false)) {
            addTo(products, totals, offset);
        }
    }

    /** Adds a whole array's numbers, in the order of its memory. */
    static void addTo(INDArray array, double[] totals, int offset) {
        double[] flat = array.data().asDouble();
        for (int i = 0; i < flat.length; i++) {
            totals[offset + i] += flat[i];
        }
    }

    /** A new row-major matrix of a row-major table's rows at a vector of indices. */
    static INDArray lookUp(INDArray table, INDArray indices) {
        INDArray rows = Nd4j.createUninitialized(table.dataType(), new long[] {indices.length(), table.columns()}, 'c');
        Nd4j.exec(DynamicCustomOp.builder("gather")
                .addInputs(table, indices)
                .addOutputs(rows)
                .addIntegerArguments(0)
                .build());
        return rows;
    }
}
