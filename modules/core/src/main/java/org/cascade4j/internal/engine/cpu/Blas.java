package org.cascade4j.internal.engine.cpu;

import org.jspecify.annotations.Nullable;

/** Matrix products on the calling thread: in float32 by the native kernels if there are any, and otherwise by OpenBLAS. An instance belongs to one thread. */
final class Blas {
    private final OpenBlas openBlas;
    private final @Nullable InstructionSet set;

    Blas() {
        this(new OpenBlas(OpenBlas.ALWAYS_PACKS), KernelLibrary.widest().orElse(null));
    }

    Blas(OpenBlas openBlas, @Nullable InstructionSet set) {
        this.openBlas = openBlas;
        this.set = set;
    }

    void multiply(Matrix a, Matrix b, Matrix c, int m, int n, int k, boolean add) {
        multiply(1, a, b, c, m, n, k, add);
    }

    /** c = factor·a·b, or c += that if {@code add}, for a [m, k] and b [k, n]. The result must be row-major. */
    void multiply(double factor, Matrix a, Matrix b, Matrix c, int m, int n, int k, boolean add) {
        boolean bothTransposed = a.columnStride() != 1 && b.columnStride() != 1;
        if (set == null || !c.block().holdsFloats() || bothTransposed) {
            openBlas.multiply(factor, a, b, c, m, n, k, add);
        } else {
            KernelLibrary.multiply(
                    set.index(),
                    (float) factor,
                    a.address(0, 0, m, k),
                    a.rowStride(),
                    a.columnStride(),
                    b.address(0, 0, k, n),
                    b.rowStride(),
                    b.columnStride(),
                    c.address(0, 0, m, n),
                    c.rowStride(),
                    m,
                    n,
                    k,
                    add);
        }
    }
}
