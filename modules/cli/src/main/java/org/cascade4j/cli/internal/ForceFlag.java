package org.cascade4j.cli.internal;

import java.nio.file.Path;
import org.cascade4j.tabular.internal.io.OutputKind;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag of every command that writes a file. */
final class ForceFlag {
    @Option(names = "--force", description = "Replace a file even if it is no earlier output of the same kind.")
    private boolean given;

    boolean isGiven() {
        return given;
    }

    /** Refuses, before any work is done, an output that cannot be written or that would replace what it should not. */
    void requireWritable(Path output, OutputKind kind, @Nullable Object... inputs) {
        Action.requireWritable(output, inputs);
        if (!given) {
            kind.requireReplaceable(output);
        }
    }
}
