package org.cascade4j.cuda.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import org.cascade4j.Precision;

/** A device's kernels. The driver compiles a module as it loads it, so each is loaded only when first needed. */
final class Modules {
    private final Device device;

    /** These two are guarded by the device. */
    private final Map<String, Long> modules = new HashMap<>();

    private final Map<String, Long> functions = new HashMap<>();

    Modules(Device device) {
        this.device = device;
    }

    long function(Kernel kernel, Precision precision) {
        String suffix = precision == Precision.FLOAT32 ? "_float" : "_double";
        synchronized (device) {
            return functions.computeIfAbsent(
                    kernel.entry() + suffix,
                    entry -> find(modules.computeIfAbsent(kernel.module() + suffix, this::load), entry, kernel));
        }
    }

    private long load(String name) {
        String ptx;
        try (InputStream in = requireNonNull(Modules.class.getResourceAsStream(name + ".ptx"), name)) {
            ptx = new String(in.readAllBytes(), StandardCharsets.US_ASCII);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        long[] module = new long[1];
        device.call(cuda -> cuda.cuModuleLoadData(module, ptx), "compiling the kernels of " + name);
        return module[0];
    }

    private long find(long module, String entry, Kernel kernel) {
        long[] function = new long[1];
        device.call(cuda -> cuda.cuModuleGetFunction(function, module, entry), "finding the kernel " + entry);
        if (kernel.fused()) {
            device.call(
                    cuda -> cuda.cuFuncSetAttribute(
                            function[0],
                            Driver.MAX_DYNAMIC_SHARED_BYTES,
                            device.card().sharedBytes()),
                    "sizing " + entry);
        }
        return function[0];
    }
}
