package org.cascade4j.internal.engine.cpu;

import java.util.Arrays;
import org.cascade4j.internal.memory.Arena;
import org.cascade4j.spi.engine.NewtonSchulz;
import org.cascade4j.spi.engine.Passes;

/** {@link Passes#orthogonalise} by BLAS on the calling thread. */
public final class Orthogonaliser {
    private final Blas blas = new Blas();
    private NativeBuffer block;

    public Orthogonaliser(Arena arena) {
        block = new NativeBuffer(arena, 0);
    }

    public void orthogonalise(double[] matrix, int rows) {
        int columns = matrix.length / rows;
        int square = rows * rows;
        block = block.atLeast(2L * matrix.length + 2L * square);
        block.set(0, matrix, 0, matrix.length, 1);
        Matrix x = block.matrix(0, columns);
        Matrix next = block.matrix(matrix.length, columns);
        Matrix gram = block.matrix(2 * matrix.length, rows);
        Matrix polynomial = block.matrix(2 * matrix.length + square, rows);
        for (int step = 0; step < NewtonSchulz.STEPS; step++) {
            blas.multiply(x, x.transposed(), gram, rows, rows, columns, false);
            blas.multiply(gram, gram, polynomial, rows, rows, rows, false);
            for (int i = 0; i < square; i++) {
                block.set(
                        polynomial.offset() + i,
                        NewtonSchulz.C * block.get(polynomial.offset() + i)
                                + NewtonSchulz.B * block.get(gram.offset() + i));
            }
            for (int i = 0; i < rows; i++) {
                block.set(polynomial.index(i, i), block.get(polynomial.index(i, i)) + NewtonSchulz.A);
            }
            blas.multiply(polynomial, x, next, rows, columns, rows, false);
            Matrix spent = x;
            x = next;
            next = spent;
        }
        Arrays.fill(matrix, 0);
        block.addTo(x.offset(), matrix, 0, matrix.length);
    }
}
