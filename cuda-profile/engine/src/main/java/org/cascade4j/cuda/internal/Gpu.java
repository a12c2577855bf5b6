package org.cascade4j.cuda.internal;

import com.sun.jna.Native;
import com.sun.jna.Platform;
import java.util.ArrayList;
import java.util.List;
import org.cascade4j.Precision;
import org.cascade4j.spi.engine.DeviceMemoryException;
import org.cascade4j.spi.engine.EngineOptions;
import org.jspecify.annotations.Nullable;

/** A device with its kernels and its cuBLAS, which are loaded when first needed and last as long as the process. */
final class Gpu {
    /**
     * Where the libraries are.
     *
     * @param cublas a name or a path, {@link #NO_CUBLAS}, or null for the newest that the system finds
     * @param chunkBytes the most that the activations of a batched pass may take
     */
    record Setup(String driver, @Nullable String cublas, long chunkBytes) {
        static final String NO_CUBLAS = "none";

        static Setup usual() {
            return new Setup(
                    Platform.isWindows() ? "nvcuda" : "libcuda.so.1", System.getProperty("cascade4j.cublas"), 1L << 27);
        }
    }

    private final Setup setup;
    private final Device device;
    private final Modules modules;

    /** These two are guarded by the device. */
    private @Nullable Cublas cublas;

    private @Nullable String products;

    /** Throws {@link UnsatisfiedLinkError} if there is no driver. */
    Gpu(Setup setup, int number) {
        this.setup = setup;
        device = new Device(Native.load(setup.driver(), Driver.class), number);
        modules = new Modules(device);
    }

    Device device() {
        return device;
    }

    Modules modules() {
        return modules;
    }

    long chunkBytes() {
        return setup.chunkBytes();
    }

    Multiplier multiplier(Session session, EngineOptions options) {
        synchronized (device) {
            products();
            return cublas == null
                    ? new TiledMultiplier(session)
                    : cublas.multiplier(options.precision(), options.tf32());
        }
    }

    /** Says what multiplies matrices, and why not cuBLAS. */
    String products() {
        synchronized (device) {
            if (products == null) {
                products = startCublas();
            }
            return products;
        }
    }

    private String startCublas() {
        if (Setup.NO_CUBLAS.equals(setup.cublas())) {
            return "products by the built-in kernel (cuBLAS is switched off)";
        }
        List<String> reasons = new ArrayList<>();
        for (String library : setup.cublas() == null ? Cublas.libraries(device.card()) : List.of(setup.cublas())) {
            try {
                cublas = tested(new Cublas(device, library));
                return "products by " + library;
            } catch (UnsatisfiedLinkError absent) {
                reasons.add(library + " did not load");
            } catch (DeviceException | DeviceMemoryException failure) {
                reasons.add(library + ": " + failure.getMessage());
            }
        }
        return "products by the built-in kernel (" + String.join("; ", reasons) + ")";
    }

    /** An old cuBLAS can start on a card that it has no code for, so this asks it for 1·3 + 2·4. */
    private Cublas tested(Cublas library) {
        try (Session session = new Session(this, new EngineOptions(Precision.FLOAT32, 1, false))) {
            library.start();
            session.packet().numbers(new double[] {1, 2, 3, 4, 0});
            long first = session.send();
            long result = session.at(first, 4);
            library.multiplier(Precision.FLOAT32, false)
                    .multiply(
                            new Multiplier.Shape(1, 1, 1, 2),
                            new Multiplier.Operand(first, 1, 0),
                            new Multiplier.Operand(session.at(first, 2), 2, 0),
                            new Multiplier.Operand(result, 1, 0),
                            false);
            if (session.receive(result, Float.BYTES).get(0) != 11) {
                throw new DeviceException("it gave a wrong answer to a test");
            }
            return library;
        } catch (RuntimeException | Error failure) {
            library.close();
            throw failure;
        }
    }
}
