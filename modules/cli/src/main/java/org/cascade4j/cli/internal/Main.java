package org.cascade4j.cli.internal;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.cascade4j.DivergedException;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Provenance;
import org.cascade4j.tabular.internal.display.Words;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The entry point, and the exit codes. */
@Command(
        name = "cascade4j",
        description = "Grows neural networks for tabular data.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = CommandLine.ScopeType.INHERIT,
        usageHelpAutoWidth = false,
        usageHelpWidth = 100,
        abbreviateSynopsis = true,
        sortOptions = false,
        subcommands = {
            Train.class,
            Predict.class,
            Evaluate.class,
            Explain.class,
            Inspect.class,
            Export.class,
            Compare.class,
            Reproduce.class,
            Doctor.class,
            Completion.class
        })
public final class Main {
    static final int FAILED = 1;
    static final int BAD_INPUT = 2;
    static final int INTERRUPTED = 130;

    private static final int USUAL_WIDTH = 80;

    private final Console console;
    private final @Nullable ClusterTables cluster;

    @Option(
            names = "--verbose",
            scope = CommandLine.ScopeType.INHERIT,
            description = "Print a stack trace with an error.")
    private boolean verbose;

    private Main(Console console, @Nullable ClusterTables cluster) {
        this.cluster = cluster;
        this.console = console;
    }

    public static void main(String[] arguments) {
        System.exit(run(arguments, null));
    }

    /** Runs a command on the standard streams, and returns its exit code. */
    public static int run(String[] arguments, @Nullable ClusterTables cluster) {
        Console console = new Console(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                Boolean.getBoolean("cascade4j.terminal") ? terminalWidth() : Console.NO_TERMINAL);
        return run(console, cluster, arguments);
    }

    private static int terminalWidth() {
        int columns = Integer.getInteger("cascade4j.columns", 0);
        return columns > 0 ? columns : USUAL_WIDTH;
    }

    static CommandLine commands(Console console) {
        return commands(console, null);
    }

    private static CommandLine commands(Console console, @Nullable ClusterTables cluster) {
        Main main = new Main(console, cluster);
        return new CommandLine(main)
                .setOut(console.outWriter())
                .setErr(console.errWriter())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .setExecutionStrategy(Main::execute)
                .setParameterExceptionHandler((failure, given) -> main.misused(failure))
                .setExecutionExceptionHandler((failure, command, parsed) -> main.failed(failure));
    }

    /** A flag that takes one value may be repeated, but not with another. */
    private static int execute(CommandLine.ParseResult parsed) {
        for (CommandLine.ParseResult command : parsed.subcommands()) {
            for (CommandLine.Model.OptionSpec option : command.matchedOptions()) {
                List<String> values = option.stringValues().stream().distinct().toList();
                if (!option.isMultiValue() && values.size() > 1) {
                    throw new CommandLine.ParameterException(
                            command.commandSpec().commandLine(),
                            Action.twoValues(option.longestName(), values.get(0), values.get(1)));
                }
            }
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    static int run(Console console, String... arguments) {
        return run(console, null, arguments);
    }

    private static int run(Console console, @Nullable ClusterTables cluster, String[] arguments) {
        CommandLine commands = commands(console, cluster);
        console.nameOptionsBy(option -> flagOf(option, commands));
        if (arguments.length == 0) {
            commands.usage(console.errWriter());
            return BAD_INPUT;
        }
        try {
            return commands.execute(arguments);
        } catch (OutOfMemoryError exhausted) {
            console.error("out of memory: Java may use "
                    + Runtime.getRuntime().maxMemory() / 1_000_000 + " MB"
                    + "; raise that with JAVA_OPTS=-Xmx, or use fewer rows or columns");
            return FAILED;
        }
    }

    /** An option is a flag of its name, or else a setting. */
    private static String flagOf(String option, CommandLine commands) {
        boolean isFlag = commands.getSubcommands().values().stream()
                .anyMatch(command -> command.getCommandSpec().optionsMap().containsKey("--" + option));
        return isFlag ? "--" + option : "--set " + option.replace('-', '_') + "=...";
    }

    Optional<ClusterTables> cluster() {
        return Optional.ofNullable(cluster);
    }

    Console console() {
        return console;
    }

    private int misused(CommandLine.ParameterException failure) {
        String hint = failure instanceof CommandLine.UnmatchedArgumentException unmatched
                        && !unmatched.getUnmatched().isEmpty()
                ? Words.suggestion(unmatched.getUnmatched().get(0), choices(unmatched))
                : "";
        console.error(failure.getMessage()
                + (hint.isEmpty()
                        ? "; see " + failure.getCommandLine().getCommandSpec().qualifiedName() + " --help"
                        : hint));
        return BAD_INPUT;
    }

    private static Set<String> choices(CommandLine.UnmatchedArgumentException failure) {
        CommandLine.Model.CommandSpec command = failure.getCommandLine().getCommandSpec();
        return failure.isUnknownOption()
                ? command.optionsMap().keySet()
                : command.subcommands().keySet();
    }

    private int failed(Exception failure) {
        console.error(message(failure));
        if (verbose) {
            failure.printStackTrace(console.errWriter());
        }
        return failure instanceof InvalidInputException
                ? BAD_INPUT
                : failure instanceof CancellationException ? INTERRUPTED : FAILED;
    }

    private String message(Exception failure) {
        if (failure instanceof InvalidInputException refusal) {
            return console.withFlags(refusal.problem(), refusal.hints());
        }
        boolean foreseen = failure instanceof DivergedException
                || failure instanceof UncheckedIOException
                || failure instanceof CancellationException;
        return foreseen ? String.valueOf(failure.getMessage()) : failure + (verbose ? "" : "; --verbose shows where");
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"cascade4j " + Provenance.currentVersions().get("cascade4j")};
        }
    }
}
