package org.cascade4j.internal.engine.cpu;

import java.util.Arrays;
import org.cascade4j.internal.engine.common.Arena;
import org.cascade4j.internal.engine.common.NewtonSchulz;

/**
 * {@link NewtonSchulz} by BLAS on the calling thread. Each step multiplies X by a polynomial Q of G = XXᵀ, so the
 * iteration runs on the small square matrices alone, G ← QGQ, and X is multiplied once by the product of the Qs.
 */
public final class Orthogonaliser {
    /** A + B·G + C·G² = C·(G + SHIFT)² + REMAINDER, which needs no sum of two matrices. */
    private static final double SHIFT = NewtonSchulz.B / (2 * NewtonSchulz.C);

    private static final double REMAINDER = NewtonSchulz.A - NewtonSchulz.C * SHIFT * SHIFT;

    private final Blas blas = new Blas();
    private NativeBuffer buffer;

    public Orthogonaliser(Arena arena) {
        buffer = new NativeBuffer(arena, 0);
    }

    public void orthogonalise(double[] matrix, int rows) {
        int columns = matrix.length / rows;
        int square = rows * rows;
        buffer = buffer.atLeast(2L * matrix.length + 4L * square);
        Matrix gram = buffer.matrix(0, rows);
        Matrix polynomial = buffer.matrix(square, rows);
        Matrix product = buffer.matrix(2 * square, rows);
        Matrix scratch = buffer.matrix(3 * square, rows);
        Matrix x = buffer.matrix(4 * square, columns);
        Matrix result = buffer.matrix(4 * square + matrix.length, columns);
        if (buffer.holdsFloats()) {
            flushTinyValues(matrix);
        }
        buffer.set(x.offset(), matrix, 0, matrix.length, 1);
        blas.multiply(x, x.transposed(), gram, rows, rows, columns, false);
        for (int step = 0; step < NewtonSchulz.STEPS; step++) {
            buffer.copyTo(gram.offset(), buffer, scratch.offset(), square);
            addToDiagonal(scratch, SHIFT, rows);
            blas.multiply(NewtonSchulz.C, scratch, scratch, polynomial, rows, rows, rows, false);
            addToDiagonal(polynomial, REMAINDER, rows);
            if (step > 0) {
                blas.multiply(polynomial, product, scratch, rows, rows, rows, false);
            }
            buffer.copyTo((step > 0 ? scratch : polynomial).offset(), buffer, product.offset(), square);
            if (step < NewtonSchulz.STEPS - 1) {
                blas.multiply(polynomial, gram, scratch, rows, rows, rows, false);
                blas.multiply(scratch, polynomial, gram, rows, rows, rows, false);
            }
        }
        blas.multiply(product, x, result, rows, columns, rows, false);
        Arrays.fill(matrix, 0);
        buffer.addTo(result.offset(), matrix, 0, matrix.length);
    }

    /**
     * Rounds to multiples of 2^-32. A dead unit's momentum decays toward zero, and its products would be subnormal,
     * which takes a processor a hundred times as long.
     */
    private static void flushTinyValues(double[] matrix) {
        for (int i = 0; i < matrix.length; i++) {
            matrix[i] = (matrix[i] + 0x1p20) - 0x1p20;
        }
    }

    private void addToDiagonal(Matrix matrix, double value, int rows) {
        for (int i = 0; i < rows; i++) {
            buffer.set(matrix.index(i, i), buffer.get(matrix.index(i, i)) + value);
        }
    }
}
