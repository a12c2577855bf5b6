package org.cascade4j.cuda.internal;

import java.util.Arrays;
import org.cascade4j.cuda.internal.Multiplier.Operand;
import org.cascade4j.cuda.internal.Multiplier.Shape;
import org.cascade4j.internal.engine.common.NewtonSchulz;

/**
 * {@link NewtonSchulz} on a batch of row-major matrices of one shape. Rows and columns of zeros stay so and change
 * nothing else, which lets matrices of several shapes share a batch.
 */
final class DeviceOrthogonaliser {
    private final Session session;
    private final int batch;
    private final int rows;
    private final int columns;
    private final long matrices;
    private final long spare;
    private final long gram;
    private final long polynomial;

    DeviceOrthogonaliser(Session session, int batch, int rows, int columns) {
        this.session = session;
        this.batch = batch;
        this.rows = rows;
        this.columns = columns;
        matrices = session.zeros((long) batch * rows * columns);
        spare = session.zeros((long) batch * rows * columns);
        gram = session.zeros((long) batch * rows * rows);
        polynomial = session.zeros((long) batch * rows * rows);
    }

    static long numbers(int batch, int rows, int columns) {
        return 2L * batch * rows * (rows + columns);
    }

    /** For one matrix of norm 1 on the host. */
    static void orthogonalise(Session like, double[] matrix, int rows) {
        try (Session session = like.sibling()) {
            DeviceOrthogonaliser one = new DeviceOrthogonaliser(session, 1, rows, matrix.length / rows);
            Packet packet = session.packet();
            packet.numbers(matrix);
            session.device().upload(packet.bytes(), one.matrices);
            Arrays.setAll(matrix, session.receive(one.iterate(), (long) matrix.length * session.width())::get);
        }
    }

    /** Where the matrices go. They start as zeros. */
    long matrices() {
        return matrices;
    }

    /** Scales each matrix to norm 1. The columns must be a multiple of four. */
    void normalise() {
        session.launch(
                Kernel.NORMALISE,
                batch,
                Device.THREADS * Double.BYTES,
                new Fields().add(matrices, (long) rows * columns));
    }

    /** Returns where the results are. As BLAS sees it, a matrix is the transpose Xᵀ, which becomes Xᵀ·p(XXᵀ). */
    long iterate() {
        Multiplier multiplier = session.multiplier();
        Operand x = new Operand(matrices, columns, (long) rows * columns);
        Operand next = new Operand(spare, columns, (long) rows * columns);
        Operand g = new Operand(gram, rows, (long) rows * rows);
        Operand p = new Operand(polynomial, rows, (long) rows * rows);
        for (int step = 0; step < NewtonSchulz.STEPS; step++) {
            multiplier.multiply(new Shape(batch, rows, rows, columns), x.transpose(), x, g, false);
            multiplier.multiply(new Shape(batch, rows, rows, rows), g, g, p, false);
            session.forEach(
                    Kernel.POLYNOMIAL,
                    (long) batch * rows * rows,
                    new Fields()
                            .add(gram, polynomial, rows)
                            .addDoubles(NewtonSchulz.A, NewtonSchulz.B, NewtonSchulz.C));
            multiplier.multiply(new Shape(batch, columns, rows, rows), x, p, next, false);
            Operand spent = x;
            x = next;
            next = spent;
        }
        return x.address();
    }
}
