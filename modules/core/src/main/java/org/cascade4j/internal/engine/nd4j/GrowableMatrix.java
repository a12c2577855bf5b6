package org.cascade4j.internal.engine.nd4j;

import org.cascade4j.internal.engine.common.Arena;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.indexing.NDArrayIndex;

/** A column-major matrix that widens on demand and keeps its contents. Widening frees the memory of earlier views. */
final class GrowableMatrix {
    private final Arena arena;
    private INDArray matrix;

    GrowableMatrix(Arena arena, int rows, int columns) {
        this.arena = arena;
        matrix = arena.zeros(rows, columns);
    }

    INDArray first(int count) {
        return range(0, count);
    }

    /** A view of the columns [from, to). */
    INDArray range(int from, int to) {
        if (to > matrix.columns()) {
            INDArray narrow = matrix;
            matrix = arena.zeros(narrow.rows(), to + 7L);
            first(narrow.columns()).assign(narrow);
            arena.free(narrow);
        }
        return matrix.get(NDArrayIndex.all(), NDArrayIndex.interval(from, to));
    }
}
