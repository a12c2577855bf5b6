package org.cascade4j.internal.engine.cpu;

/**
 * Matrix products on the calling thread, each by the library that is fastest at its shape. The choice depends on the processor and
 * the shape alone, so a run can be repeated. An instance belongs to one thread.
 */
final class Blas {
    /** Up to this many multiplications, OpenBLAS's kernels for small matrices beat oneDNN's fixed cost. At dot products they win at any size. */
    private static final long SMALL = OpenBlas.SINGLE_THREADED;

    /** oneDNN is slow at dot products for a result with so few rows. */
    private static final int THIN = 4;

    /** For dot products oneDNN transposes so many columns at a time. It gathers the numbers of any others singly, which is slow. */
    private static final int VECTOR = 8;

    /** A result with so few rows, such as a cascade's one unit, is quicker by matrix-vector products. */
    private static final int VECTORS = 2;

    private final OpenBlas openBlas;
    private final boolean hasSmallKernels;
    private final boolean hasOneDnn;

    Blas() {
        this(!OpenBlas.ALWAYS_PACKS, OneDnn.isAvailable());
    }

    Blas(boolean hasSmallKernels, boolean hasOneDnn) {
        this.hasSmallKernels = hasSmallKernels;
        this.hasOneDnn = hasOneDnn;
        openBlas = new OpenBlas(!hasSmallKernels);
    }

    void multiply(Matrix a, Matrix b, Matrix c, int m, int n, int k, boolean add) {
        multiply(1, a, b, c, m, n, k, add);
    }

    /** c = factor·a·b, or c += that if {@code add}, for a [m, k] and b [k, n]. The result must be row-major. */
    void multiply(double factor, Matrix a, Matrix b, Matrix c, int m, int n, int k, boolean add) {
        boolean dotProducts = b.columnStride() != 1;
        boolean suitsOpenBlas = hasSmallKernels
                ? (long) m * n * k <= SMALL || dotProducts
                : m <= VECTORS || (dotProducts && (m <= THIN || n < VECTOR));
        if (!hasOneDnn || !c.block().holdsFloats() || suitsOpenBlas) {
            openBlas.multiply(factor, a, b, c, m, n, k, add);
        } else if (!hasSmallKernels && dotProducts && !add && n % VECTOR != 0) {
            // The last vector of columns overlaps the others, which is quicker than a part of one.
            OneDnn.multiply((float) factor, a, b, c, m, 0, n - n % VECTOR, k, false);
            OneDnn.multiply((float) factor, a, b, c, m, n - VECTOR, VECTOR, k, false);
        } else {
            OneDnn.multiply((float) factor, a, b, c, m, 0, n, k, add);
        }
    }
}
