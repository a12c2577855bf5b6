package org.cascade4j;

import java.util.Arrays;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.NDArrayIndex;

/** Copies between a caller's INDArrays and Java arrays, whatever their type, order or strides. */
final class Tensors {
    private static final int BATCH = 1 << 20;

    private Tensors() {}

    static void requireMatrix(INDArray array, String name) {
        if (array.rank() != 2 || array.isEmpty() || array.length() == 0) {
            throw new InvalidInputException(
                    name + " must be a matrix with at least one row and one column, not of shape "
                            + Arrays.toString(array.shape()));
        } else if (array.rows() != array.size(0) || array.columns() != array.size(1)) {
            throw new InvalidInputException(name + " has more than 2^31 rows or columns");
        }
    }

    static double[][] matrix(INDArray array, String name) {
        requireMatrix(array, name);
        int columns = array.columns();
        double[][] rows = new double[array.rows()][];
        int batch = Math.max(1, BATCH / columns);
        for (int start = 0; start < rows.length; start += batch) {
            int end = Math.min(start + batch, rows.length);
            double[] flat = flat(array.get(NDArrayIndex.interval(start, end), NDArrayIndex.all()));
            for (int row = start; row < end; row++) {
                rows[row] = Arrays.copyOfRange(flat, (row - start) * columns, (row - start + 1) * columns);
                if (!Arrays.stream(rows[row]).allMatch(Double::isFinite)) {
                    throw new InvalidInputException(
                            "row " + row + " of the " + name + " has a value that is not finite");
                }
            }
        }
        return rows;
    }

    /** As {@link #matrix}, for an array that must have this many rows and may be a vector. */
    static double[][] perRow(INDArray array, String name, int rows) {
        double[][] matrix =
                matrix(array.rank() == 1 && !array.isEmpty() ? array.reshape(array.length(), 1) : array, name);
        if (matrix.length != rows) {
            throw new InvalidInputException(
                    "there are " + rows + " rows of features but " + matrix.length + " of " + name);
        }
        return matrix;
    }

    private static double[] flat(INDArray view) {
        try (INDArray copy = empty(DataType.DOUBLE, view.shape())) {
            return copy.assign(view).data().asDouble();
        }
    }

    /** Row-major, and outside any workspace. */
    static INDArray empty(DataType type, long... shape) {
        return Nd4j.createUninitializedDetached(type, 'c', shape);
    }

    static INDArray of(double[][] rows, DataType type) {
        INDArray result = empty(type, rows.length, rows[0].length);
        int batch = Math.max(1, BATCH / rows[0].length);
        for (int start = 0; start < rows.length; start += batch) {
            int end = Math.min(start + batch, rows.length);
            try (INDArray part = Nd4j.createFromArray(Arrays.copyOfRange(rows, start, end))) {
                result.get(NDArrayIndex.interval(start, end), NDArrayIndex.all())
                        .assign(part);
            }
        }
        return result;
    }
}
