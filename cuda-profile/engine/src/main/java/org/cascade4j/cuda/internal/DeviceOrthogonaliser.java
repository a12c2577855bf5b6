package org.cascade4j.cuda.internal;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.cascade4j.spi.engine.NewtonSchulz;

/** {@link Passes#orthogonalise} on the device, so that the engine needs no BLAS. */
final class DeviceOrthogonaliser {
    private DeviceOrthogonaliser() {}

    static void orthogonalise(Session session, double[] matrix, int rows) {
        int columns = matrix.length / rows;
        long square = (long) rows * rows;
        Packet packet = session.packet();
        packet.numbers(matrix);
        long[] offsets = LongStream.of(matrix.length, square, square)
                .map(length -> packet.extend(length * session.width()))
                .toArray();
        long x = session.send();
        long next = x + offsets[0];
        long gram = x + offsets[1];
        long polynomial = x + offsets[2];
        long one = Codes.of(1.0);
        for (int step = 0; step < NewtonSchulz.STEPS; step++) {
            session.forEach("product", square, x, columns, x, 1, columns, gram, rows, one, 0, 0);
            session.forEach(
                    "product",
                    square,
                    gram,
                    rows,
                    gram,
                    rows,
                    1,
                    polynomial,
                    rows,
                    Codes.of(NewtonSchulz.C),
                    Codes.of(NewtonSchulz.B),
                    Codes.of(NewtonSchulz.A));
            session.forEach("product", matrix.length, polynomial, rows, x, columns, 1, next, columns, one, 0, 0);
            long spent = x;
            x = next;
            next = spent;
        }
        Arrays.setAll(matrix, session.receive(x, (long) matrix.length * session.width())::get);
    }
}
