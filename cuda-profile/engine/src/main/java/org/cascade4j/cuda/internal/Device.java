package org.cascade4j.cuda.internal;

import com.sun.jna.Memory;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.cascade4j.internal.util.Names;
import org.cascade4j.spi.engine.DeviceMemoryException;

/**
 * A GPU's context and the one stream that all work goes to, in the order of the calls. Every call's result is checked,
 * and a failure is a {@link DeviceException}. Any thread may call it, and keeps whichever context it had.
 */
final class Device {
    /** In a block; common.cuh has the same number. */
    static final int THREADS = 256;

    private final Driver driver;
    private final Card card;
    private final long context;
    private final long stream;
    private boolean entered;

    Device(Driver driver, int number) {
        this.driver = driver;
        card = Card.open(driver, number);
        long[] handle = new long[1];
        DeviceException.check(driver, driver.cuDevicePrimaryCtxRetain(handle, card.handle()), "opening the GPU");
        context = handle[0];
        // The default stream cannot be captured, and a blocking one would wait for other libraries' work on it.
        call(cuda -> cuda.cuStreamCreate(handle, Driver.STREAM_NON_BLOCKING), "creating a stream");
        stream = handle[0];
    }

    Card card() {
        return card;
    }

    long stream() {
        return stream;
    }

    /** Runs the work with the context current, and with no other thread's calls in between. Calls may nest. */
    synchronized <T> T inContext(Supplier<T> work) {
        if (entered) {
            return work.get();
        }
        DeviceException.check(driver, driver.cuCtxPushCurrent_v2(context), "entering the GPU's context");
        entered = true;
        try {
            return work.get();
        } finally {
            entered = false;
            driver.cuCtxPopCurrent_v2(new long[1]);
        }
    }

    /** As {@link #inContext}, for work with no result. */
    void exclusively(Runnable work) {
        inContext(() -> {
            work.run();
            return true;
        });
    }

    void call(ToIntFunction<Driver> call, String doing) {
        DeviceException.check(driver, inContext(() -> call.applyAsInt(driver)), doing);
    }

    /** Makes a call that frees something. It fails only if the context has, which every other call reports. */
    void release(ToIntFunction<Driver> call) {
        inContext(() -> call.applyAsInt(driver));
    }

    /** The fields are those of the kernel's one struct. */
    void launch(long function, long blocks, int sharedBytes, long[] fields) {
        try (Memory parameters = new Memory(Long.BYTES * (fields.length + 1L))) {
            parameters.setPointer(0, parameters.share(Long.BYTES));
            parameters.write(Long.BYTES, fields, 0, fields.length);
            call(
                    cuda -> cuda.cuLaunchKernel(
                            function, Math.toIntExact(blocks), 1, 1, THREADS, 1, 1, sharedBytes, stream, parameters, 0),
                    "running a kernel");
        }
    }

    long freeBytes() {
        long[] free = new long[1];
        call(cuda -> cuda.cuMemGetInfo_v2(free, new long[1]), "asking for the free memory");
        return free[0];
    }

    long allocate(long bytes) {
        long[] address = new long[1];
        int result = inContext(() -> driver.cuMemAlloc_v2(address, bytes));
        if (result == Driver.OUT_OF_MEMORY) {
            throw new DeviceMemoryException("an array needs " + Names.size(bytes) + ", and the " + card.name() + " has "
                    + Names.size(freeBytes()) + " free");
        }
        DeviceException.check(driver, result, "allocating memory");
        return address[0];
    }

    void free(long address) {
        // The driver does not promise to wait for queued work that uses the array.
        release(cuda -> {
            cuda.cuStreamSynchronize(stream);
            return cuda.cuMemFree_v2(address);
        });
    }

    void zero(long address, long bytes) {
        call(cuda -> cuda.cuMemsetD8Async(address, (byte) 0, bytes, stream), "clearing memory");
    }

    void copy(long from, long to, long bytes) {
        call(cuda -> cuda.cuMemcpyDtoDAsync_v2(to, from, bytes, stream), "copying on the GPU");
    }

    /** Copies the buffer from its start to its position. */
    void upload(ByteBuffer from, long to) {
        ByteBuffer used = from.slice(0, from.position());
        transfer(used, cuda -> cuda.cuMemcpyHtoDAsync_v2(to, used, used.limit(), stream), "copying to the GPU");
    }

    /** Fills the buffer from its start to its limit. A kernel's own failure shows here. */
    void download(long from, ByteBuffer to) {
        transfer(to, cuda -> cuda.cuMemcpyDtoHAsync_v2(to.rewind(), from, to.limit(), stream), "copying from the GPU");
    }

    /** Waits for the copy, so that the host's buffer is the caller's again. */
    private void transfer(ByteBuffer host, ToIntFunction<Driver> call, String doing) {
        try {
            exclusively(() -> {
                call(call, doing);
                call(cuda -> cuda.cuStreamSynchronize(stream), "waiting for the GPU");
            });
        } finally {
            Reference.reachabilityFence(host);
        }
    }
}
