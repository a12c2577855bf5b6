package org.cascade4j.internal.engine.cpu;

import java.util.Arrays;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.openblas.global.openblas_nolapack;

/**
 * Matrix products by the OpenBLAS that ND4J loads, called directly because a call through ND4J costs more than a
 * tile's whole product. An instance belongs to one thread.
 */
final class OpenBlas {
    private static final int ROW_MAJOR = openblas_nolapack.CblasRowMajor;
    private static final int PLAIN = openblas_nolapack.CblasNoTrans;
    private static final int TRANSPOSED = openblas_nolapack.CblasTrans;

    /**
     * OpenBLAS runs a product of at most this many multiplications on the calling thread. Staying within it keeps its
     * thread pool from competing with ours, without changing a setting that the rest of the process shares.
     */
    static final long SINGLE_THREADED = 1 << 18;

    /** When both operands run along the inner dimension, OpenBLAS packs them first if the result is larger than this. */
    private static final int UNPACKED_RESULT = 1200;

    /** Where every product is packed first, one with at most this many rows is quicker a row at a time. */
    private static final int THIN = 12;

    /** The most numbers that such rows are multiplied by in one go: they stay in the first-level cache, and on one thread. */
    private static final int THIN_BLOCK = 9000;

    static final boolean ALWAYS_PACKS = alwaysPacks();

    private final boolean packs;
    private final Floats[] floats = {new Floats(), new Floats(), new Floats()};
    private final Doubles[] doubles = {new Doubles(), new Doubles(), new Doubles()};

    /** The factor on the product in progress. */
    private double alpha = 1;

    OpenBlas(boolean packs) {
        this.packs = packs;
    }

    /**
     * Whether this OpenBLAS lacks kernels for small matrices, as it does without AVX-512. The binding cannot ask, and a
     * timing could differ between runs, so it looks at the rounding: a packed product adds its terms in order, which
     * loses ones after 2^24, while the small kernels add in lanes.
     */
    private static boolean alwaysPacks() {
        int side = 4;
        int terms = 64;
        float[] ones = new float[side * terms];
        Arrays.fill(ones, 1);
        float[] large = ones.clone();
        large[0] = 1 << 24;
        float[] sums = new float[side * side];
        openblas_nolapack.cblas_sgemm(
                ROW_MAJOR, PLAIN, TRANSPOSED, side, side, terms, 1, large, terms, ones, terms, 0, sums, side);
        return sums[0] - large[0] < 0.8 * terms;
    }

    /** As {@link Blas#multiply(double, Matrix, Matrix, Matrix, int, int, int, boolean)}. */
    void multiply(double factor, Matrix a, Matrix b, Matrix c, int m, int n, int k, boolean add) {
        alpha = factor;
        multiply(a, b, c, 0, m, 0, n, 0, k, add);
    }

    /** The part with m rows from {@code i}, n columns from {@code j} and k terms from {@code p}. */
    private void multiply(Matrix a, Matrix b, Matrix c, int i, int m, int j, int n, int p, int k, boolean add) {
        boolean alongInner = a.columnStride() == 1 && b.columnStride() != 1;
        boolean tooWide = !packs && alongInner && (long) m * n > UNPACKED_RESULT;
        if (packs && alongInner && n < m && n <= THIN) {
            byRows(b.transposed(), a.transposed(), c.transposed(), j, n, i, m, p, k, add);
        } else if (packs && m <= Math.min(THIN, k)) {
            byRows(a, b, c, i, m, j, n, p, k, add);
        } else if (!tooWide && (long) m * n * k <= SINGLE_THREADED) {
            call(a, b, c, i, m, j, n, p, k, add);
        } else if (!tooWide && (packs ? k > Math.max(m, n) : k > 2 * Math.max(m, n) && k > 512)) {
            int half = half(k, packs ? 64 : 16);
            multiply(a, b, c, i, m, j, n, p, half, add);
            multiply(a, b, c, i, m, j, n, p + half, k - half, true);
        } else if (alongInner ? n > m : n > 64 && n > 2 * m) {
            int half = half(n, alongInner ? 4 : 64);
            multiply(a, b, c, i, m, j, half, p, k, add);
            multiply(a, b, c, i, m, j + half, n - half, p, k, add);
        } else {
            int half = half(m, alongInner ? 4 : 6);
            multiply(a, b, c, i, half, j, n, p, k, add);
            multiply(a, b, c, i + half, m - half, j, n, p, k, add);
        }
    }

    /** The same part, with a matrix-vector product for each row. The result may have either layout. */
    private void byRows(Matrix a, Matrix b, Matrix c, int i, int m, int j, int n, int p, int k, boolean add) {
        boolean plain = b.isPlain(n);
        if ((long) n * k <= THIN_BLOCK) {
            for (int row = i; row < i + m; row++) {
                callForRow(a, b, c, row, j, n, p, k, plain, add ? 1 : 0);
            }
        } else if (k > n && (plain || n <= THIN)) {
            int half = half(k, 16);
            byRows(a, b, c, i, m, j, n, p, half, add);
            byRows(a, b, c, i, m, j, n, p + half, k - half, true);
        } else {
            int half = half(n, plain ? 16 : 4);
            byRows(a, b, c, i, m, j, half, p, k, add);
            byRows(a, b, c, i, m, j + half, n - half, p, k, add);
        }
    }

    /** About half the size, as a multiple of the kernel's register block where the size allows. */
    private static int half(int size, int multiple) {
        return size <= multiple ? size / 2 : (size + multiple) / (2 * multiple) * multiple;
    }

    private void call(Matrix a, Matrix b, Matrix c, int i, int m, int j, int n, int p, int k, boolean add) {
        boolean plainA = a.isPlain(k);
        boolean plainB = b.isPlain(n);
        int transA = plainA ? PLAIN : TRANSPOSED;
        int transB = plainB ? PLAIN : TRANSPOSED;
        int lda = plainA ? a.rowStride() : a.columnStride();
        int ldb = plainB ? b.rowStride() : b.columnStride();
        int beta = add ? 1 : 0;
        if (c.block().holdsFloats()) {
            FloatPointer pa = floats[0].at(a.address(i, p, m, k));
            FloatPointer pb = floats[1].at(b.address(p, j, k, n));
            FloatPointer pc = floats[2].at(c.address(i, j, m, n));
            openblas_nolapack.cblas_sgemm(
                    ROW_MAJOR, transA, transB, m, n, k, (float) alpha, pa, lda, pb, ldb, beta, pc, c.rowStride());
        } else {
            DoublePointer pa = doubles[0].at(a.address(i, p, m, k));
            DoublePointer pb = doubles[1].at(b.address(p, j, k, n));
            DoublePointer pc = doubles[2].at(c.address(i, j, m, n));
            openblas_nolapack.cblas_dgemm(
                    ROW_MAJOR, transA, transB, m, n, k, alpha, pa, lda, pb, ldb, beta, pc, c.rowStride());
        }
    }

    private void callForRow(Matrix a, Matrix b, Matrix c, int i, int j, int n, int p, int k, boolean plainB, int beta) {
        int trans = plainB ? TRANSPOSED : PLAIN;
        int rows = plainB ? k : n;
        int columns = plainB ? n : k;
        int ldb = plainB ? b.rowStride() : b.columnStride();
        if (c.block().holdsFloats()) {
            FloatPointer pa = floats[0].at(a.address(i, p, 1, k));
            FloatPointer pb = floats[1].at(b.address(p, j, k, n));
            FloatPointer pc = floats[2].at(c.address(i, j, 1, n));
            openblas_nolapack.cblas_sgemv(
                    ROW_MAJOR,
                    trans,
                    rows,
                    columns,
                    (float) alpha,
                    pb,
                    ldb,
                    pa,
                    a.columnStride(),
                    beta,
                    pc,
                    c.columnStride());
        } else {
            DoublePointer pa = doubles[0].at(a.address(i, p, 1, k));
            DoublePointer pb = doubles[1].at(b.address(p, j, k, n));
            DoublePointer pc = doubles[2].at(c.address(i, j, 1, n));
            openblas_nolapack.cblas_dgemv(
                    ROW_MAJOR, trans, rows, columns, alpha, pb, ldb, pa, a.columnStride(), beta, pc, c.columnStride());
        }
    }

    private static final class Floats extends FloatPointer {
        FloatPointer at(long target) {
            address = target;
            return this;
        }
    }

    private static final class Doubles extends DoublePointer {
        DoublePointer at(long target) {
            address = target;
            return this;
        }
    }
}
