package org.cascade4j.internal.engine.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.cascade4j.Engine;
import org.cascade4j.Precision;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.internal.engine.common.Arena;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class BlasTest {
    @BeforeAll
    static void startNd4j() {
        assertThat(Engines.whyUnavailable(Engine.CPU)).isEmpty();
    }

    /** Either way of splitting, whichever this machine would get. */
    @ParameterizedTest
    @CsvSource({"true, FLOAT32", "true, FLOAT64", "false, FLOAT32", "false, FLOAT64"})
    void openBlasIsExactOnAnyShapeAndLayout(boolean packs, Precision precision) {
        checkRandomShapes(new Blas(new OpenBlas(packs), null), precision);
    }

    @ParameterizedTest
    @EnumSource
    void theNativeKernelsAreExactOnAnyShapeAndLayout(InstructionSet set) {
        assumeTrue(KernelLibrary.usableSets().contains(set));
        Blas blas = new Blas(new OpenBlas(true), set);
        checkRandomShapes(blas, Precision.FLOAT32);

        // Every size of a register tile, and every part of a vector.
        SplittableRandom random = new SplittableRandom(2);
        for (int m = 1; m <= 14; m++) {
            for (int n = 1; n <= (m == 1 ? 280 : 81); n++) {
                check(blas, Precision.FLOAT32, m, n, random.nextInt(1, 35), random);
            }
        }
    }

    private static void checkRandomShapes(Blas blas, Precision precision) {
        SplittableRandom random = new SplittableRandom(1);
        int[] sizes = {1, 2, 3, 8, 12, 13, 33, 70, 400, 1100};
        for (int trial = 0; trial < 300; trial++) {
            int m = sizes[random.nextInt(8)];
            int n = sizes[random.nextInt(sizes.length)];
            int k = sizes[random.nextInt(n > 100 ? 8 : sizes.length)];
            check(blas, precision, m, n, k, random);
        }
    }

    /** Small whole numbers add up exactly. NaN around the factors spoils a product that reads past them. */
    private static void check(Blas blas, Precision precision, int m, int n, int k, SplittableRandom random) {
        boolean add = random.nextBoolean();
        int factor = random.nextInt(1, 4);
        try (Arena arena = new Arena(precision)) {
            Matrix a = random.nextBoolean()
                    ? filled(arena, m, k, Double.NaN, random)
                    : filled(arena, k, m, Double.NaN, random).transposed();
            Matrix b = random.nextBoolean()
                    ? filled(arena, k, n, Double.NaN, random)
                    : filled(arena, n, k, Double.NaN, random).transposed();
            Matrix c = filled(arena, m, n, 0.5, random);
            double[] expected = all(c, m);
            for (int i = 0; i < m; i++) {
                for (int j = 0; j < n; j++) {
                    double sum = 0;
                    for (int p = 0; p < k; p++) {
                        sum += at(a, i, p) * at(b, p, j);
                    }
                    expected[c.index(i, j)] = factor * sum + (add ? at(c, i, j) : 0);
                }
            }

            blas.multiply(factor, a, b, c, m, n, k, add);

            double[] actual = all(c, m);
            assertThat(IntStream.range(0, actual.length).filter(i -> actual[i] != expected[i]))
                    .as("%d by %d by %d", m, k, n)
                    .isEmpty();
        }
    }

    /** With the gaps and the spare row. */
    private static double[] all(Matrix matrix, int rows) {
        return IntStream.range(0, (rows + 1) * matrix.rowStride())
                .mapToDouble(matrix.block()::get)
                .toArray();
    }

    private static double at(Matrix matrix, int row, int column) {
        return matrix.block().get(matrix.index(row, column));
    }

    /** Any gap between the rows, and a spare row after them, hold {@code outside}. */
    private static Matrix filled(Arena arena, int rows, int columns, double outside, SplittableRandom random) {
        int stride = columns + random.nextInt(2);
        NativeBuffer block = new NativeBuffer(arena, (rows + 1L) * stride);
        for (int i = 0; i < (rows + 1) * stride; i++) {
            block.set(i, i < rows * stride && i % stride < columns ? random.nextInt(-4, 5) : outside);
        }
        return block.matrix(0, stride);
    }
}
