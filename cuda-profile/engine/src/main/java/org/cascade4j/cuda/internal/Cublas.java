package org.cascade4j.cuda.internal;

import com.sun.jna.Library;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.cascade4j.Precision;
import org.cascade4j.spi.engine.DeviceMemoryException;

/** NVIDIA's BLAS, started on a device's stream. */
final class Cublas implements AutoCloseable {
    /** What NVIDIA recommends for an H100, and more than older cards need. */
    private static final long WORKSPACE_BYTES = 32L << 20;

    private static final int ALLOCATION_FAILED = 3;
    private static final int REAL_32 = 0;
    private static final int REAL_64 = 1;
    private static final int COMPUTE_32 = 68;
    private static final int COMPUTE_64 = 70;
    private static final int COMPUTE_TF32 = 77;
    private static final int DEFAULT_ALGORITHM = -1;

    /** As cublas_api.h declares them, alike in versions 11, 12 and 13. */
    interface Api extends Library {
        int cublasCreate_v2(long[] handle);

        int cublasDestroy_v2(long handle);

        int cublasSetStream_v2(long handle, long stream);

        int cublasSetWorkspace_v2(long handle, long workspace, long bytes);

        int cublasGemmStridedBatchedEx(
                long handle,
                int transposeA,
                int transposeB,
                int m,
                int n,
                int k,
                Pointer alpha,
                long a,
                int typeA,
                int pitchA,
                long strideA,
                long b,
                int typeB,
                int pitchB,
                long strideB,
                Pointer beta,
                long c,
                int typeC,
                int pitchC,
                long strideC,
                int batch,
                int computeType,
                int algorithm);
    }

    private final Device device;
    private final Api api;

    /** 0 and 1 as doubles, then as floats. */
    private final Memory scalars = new Memory(2 * Double.BYTES + 2 * Float.BYTES);

    private long handle;
    private long workspace;

    /** The libraries that the driver can run, newest first. */
    static List<String> libraries(Card card) {
        return IntStream.of(13, 12, 11)
                .filter(major -> major <= card.cudaVersion() / 1000)
                .mapToObj(major -> (Platform.isWindows() ? "cublas64_" : "libcublas.so.") + major)
                .toList();
    }

    /** Throws {@link UnsatisfiedLinkError} if the library is absent. */
    Cublas(Device device, String library) {
        this.device = device;
        api = Native.load(library, Api.class);
        scalars.write(0, new double[] {0, 1}, 0, 2);
        scalars.write(2L * Double.BYTES, new float[] {0, 1}, 0, 2);
    }

    void start() {
        long[] created = new long[1];
        call(() -> api.cublasCreate_v2(created), "starting cuBLAS");
        handle = created[0];
        // In this order, since setting the stream forgets the workspace. Without one, a graph would allocate its own.
        call(() -> api.cublasSetStream_v2(handle, device.stream()), "giving cuBLAS its stream");
        workspace = device.allocate(WORKSPACE_BYTES);
        call(() -> api.cublasSetWorkspace_v2(handle, workspace, WORKSPACE_BYTES), "giving cuBLAS its workspace");
    }

    /** TF32 applies to float32 alone, and only on cards that have it. */
    Multiplier multiplier(Precision precision, boolean tf32) {
        boolean single = precision == Precision.FLOAT32;
        int type = single ? REAL_32 : REAL_64;
        int compute = !single ? COMPUTE_64 : tf32 && device.card().major() >= 8 ? COMPUTE_TF32 : COMPUTE_32;
        Pointer zero = scalars.share(single ? 2L * Double.BYTES : 0);
        Pointer one = zero.share(single ? Float.BYTES : Double.BYTES);
        return (shape, a, b, result, accumulate) -> call(
                () -> api.cublasGemmStridedBatchedEx(
                        handle,
                        a.transposed() ? 1 : 0,
                        b.transposed() ? 1 : 0,
                        shape.rows(),
                        shape.columns(),
                        shape.depth(),
                        one,
                        a.address(),
                        type,
                        Math.toIntExact(a.pitch()),
                        a.stride(),
                        b.address(),
                        type,
                        Math.toIntExact(b.pitch()),
                        b.stride(),
                        accumulate ? one : zero,
                        result.address(),
                        type,
                        Math.toIntExact(result.pitch()),
                        result.stride(),
                        shape.batch(),
                        compute,
                        DEFAULT_ALGORITHM),
                "a matrix product");
    }

    private void call(IntSupplier call, String doing) {
        int status = device.inContext(call::getAsInt);
        if (status != 0) {
            String message = doing + " failed with cuBLAS status " + status;
            throw status == ALLOCATION_FAILED ? new DeviceMemoryException(message) : new DeviceException(message);
        }
    }

    @Override
    public void close() {
        if (handle != 0) {
            device.release(cuda -> api.cublasDestroy_v2(handle));
        }
        if (workspace != 0) {
            device.free(workspace);
        }
    }
}
