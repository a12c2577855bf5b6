package org.cascade4j.internal.engine.cpu;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import java.io.File;
import java.io.IOException;
import java.util.Optional;
import org.bytedeco.javacpp.Loader;
import org.jspecify.annotations.Nullable;

/**
 * Float32 products by oneDNN, which multiplies a tile where it lies, while OpenBLAS first copies both factors. It needs Linux on
 * x86-64 with glibc 2.34. JNA calls it, because its JavaCPP binding needs a newer JavaCPP than ND4J's, and cannot limit its threads.
 */
public final class OneDnn {
    private static final String FOLDER = "/org/bytedeco/dnnl/linux-x86_64/";
    private static final @Nullable String FAILURE = load();

    private OneDnn() {}

    /** The functions of libdnnl and of the OpenMP that it links to. */
    private static final class Library {
        static native int dnnl_sgemm(
                byte transposeA,
                byte transposeB,
                long m,
                long n,
                long k,
                float alpha,
                long a,
                long lda,
                long b,
                long ldb,
                float beta,
                long c,
                long ldc);

        static native int omp_get_max_threads();

        static native void omp_set_num_threads(int threads);
    }

    private static @Nullable String load() {
        if (!Loader.getPlatform().equals("linux-x86_64") || OneDnn.class.getResource(FOLDER + "libdnnl.so.3") == null) {
            return "it is not on the class path for this platform";
        }
        try {
            Loader.cacheResource(OneDnn.class, FOLDER + "libgomp.so.1");
            File library = Loader.cacheResource(OneDnn.class, FOLDER + "libdnnl.so.3");
            Native.register(Library.class, NativeLibrary.getInstance(library.getPath()));
            return null;
        } catch (IOException | LinkageError failure) {
            return "it did not load: " + String.valueOf(failure.getMessage()).replaceAll("\\s+", " ");
        }
    }

    /** Why it cannot be used, if it cannot. The first call loads it, and must come after ND4J's start. */
    public static Optional<String> whyUnavailable() {
        return Optional.ofNullable(FAILURE);
    }

    static boolean isAvailable() {
        return FAILURE == null;
    }

    /**
     * The n columns of a product from {@code j} on. The count of OpenMP threads belongs to the calling thread, and ND4J reads it too, so it is put back.
     */
    static void multiply(float factor, Matrix a, Matrix b, Matrix c, int m, int j, int n, int k, boolean add) {
        boolean plainA = a.isPlain(k);
        boolean plainB = b.isPlain(n);
        int threads = Library.omp_get_max_threads();
        if (threads > 1) {
            Library.omp_set_num_threads(1);
        }
        try {
            int status = Library.dnnl_sgemm(
                    (byte) (plainA ? 'N' : 'T'),
                    (byte) (plainB ? 'N' : 'T'),
                    m,
                    n,
                    k,
                    factor,
                    a.address(0, 0, m, k),
                    plainA ? a.rowStride() : a.columnStride(),
                    b.address(0, j, k, n),
                    plainB ? b.rowStride() : b.columnStride(),
                    add ? 1 : 0,
                    c.address(0, j, m, n),
                    c.rowStride());
            if (status != 0) {
                throw new IllegalStateException("a matrix product failed with oneDNN status " + status);
            }
        } finally {
            if (threads > 1) {
                Library.omp_set_num_threads(threads);
            }
        }
    }
}
