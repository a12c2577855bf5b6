import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Compiles each .cu file of a folder to PTX, once for each precision. It is Java so that it runs wherever Maven does.
 *
 * <p>nvcc labels PTX with its own version, and a driver refuses a label newer than itself whatever the instructions are.
 * The kernels use no recent instruction, so the label is lowered. cuda-profile/ci.sh proves that with an old assembler.
 *
 * <p>Usage: java CompileKernels.java SOURCE_FOLDER OUTPUT_FOLDER
 */
public final class CompileKernels {
    /** The newest PTX that driver 535 accepts. */
    private static final String PTX_VERSION = "8.2";

    private static final Pattern VERSION = Pattern.compile("(?m)^\\.version (\\S+)");

    private CompileKernels() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path output = Files.createDirectories(Path.of(arguments[1]));
        List<Path> sources;
        try (Stream<Path> files = Files.list(Path.of(arguments[0]))) {
            sources = files.toList();
        }
        long changed = sources.stream()
                .mapToLong(source -> source.toFile().lastModified())
                .max()
                .orElseThrow();
        for (Path source : sources) {
            for (String real : List.of("float", "double")) {
                String name = source.getFileName().toString();
                Path ptx = output.resolve(name.replace(".cu", "_" + real + ".ptx"));
                if (name.endsWith(".cu") && ptx.toFile().lastModified() <= changed) {
                    compile(source, real, ptx);
                }
            }
        }
    }

    private static void compile(Path source, String real, Path ptx) throws IOException, InterruptedException {
        Path raw = ptx.resolveSibling(ptx.getFileName() + ".tmp");
        ProcessBuilder nvcc = new ProcessBuilder(
                "nvcc",
                "-std=c++17",
                "-ptx",
                "-arch=compute_75",
                "-Werror=all-warnings",
                "-DREAL=" + real,
                source.toString(),
                "-o",
                raw.toString());
        if (nvcc.inheritIO().start().waitFor() != 0) {
            throw new IOException("nvcc failed on " + source + "; it needs g++ or, on Windows, cl.exe on the PATH");
        }
        Files.writeString(
                ptx, VERSION.matcher(Files.readString(raw)).replaceFirst(found -> ".version " + older(found.group(1))));
        Files.delete(raw);
    }

    private static String older(String version) {
        return Runtime.Version.parse(version + ".1").compareTo(Runtime.Version.parse(PTX_VERSION + ".1")) < 0
                ? version
                : PTX_VERSION;
    }
}
