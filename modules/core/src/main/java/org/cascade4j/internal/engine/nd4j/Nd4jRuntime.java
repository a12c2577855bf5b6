package org.cascade4j.internal.engine.nd4j;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Comparator;
import java.util.Enumeration;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.nd4j.common.config.ND4JClassLoading;
import org.nd4j.linalg.api.memory.MemoryWorkspace;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.factory.Nd4jBackend;

/**
 * ND4J as it started in this process, which happens once.
 *
 * @param failure why it cannot compute, or null
 * @param onGpu whether its arrays are on a GPU
 * @param gpuUntried whether its CUDA backend is on the class path, but ranked below the one that started
 * @param gpuFailure why its CUDA backend was tried and passed over, or null
 */
public record Nd4jRuntime(
        @Nullable String failure,
        boolean onGpu,
        boolean gpuUntried,
        @Nullable String gpuFailure) {
    private static final String CUDA_PACKAGE = "org.nd4j.linalg.jcublas";

    private static final class Started {
        static final Nd4jRuntime RUNTIME = start();
    }

    /** Starts ND4J if need be. */
    public static Nd4jRuntime get() {
        return Started.RUNTIME;
    }

    /** Where the nd4j engine runs, and why not on the GPU. */
    public String device() {
        if (onGpu) {
            return "on the GPU";
        }
        return "on the CPU (not the GPU: "
                + (gpuFailure != null
                        ? gpuFailure
                        : gpuUntried
                                ? "BACKEND_PRIORITY_GPU ranks ND4J's CUDA backend below its CPU backend"
                                : "ND4J's CUDA backend is not on the class path")
                + ")";
    }

    private static Nd4jRuntime start() {
        String gpuFailure = null;
        try {
            List<Nd4jBackend> backends = ND4JClassLoading.loadService(Nd4jBackend.class).stream()
                    .map(ServiceLoader.Provider::get)
                    .sorted(Comparator.comparingInt(Nd4jBackend::getPriority).reversed())
                    .toList();
            Optional<Nd4jBackend> cuda = backends.stream()
                    .filter(backend -> backend.getClass().getPackageName().equals(CUDA_PACKAGE))
                    .findFirst();
            boolean preferred = cuda.isPresent() && backends.indexOf(cuda.get()) == 0;
            gpuFailure = preferred ? probe(cuda.get()) : null;
            if (gpuFailure != null && backends.size() == 1) {
                return new Nd4jRuntime(gpuFailure, false, false, gpuFailure);
            }
            boolean onGpu = !(gpuFailure == null ? Nd4j.getEnvironment().isCPU() : startWithout(cuda.orElseThrow()));
            return new Nd4jRuntime(onGpu ? tryAnOp() : null, onGpu, cuda.isPresent() && !preferred, gpuFailure);
        } catch (LinkageError failure) {
            return new Nd4jRuntime(
                    "ND4J's native libraries did not load: " + rootCause(failure), false, false, gpuFailure);
        }
    }

    /** ND4J's own test, {@code isAvailable}, is this with the stack trace printed. */
    private static @Nullable String probe(Nd4jBackend cuda) {
        try {
            return cuda.canRun() ? null : "ND4J's CUDA backend cannot run here";
        } catch (RuntimeException | LinkageError failure) {
            return "ND4J's CUDA backend did not load: " + rootCause(failure).getMessage();
        }
    }

    /** Hides a backend that ND4J would pass over anyway, only while it starts. Returns whether it is on the CPU. */
    private static boolean startWithout(Nd4jBackend broken) {
        ClassLoader usual = ND4JClassLoading.getNd4jClassloader();
        String type = broken.getClass().getName().replace('.', '/') + ".class";
        String jar = String.valueOf(usual.getResource(type)).replace(type, "");
        ND4JClassLoading.setNd4jClassloader(new ClassLoader(usual) {
            @Override
            public Enumeration<URL> getResources(String name) throws IOException {
                List<URL> found = Collections.list(usual.getResources(name));
                // In a merged jar the one file lists every backend, and has to stay.
                if (name.endsWith(Nd4jBackend.class.getName()) && found.size() > 1) {
                    found.removeIf(url -> url.toString().startsWith(jar));
                }
                return Collections.enumeration(found);
            }
        });
        try {
            return Nd4j.getEnvironment().isCPU();
        } finally {
            ND4JClassLoading.setNd4jClassloader(usual);
        }
    }

    /** The CUDA backend also starts on cards that its library has no code for. */
    @SuppressWarnings("try") // The scope acts by being open.
    private static @Nullable String tryAnOp() {
        try (MemoryWorkspace outside = Nd4j.getMemoryManager().scopeOutOfWorkspaces();
                INDArray numbers = Nd4j.createFromArray(1f, 2f)) {
            return numbers.muli(2).sumNumber().intValue() == 6 ? null : "ND4J's CUDA backend gave a wrong answer";
        } catch (RuntimeException failure) {
            return "ND4J's CUDA backend cannot run on this card: "
                    + rootCause(failure).getMessage();
        }
    }

    private static Throwable rootCause(Throwable failure) {
        return failure.getCause() == null ? failure : rootCause(failure.getCause());
    }
}
