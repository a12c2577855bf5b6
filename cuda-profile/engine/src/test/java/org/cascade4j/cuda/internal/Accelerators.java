package org.cascade4j.cuda.internal;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.jna.Platform;
import org.cascade4j.Engine;
import org.cascade4j.internal.engine.Engines;

/** The cuda engine on whichever driver the system finds: the stand-in under Maven on Linux, or a real one. */
final class Accelerators {
    private Accelerators() {}

    /** Small chunks make small tests take several. */
    static CudaAccelerator withoutCublas(long chunkBytes) {
        return new CudaAccelerator(new Gpu.Setup(Gpu.Setup.usual().driver(), Gpu.Setup.NO_CUBLAS, chunkBytes));
    }

    /** On Linux a missing driver is a failure. */
    static void assumeADriver() {
        assumeTrue(Platform.isLinux() || Engines.whyUnavailable(Engine.CUDA).isEmpty());
    }
}
