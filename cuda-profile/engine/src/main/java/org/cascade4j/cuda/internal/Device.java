package org.cascade4j.cuda.internal;

import static java.util.Objects.requireNonNull;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cascade4j.spi.engine.MemoryBudget;

/**
 * The first visible GPU, with the kernels loaded. Every call's result is checked, and a failure is a
 * {@link DeviceException}. Any thread may call it, and keeps whichever context it had.
 */
final class Device {
    private static final int OLDEST_CAPABILITY = 75;

    /** A loaded kernel, and the most shared memory that a launch of it may ask for. */
    record Kernel(long function, int sharedBytes) {}

    private final Driver driver;
    private final String name;
    private final int processors;
    private final int sharedBytes;
    private final long context;
    private final long module;
    private final Map<String, Kernel> kernels = new ConcurrentHashMap<>();

    Device(Driver driver) {
        this.driver = driver;
        check(driver.cuInit(0), "starting the NVIDIA driver");
        int device = integer(value -> driver.cuDeviceGet(value, 0), "finding a GPU");
        byte[] text = new byte[256];
        check(driver.cuDeviceGetName(text, text.length - 1, device), "naming the GPU");
        name = Native.toString(text);
        int major = attribute(Driver.CAPABILITY_MAJOR, device);
        int minor = attribute(Driver.CAPABILITY_MINOR, device);
        if (10 * major + minor < OLDEST_CAPABILITY) {
            throw new DeviceException(
                    "the " + name + " has compute capability " + major + "." + minor + ", and 7.5 or more is needed");
        }
        processors = attribute(Driver.MULTIPROCESSOR_COUNT, device);
        sharedBytes = attribute(Driver.SHARED_MEMORY_OPT_IN, device);
        long[] handle = new long[1];
        check(driver.cuDevicePrimaryCtxRetain(handle, device), "opening the GPU");
        context = handle[0];
        module = load();
    }

    private long load() {
        String ptx;
        try (InputStream in = requireNonNull(Device.class.getResourceAsStream("kernels.ptx"))) {
            ptx = new String(in.readAllBytes(), StandardCharsets.US_ASCII);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        long[] handle = new long[1];
        int result = inContext(() -> driver.cuModuleLoadData(handle, ptx));
        if (result == Driver.UNSUPPORTED_PTX_VERSION) {
            int version = integer(driver::cuDriverGetVersion, "asking the driver's version");
            Matcher release = Pattern.compile("release ([\\d.]+)").matcher(ptx);
            throw new DeviceException("the NVIDIA driver is too old: it runs CUDA " + version / 1000 + "."
                    + version % 1000 / 10 + ", and the kernels were built with "
                    + (release.find() ? release.group(1) : "a newer one") + "; update it, or build with an older nvcc");
        }
        check(result, "loading the kernels");
        return handle[0];
    }

    String name() {
        return name;
    }

    Kernel kernel(String entry) {
        return kernels.computeIfAbsent(entry, unloaded -> {
            long[] function = new long[1];
            call(() -> driver.cuModuleGetFunction(function, module, entry), "finding the kernel " + entry);
            int dynamic = sharedBytes
                    - integer(
                            value -> inContext(
                                    () -> driver.cuFuncGetAttribute(value, Driver.STATIC_SHARED_BYTES, function[0])),
                            "sizing " + entry);
            call(
                    () -> driver.cuFuncSetAttribute(function[0], Driver.MAX_DYNAMIC_SHARED_BYTES, dynamic),
                    "sizing " + entry);
            return new Kernel(function[0], dynamic);
        });
    }

    /** How many blocks of the kernel the whole GPU runs at a time. */
    int residentBlocks(Kernel kernel, int shared) {
        return processors
                * Math.max(
                        1,
                        integer(
                                value -> inContext(() -> driver.cuOccupancyMaxActiveBlocksPerMultiprocessor(
                                        value, kernel.function(), Tiles.THREADS, shared)),
                                "sizing a launch"));
    }

    /** The fields are those of the kernel's one struct. Launches and copies happen in the order of their calls. */
    void launch(Kernel kernel, int blocks, int shared, long[] fields) {
        try (Memory parameters = new Memory(Long.BYTES * (fields.length + 1L))) {
            parameters.setPointer(0, parameters.share(Long.BYTES));
            parameters.write(Long.BYTES, fields, 0, fields.length);
            call(
                    () -> driver.cuLaunchKernel(
                            kernel.function(), blocks, 1, 1, Tiles.THREADS, 1, 1, shared, 0, parameters, 0),
                    "running a kernel");
        }
    }

    long freeBytes() {
        long[] free = new long[1];
        call(() -> driver.cuMemGetInfo_v2(free, new long[1]), "asking for the free memory");
        return free[0];
    }

    long allocate(long bytes) {
        long[] address = new long[1];
        int result = inContext(() -> driver.cuMemAlloc_v2(address, bytes));
        if (result == Driver.OUT_OF_MEMORY) {
            throw new DeviceException("an array needs " + MemoryBudget.size(bytes) + ", and the " + name + " has "
                    + MemoryBudget.size(freeBytes()) + " free");
        }
        check(result, "allocating memory");
        return address[0];
    }

    void free(long address) {
        call(() -> driver.cuMemFree_v2(address), "freeing memory");
    }

    /** Copies the buffer from its start to its position. */
    void upload(ByteBuffer from, long to) {
        call(() -> driver.cuMemcpyHtoD_v2(to, from.slice(0, from.position()), from.position()), "copying to the GPU");
    }

    /** Fills the buffer from its start to its limit. A kernel's own failure shows here. */
    void download(long from, ByteBuffer to) {
        call(() -> driver.cuMemcpyDtoH_v2(to.rewind(), from, to.limit()), "waiting for the GPU's results");
    }

    private int attribute(int which, int device) {
        return integer(value -> driver.cuDeviceGetAttribute(value, which, device), "describing the GPU");
    }

    private int integer(ToIntFunction<int[]> call, String doing) {
        int[] value = new int[1];
        check(call.applyAsInt(value), doing);
        return value[0];
    }

    private void call(IntSupplier call, String doing) {
        check(inContext(call), doing);
    }

    private int inContext(IntSupplier call) {
        check(driver.cuCtxPushCurrent_v2(context), "entering the GPU's context");
        int result = call.getAsInt();
        int left = driver.cuCtxPopCurrent_v2(new long[1]);
        return result != 0 ? result : left;
    }

    private void check(int result, String doing) {
        if (result != 0) {
            long[] text = new long[1];
            String cause =
                    driver.cuGetErrorString(result, text) == 0 ? new Pointer(text[0]).getString(0) : "unknown error";
            throw new DeviceException(doing + " failed: " + cause + " (CUDA error " + result + ")");
        }
    }
}
