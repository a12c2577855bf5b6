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
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.papers.internal.Example;
import org.cascade4j.papers.internal.Runner;
import org.cascade4j.tabular.internal.dataset.HoldoutTable;
import org.cascade4j.tabular.internal.read.ReadOptions;
import org.cascade4j.tabular.internal.read.Source;
import org.cascade4j.tabular.internal.store.AtomicFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParentCommand;

/** What every command has. */
abstract class Action implements Callable<Integer> {
    static final String DATA_HELP =
            "A file (delimited text, ARFF, LIBSVM, FANN, Proben1 or .npy, gzipped or not), - for standard input, or a built-in task such as example:two-spirals.";
    static final String JSON_HELP = "Print one JSON value and nothing else.";

    @ParentCommand
    private @Nullable Main main;

    Console console() {
        return requireNonNull(main).console();
    }

    static Optional<Example> example(String data) {
        return data.startsWith(Example.PREFIX)
                ? Optional.of(Example.named(data.substring(Example.PREFIX.length())))
                : Optional.empty();
    }

    /** The seed draws a built-in task's data. */
    Source source(String data, long seed) {
        return example(data)
                .map(example -> example.source(seed))
                .orElseGet(() ->
                        data.equals("-") ? Source.of("standard input", console().in()) : Source.of(Path.of(data)));
    }

    /** The rows of a --validation or --test file, if one was given. */
    @Nullable
    HoldoutTable companion(@Nullable String file, ReadOptions options, long seed) {
        return file == null ? null : new HoldoutTable(() -> source(file, seed), options);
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

    static void write(Path file, Object text) {
        AtomicFile.write(file, out -> out.write(text.toString().getBytes(StandardCharsets.UTF_8)));
    }

    /** A runner that shows its progress. */
    Runner runner(@Nullable Integer threads) {
        int count = threads == null
                ? Runtime.getRuntime().availableProcessors()
                : Settings.defaults().with(Setting.THREADS, threads).get(Setting.THREADS);
        return new Runner(
                count,
                (done, total, trial) -> console()
                        .progress(
                                (double) done / total,
                                done + " of " + total + " runs: " + trial.task() + " " + trial.variant(),
                                done * 20L / total > (done - 1) * 20L / total));
    }

    static int requireRuns(int runs) {
        if (runs < 1 || runs > 100_000) {
            throw new InvalidInputException("--runs must be from 1 to 100000");
        }
        return runs;
    }
}
