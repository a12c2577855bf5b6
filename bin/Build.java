import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Builds one program of a checkout for its launcher, on any system, unless it is up to date. It leaves a folder with the
 * project's jars, their {@code classpath}, and the {@code arguments} that Java needs before the main class.
 *
 * <p>Usage: {@code java Build.java CHECKOUT MODULE FOLDER MAVEN_PROFILES}
 */
final class Build {
    private static final boolean WINDOWS = File.separatorChar == '\\';

    /** Java reads an argument file in the system's encoding. */
    private static final Charset SYSTEM_ENCODING = Charset.forName(System.getProperty("native.encoding"));

    private final Path root;
    private final String module;
    private final Path folder;
    private final String profiles;

    private Build(Path root, String module, Path folder, String profiles) {
        this.root = root;
        this.module = module;
        this.folder = folder;
        this.profiles = profiles;
    }

    public static void main(String[] arguments) throws InterruptedException {
        Build build = new Build(
                Path.of(arguments[0]).normalize(),
                arguments[1],
                Path.of(arguments[2]).normalize(),
                arguments[3]);
        try {
            build.unlessUpToDate();
        } catch (IOException failure) {
            fail("cannot build in " + build.root + ": " + failure);
        }
    }

    private static void fail(String message) {
        System.err.println("cascade4j: " + message);
        System.exit(1);
    }

    /** Scripts start several runs at once. One builds while the others wait, and its lock ends with its process. */
    private void unlessUpToDate() throws IOException, InterruptedException {
        if (isUpToDate()) {
            return;
        }
        Path lockFile = Files.createDirectories(root.resolve("target")).resolve("launch.lock");
        try (FileChannel lock = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            try {
                lock.lock();
            } catch (IOException unsupported) {
                System.err.println("This file system has no locks, so start no other run until the build is done.");
            }
            if (!isUpToDate()) {
                build();
            }
        }
    }

    /** Whether it was built from this checkout after the last change to a source. checkout.sh has the same rule. */
    private boolean isUpToDate() throws IOException {
        Path stamp = folder.resolve("stamp");
        if (!Files.exists(stamp) || !Files.readString(stamp, SYSTEM_ENCODING).equals(root.toString())) {
            return false;
        }
        for (String source : List.of("pom.xml", "modules", "cuda-profile", module)) {
            if (hasChanged(root.resolve(source), Files.getLastModifiedTime(stamp))) {
                return false;
            }
        }
        return true;
    }

    private boolean hasChanged(Path path, FileTime since) throws IOException {
        if (!Files.isDirectory(path)) {
            boolean source = path.endsWith("pom.xml")
                    || root.relativize(path).toString().replace('\\', '/').contains("/src/main/");
            return source && Files.getLastModifiedTime(path).compareTo(since) > 0;
        }
        if (!path.endsWith("target") && !path.endsWith("test")) {
            for (Path child : children(path)) {
                if (hasChanged(child, since)) {
                    return true;
                }
            }
        }
        return false;
    }

    private void build() throws IOException, InterruptedException {
        System.err.println("Building Cascade4j; the first build also downloads its libraries.");
        FileTime started = FileTime.from(Instant.now());
        runMaven();
        emptyFolder();
        String classPath = String.join(File.pathSeparator, keepJars());
        Files.writeString(folder.resolve("classpath"), classPath, SYSTEM_ENCODING);
        Path arguments = folder.resolve("arguments");
        Files.write(arguments, List.of("-cp", quote(classPath)), SYSTEM_ENCODING);
        if (module.equals("modules/cli")) {
            archiveClasses(arguments);
        }
        Path stamp = Files.writeString(folder.resolve("stamp"), root.toString(), SYSTEM_ENCODING);
        // A source that was saved during the build counts as changed.
        Files.setLastModifiedTime(stamp, started);
    }

    private void runMaven() throws IOException, InterruptedException {
        Path log = root.resolve("target/build.log");
        Process maven = new ProcessBuilder(
                        WINDOWS ? "mvn.cmd" : "mvn",
                        "-B",
                        "-q",
                        "-Dquick",
                        "-Dmaven.test.skip",
                        "-P" + profiles,
                        "-pl",
                        module,
                        "-am",
                        "package")
                .directory(root.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        if (maven.waitFor() != 0) {
            List<String> lines =
                    new String(Files.readAllBytes(log), SYSTEM_ENCODING).lines().toList();
            lines.subList(Math.max(0, lines.size() - 30), lines.size()).forEach(System.err::println);
            fail("the build failed; " + log + " has the rest");
        }
    }

    private void emptyFolder() throws IOException {
        for (Path file : children(Files.createDirectories(folder))) {
            // Java makes its class archive read-only, and Windows does not delete such a file.
            file.toFile().setWritable(true);
            Files.delete(file);
        }
    }

    /** Copies the project's jars, so that other Maven runs and profiles leave them alone, and returns the class path. */
    private List<String> keepJars() throws IOException {
        Path target = root.resolve(module).resolve("target");
        List<Path> entries = new ArrayList<>(children(target));
        for (String entry : Files.readString(target.resolve("classpath"), StandardCharsets.UTF_8)
                .split(File.pathSeparator, -1)) {
            entries.add(Path.of(entry));
        }
        List<String> classPath = new ArrayList<>();
        for (Path entry : entries) {
            String name = entry.getFileName().toString();
            if (name.endsWith(".jar") && !name.matches(".*-(sources|javadoc)\\.jar")) {
                boolean own = entry.getParent().endsWith("target");
                classPath.add((own ? Files.copy(entry, folder.resolve(name)) : entry).toString());
            }
        }
        return classPath;
    }

    /** Archives one rehearsal's classes, which later runs load in a fraction of the time. They work without it too. */
    private void archiveClasses(Path arguments) throws IOException, InterruptedException {
        Path archive = folder.resolve("classes.jsa");
        ProcessBuilder rehearsal = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "@" + root.resolve("bin/jvm.options"),
                        "-XX:ArchiveClassesAtExit=" + archive,
                        "@" + arguments,
                        "org.cascade4j.cli.internal.Main",
                        "train",
                                                Files.writeString(folder.resolve("rehearsal.csv"), rehearsalTable()).toString(),
                        "--max-units=16",
                        "--json",
                        "-o",
                        folder.resolve("rehearsal.c4j").toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        rehearsal.environment().putIfAbsent("BACKEND_PRIORITY_GPU", "-1");
        if (rehearsal.start().waitFor() == 0 && Files.exists(archive)) {
            Files.write(
                    arguments,
                    List.of(quote("-XX:SharedArchiveFile=" + archive)),
                    SYSTEM_ENCODING,
                    StandardOpenOption.APPEND);
        }
    }

        /** It has a column of each usual kind, so that the rehearsal meets the classes of a usual run. */
    private static String rehearsalTable() {
        StringBuilder table = new StringBuilder("amount,day,kind,shop,open,target\n");
        for (int row = 0; row < 400; row++) {
            table.append(String.join(
                    ",",
                    row % 19 == 0 ? "" : Double.toString(row * 37 % 101 / 8.0),
                    LocalDate.ofEpochDay(row * 7 % 900).toString(),
                    "k" + row % 13,
                    "s" + row % 53,
                    row % 3 == 0 ? "yes" : "no",
                    row * 37 % 101 / 9.0 + row % 13 + "\n"));
        }
        return table.toString();
    }

/** As one word of an argument file. */
    private static String quote(String argument) {
        return '"' + argument.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private static List<Path> children(Path directory) throws IOException {
        try (Stream<Path> children = Files.list(directory)) {
            return children.sorted().toList();
        }
    }
}
