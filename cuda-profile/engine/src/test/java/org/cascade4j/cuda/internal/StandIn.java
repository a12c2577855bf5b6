package org.cascade4j.cuda.internal;

import com.sun.jna.Library;
import com.sun.jna.Native;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The controls of the stand-in driver. driver.cpp lists the names of its properties and counts. */
final class StandIn implements AfterEachCallback {
    /** Marks tests that only the stand-in can run, and restores it after each. */
    @Target(ElementType.TYPE)
    @Retention(RetentionPolicy.RUNTIME)
    @EnabledOnOs(OS.LINUX)
    @ExtendWith(StandIn.class)
    @interface Required {}

    interface Controls extends Library {
        void standInReset();

        void standInSet(String name, long value);

        long standInGet(String name);

        void standInRemoveBarrier(String file, int line);
    }

    /** It is also the stand-in cuBLAS. */
    static final String LIBRARY = library("stand-in", "libcuda.so.1");

    private static final Controls CONTROLS = Native.load(LIBRARY, Controls.class);

    static String library(String folder, String file) {
        return Path.of("target", folder, file).toAbsolutePath().toString();
    }

    /** A new instance of the engine, which has loaded nothing yet. */
    static CudaAccelerator accelerator(boolean cublas) {
        return new CudaAccelerator(new Gpu.Setup(
                LIBRARY, cublas ? null : Gpu.Setup.NO_CUBLAS, Gpu.Setup.usual().chunkBytes()));
    }

    static void set(String name, long value) {
        CONTROLS.standInSet(name, value);
    }

    static long get(String name) {
        return CONTROLS.standInGet(name);
    }

    /** How much a count grows during the work. */
    static long count(String name, Runnable work) {
        long before = get(name);
        work.run();
        return get(name) - before;
    }

    static void removeBarrier(String file, int line) {
        CONTROLS.standInRemoveBarrier(file, line);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        CONTROLS.standInReset();
        removeBarrier("", 0);
    }
}
