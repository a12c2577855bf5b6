package org.cascade4j.internal.engine.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.cascade4j.Engine;
import org.cascade4j.Precision;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.internal.engine.common.Arena;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlasTest {
    /** Every choice of library and way of splitting, whichever this machine would get. Small whole numbers add up exactly. */
    @ParameterizedTest
    @CsvSource({
        "true, false, FLOAT32",
        "true, false, FLOAT64",
        "false, false, FLOAT32",
        "false, false, FLOAT64",
        "true, true, FLOAT32",
        "false, true, FLOAT32"
    })
    void productsOfAnyShapeAndLayoutAreExact(boolean smallKernels, boolean oneDnn, Precision precision) {
        assertThat(Engines.whyUnavailable(Engine.CPU)).isEmpty();
        org.junit.jupiter.api.Assumptions.assumeTrue(!oneDnn || OneDnn.isAvailable());
        SplittableRandom random = new SplittableRandom(1);
        int[] sizes = {1, 2, 3, 8, 12, 13, 33, 70, 400, 1100};
        Blas blas = new Blas(smallKernels, oneDnn);
        for (int trial = 0; trial < 300; trial++) {
            int m = sizes[random.nextInt(8)];
            int n = sizes[random.nextInt(sizes.length)];
            int k = sizes[random.nextInt(n > 100 ? 8 : sizes.length)];
            boolean add = random.nextBoolean();
            try (Arena arena = new Arena(precision)) {
                Matrix a = random.nextBoolean()
                        ? filled(arena, m, k, random)
                        : filled(arena, k, m, random).transposed();
                Matrix b = random.nextBoolean()
                        ? filled(arena, k, n, random)
                        : filled(arena, n, k, random).transposed();
                Matrix c = filled(arena, m, n, random);
                double[] expected = new double[m * n];
                Arrays.setAll(
                        expected,
                        i -> (add ? at(c, i / n, i % n) : 0)
                                + IntStream.range(0, k)
                                        .mapToDouble(p -> at(a, i / n, p) * at(b, p, i % n))
                                        .sum());

                blas.multiply(a, b, c, m, n, k, add);

                assertThat(IntStream.range(0, m * n).filter(i -> at(c, i / n, i % n) != expected[i]))
                        .as("%d by %d by %d", m, k, n)
                        .isEmpty();
            }
        }
    }

    private static double at(Matrix matrix, int row, int column) {
        return matrix.block().get(matrix.index(row, column));
    }

    private static Matrix filled(Arena arena, int rows, int columns, SplittableRandom random) {
        int stride = columns + random.nextInt(2);
        NativeBuffer block = new NativeBuffer(arena, (long) rows * stride);
        IntStream.range(0, rows * stride).forEach(i -> block.set(i, random.nextInt(-4, 5)));
        return block.matrix(0, stride);
    }
}
