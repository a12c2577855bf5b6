package org.cascade4j.internal.engine.cpu;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.bytedeco.javacpp.Loader;
import org.jspecify.annotations.Nullable;

/**
 * The library that the build compiles from {@code src/main/c}, on Linux x86-64 with gcc. Its methods check nothing. The first argument of
 * each is an {@link InstructionSet}'s index.
 */
public final class KernelLibrary {
    /** A system property: {@code avx2} holds the kernels to that set, and {@code none} turns them off. */
    private static final String LIMIT = "cascade4j.kernels";

    private static final @Nullable String FAILURE = load();

    private KernelLibrary() {}

    /** Why the kernels are not used, if they are not. */
    public static Optional<String> whyUnavailable() {
        return Optional.ofNullable(FAILURE);
    }

    /** The set that the engine uses. */
    public static Optional<InstructionSet> widest() {
        return usableSets().stream().reduce((narrower, wider) -> wider);
    }

    static List<InstructionSet> usableSets() {
        int count = FAILURE != null ? 0 : "avx2".equals(System.getProperty(LIMIT)) ? 1 : supportedSets();
        return Arrays.asList(InstructionSet.values()).subList(0, count);
    }

    private static @Nullable String load() {
        String limit = System.getProperty(LIMIT);
        if (limit != null && !limit.matches("avx2|avx512")) {
            return LIMIT + " is " + limit + (limit.equals("none") ? "" : ", and only avx512, avx2 and none are known");
        } else if (!Loader.getPlatform().equals("linux-x86_64")) {
            return "they are only for Linux on x86-64";
        }
        try (InputStream library = KernelLibrary.class.getResourceAsStream("kernels-linux-x86_64.so")) {
            if (library == null) {
                return "this build was made without gcc, or on another system";
            }
            loadCopy(library);
            return supportedSets() > 0 ? null : "the processor lacks AVX2";
        } catch (IOException | LinkageError failure) {
            return "they did not load: " + failure.getMessage();
        }
    }

    /** Each process has its own copy, so that two builds never meet. It lies beside ND4J's libraries, where code is allowed to run. */
    private static void loadCopy(InputStream library) throws IOException {
        Path copy = Files.createTempFile(Loader.getCacheDir().toPath(), "cascade4j-kernels", ".so");
        try {
            Files.copy(library, copy, StandardCopyOption.REPLACE_EXISTING);
            System.load(copy.toAbsolutePath().toString());
        } finally {
            Files.delete(copy);
        }
    }

    private static native int supportedSets();

    static native void multiply(
            int set,
            float factor,
            long a,
            int aRowStride,
            int aColumnStride,
            long b,
            int bRowStride,
            int bColumnStride,
            long c,
            int cRowStride,
            int m,
            int n,
            int k,
            boolean add);

    static native void activate(int set, int activation, long sums, int count);

    static native void applySlopes(int set, int activation, long deltas, long values, int count);

    static native void addCurvature(
            int set, float curvature, long deltas, long values, long weights, long squares, int width);

    /** Writes three floats to {@code errors}: the loss, the squared error and the worst error. */
    static native void toDeltas(
            int set,
            int output,
            boolean withSlope,
            float primeOffset,
            long sums,
            long targets,
            int outputs,
            int width,
            long errors);
}
