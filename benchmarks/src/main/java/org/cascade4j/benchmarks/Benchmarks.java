package org.cascade4j.benchmarks;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import org.cascade4j.InvalidInputException;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point of {@code benchmarks/run}. */
@Command(
        name = "benchmarks/run",
        description = "Measures Cascade4j beside its peers.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        subcommands = {Speed.class, Accuracy.class, LossPlot.class, Scaling.class})
public final class Benchmarks {
    private Benchmarks() {}

    /** The checkout, as the launcher found it. */
    static Path root() {
        return Path.of(requireNonNull(System.getenv("CASCADE4J_ROOT"), "start this with benchmarks/run"));
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmarks())
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    command.getErr().println("benchmarks: " + failure.getMessage());
                    return failure instanceof InvalidInputException ? 2 : 1;
                })
                .execute(arguments));
    }
}
