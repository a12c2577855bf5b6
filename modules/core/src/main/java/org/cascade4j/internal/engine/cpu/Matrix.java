package org.cascade4j.internal.engine.cpu;

import org.jspecify.annotations.Nullable;

/**
 * A view of a block as a matrix. One of the strides is 1. The operation that takes a view gives its size. Views are
 * made outside the loops over tiles, which allocate nothing.
 */
final class Matrix {
    private final NativeBuffer block;
    private final int offset;
    private final int rowStride;
    private final int columnStride;
    private final Matrix transposed;

    Matrix(NativeBuffer block, int offset, int rowStride, int columnStride) {
        this(block, offset, rowStride, columnStride, null);
    }

    private Matrix(NativeBuffer block, int offset, int rowStride, int columnStride, @Nullable Matrix transposed) {
        this.block = block;
        this.offset = offset;
        this.rowStride = rowStride;
        this.columnStride = columnStride;
        this.transposed = transposed != null ? transposed : new Matrix(block, offset, columnStride, rowStride, this);
    }

    /** The part that starts at this row and column. */
    Matrix from(int row, int column) {
        return new Matrix(block, index(row, column), rowStride, columnStride);
    }

    Matrix transposed() {
        return transposed;
    }

    NativeBuffer block() {
        return block;
    }

    int offset() {
        return offset;
    }

    int rowStride() {
        return rowStride;
    }

    int columnStride() {
        return columnStride;
    }

    /** Whether it is row-major. A matrix with one stored column has both strides 1, and is so only if its rows are that short. */
    boolean isPlain(int columns) {
        return columnStride == 1 && rowStride >= columns;
    }

    int index(int row, int column) {
        return offset + row * rowStride + column * columnStride;
    }

    /** The address of the part of this size that starts at this row and column. */
    long address(int row, int column, int rows, int columns) {
        return block.address(index(row, column), (rows - 1) * rowStride + (columns - 1) * columnStride + 1);
    }
}
