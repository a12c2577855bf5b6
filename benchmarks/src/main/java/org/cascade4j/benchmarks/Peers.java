package org.cascade4j.benchmarks;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Builds and runs the programs in benchmarks/peers. */
final class Peers {
    private Peers() {}

    /** A place for this run's files, inside the build folder. */
    static Path scratch(String name) {
        return Benchmarks.root().resolve("benchmarks/target").resolve(name);
    }

    private static String source(String name) {
        return Benchmarks.root().resolve("benchmarks/peers").resolve(name).toString();
    }

    /** The path of a C driver, freshly compiled. */
    static String compiled(String name) throws IOException, InterruptedException {
        String program = scratch(name).toString();
        output("gcc and libfann-dev", "cc", "-O2", "-o", program, source(name + ".c"), "-lfloatfann", "-lm");
        return program;
    }

    /** The numbers that a Python script prints. */
    static double[] python(String script, Object... arguments) throws IOException, InterruptedException {
        return output("the Python packages of docs/benchmarks.md", pythonCommand(script, arguments))
                .get(0);
    }

    /** Runs a script on one thread. PYTHON names the interpreter; without it, one is made from conda-forge's packages. */
    static Object[] pythonCommand(String script, Object... arguments) throws IOException, InterruptedException {
        Path environment = Benchmarks.root().resolve("target/peers");
        String python = System.getenv()
                .getOrDefault("PYTHON", environment.resolve("bin/python").toString());
        if (System.getenv("PYTHON") == null && !Files.exists(Path.of(python))) {
            System.err.println("Installing the peers in " + environment);
            printed(
                    "micromamba",
                    command(
                                    "micromamba",
                                    "create",
                                    "-q",
                                    "-y",
                                    "-p",
                                    environment,
                                    "-c",
                                    "conda-forge",
                                    "python=3.12",
                                    "catboost",
                                    "lightgbm",
                                    "xgboost",
                                    "libxgboost=*=cpu*",
                                    "scikit-learn",
                                    "pandas",
                                    "polars",
                                    "python-duckdb",
                                    "pyarrow")
                            .redirectError(ProcessBuilder.Redirect.INHERIT));
        }
        return Stream.concat(
                        Stream.of("env", "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1", python, source(script)),
                        Arrays.stream(arguments))
                .toArray();
    }

    /** The numbers on each line that a command prints. */
    static List<double[]> output(String packages, Object... command) throws IOException, InterruptedException {
        return printed(packages, command(command).redirectError(ProcessBuilder.Redirect.INHERIT))
                .replaceAll("-?nan", "NaN")
                .replace("inf", "Infinity")
                .lines()
                .map(line -> Pattern.compile(" +")
                        .splitAsStream(line)
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toList();
    }

    static ProcessBuilder command(Object... words) {
        return new ProcessBuilder(Arrays.stream(words).map(String::valueOf).toList());
    }

    private static String printed(String packages, ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(command.command().get(0) + " failed; it needs " + packages);
        }
        return printed;
    }

    /** The command that runs a class in a JVM like this one. */
    static Object[] java(Class<?> main, Object... arguments) {
        List<Object> command = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"), "bin", "java")));
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        return command.toArray();
    }

    /** How long one of our own programs runs. */
    static double seconds(Object... command) throws IOException, InterruptedException {
        long start = System.nanoTime();
        printed("a JDK and Maven", command(command).redirectError(ProcessBuilder.Redirect.DISCARD));
        return (System.nanoTime() - start) * 1e-9;
    }

    /** What a program printed, and its peak resident memory. */
    record Usage(String printed, double megabytes) {}

    static Usage usage(Object... command) throws IOException, InterruptedException {
        Path peak = scratch("peak");
        Object[] timed = Stream.concat(Stream.of("time", "-f", "%M", "-o", peak), Arrays.stream(command))
                .toArray();
        Path log = scratch("errors.log");
        String printed = printed("GNU time, or else see " + log, command(timed).redirectError(log.toFile()));
        return new Usage(printed, Double.parseDouble(Files.readString(peak)) * 1024 / 1e6);
    }
}
