package org.cascade4j.cli.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.cascade4j.InvalidInputException;
import org.cascade4j.papers.internal.Example;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.internal.io.AtomicFile;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.TableSource;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParentCommand;

/** What every command has. */
abstract class Action implements Callable<Integer> {
    static final String DATA_HELP =
            "A file (delimited text, Parquet, xlsx, ARFF, LIBSVM, FANN, Proben1 or .npy), a folder of Parquet files, "
                    + "- for standard input, or a built-in task such as example:two-spirals.";
    static final String MODEL_HELP = "A file that train saved.";
    static final String JSON_HELP = "Print one JSON value and nothing else.";

    @ParentCommand
    private @Nullable Main main;

    Console console() {
        return requireNonNull(main).console();
    }

    Optional<ClusterTables> cluster() {
        return requireNonNull(main).cluster();
    }

    static Optional<Example> example(String data) {
        return data.startsWith(Example.PREFIX)
                ? Optional.of(Example.named(data.substring(Example.PREFIX.length())))
                : Optional.empty();
    }

    /** The seed draws a built-in task's data. */
    TableSource source(String data, ReadOptions options, long seed) {
        return example(data)
                .map(example -> example.source(seed))
                .or(() -> cluster().flatMap(tables -> tables.source(data, options)))
                .orElseGet(() -> data.equals("-")
                        ? TableSource.of("standard input", console().in())
                        : TableSource.of(Path.of(data)))
                .withOptions(options);
    }

    static String twoValues(String name, String one, String other) {
        return name + " is given two values, " + Words.quote(one) + " and " + Words.quote(other);
    }

    /** The last part of a path. */
    static String fileName(String data) {
        return data.replaceFirst("[/\\\\]+$", "").replaceFirst("(?s).*[/\\\\]", "");
    }

    /** Refuses, before any work is done, an output that cannot be written or that would replace an input. */
    static void requireWritable(Path output, @Nullable Object... inputs) {
        for (Object input : inputs) {
            if (input != null
                    && !input.toString().startsWith(Example.PREFIX)
                    && replaces(output, Path.of(input.toString()))) {
                throw new InvalidInputException("writing " + output + " would replace another file of this command");
            }
        }
        AtomicFile.requireWritable(output);
    }

    private static boolean replaces(Path output, Path other) {
        if (!Files.exists(output) || !Files.exists(other)) {
            return output.toAbsolutePath()
                    .normalize()
                    .equals(other.toAbsolutePath().normalize());
        }
        try {
            return !AtomicFile.isDevice(output) && Files.isSameFile(output, other);
        } catch (IOException failure) {
            throw new UncheckedIOException("cannot examine " + output, failure);
        }
    }

    void write(Path file, String text) {
        AtomicFile.write(file, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
        console().note("Wrote " + file);
    }

    /** Shows how many of several runs have ended; away from a terminal, twenty times in all. */
    void showRuns(int done, int total, String latest) {
        console()
                .progress(
                        (double) done / total,
                        done + " of " + total + " runs: " + latest,
                        done * 20L / total > (done - 1) * 20L / total);
    }
}
