package org.cascade4j.cli.internal;

import static java.util.Objects.requireNonNull;

import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.cascade4j.tabular.BatchResult;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of a command that writes a row for each row of a table. */
final class RowOutputFlags {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Where to write: CSV, or Parquet if it ends in .parquet (default: standard output).")
    private @Nullable String output;

    @Option(names = "--id", paramLabel = "COL", description = "A column to copy to the end of each row. Repeats.")
    private List<String> ids = new ArrayList<>();

    @Option(
            names = "--raw-text",
            description = "Do not put an apostrophe before text that a spreadsheet would run as a formula.")
    private boolean rawText;

    @Mixin
    private ForceFlag force = new ForceFlag();

    boolean force() {
        return force.isGiven();
    }

    String[] ids() {
        return ids.toArray(String[]::new);
    }

    boolean rawText() {
        return rawText;
    }

    ClusterTables.Output onCluster() {
        return new ClusterTables.Output("-".equals(output) ? null : output, ids, rawText);
    }

    /** Writes to the file, which may not be one of the inputs, or else to standard output, and shows the warnings. */
    void write(
            Console console,
            Function<Path, BatchResult> toFile,
            Function<OutputStream, BatchResult> toStream,
            Object... inputs) {
        if (output != null && !output.equals("-")) {
            Action.requireWritable(Path.of(output), inputs);
            toFile.apply(Path.of(output)).warnings().forEach(console::warn);
            return;
        }
        try {
            toStream.apply(console.out()).warnings().forEach(console::warn);
        } catch (UncheckedIOException failure) {
            // A reader such as head may close the pipe once it has enough.
            if (!"Broken pipe".equals(requireNonNull(failure.getCause()).getMessage())) {
                throw failure;
            }
        }
    }
}
