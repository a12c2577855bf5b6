package org.cascade4j.cli.internal;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.UncheckedIOException;
import java.util.Set;
import org.cascade4j.DivergedException;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Provenance;
import org.cascade4j.spi.engine.MemoryBudget;
import org.cascade4j.spi.text.Names;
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

    private final Console console;

    @Option(
            names = "--verbose",
            scope = CommandLine.ScopeType.INHERIT,
            description = "Print a stack trace with an error.")
    private boolean verbose;

    private Main(Console console) {
        this.console = console;
    }

    public static void main(String[] arguments) {
        Console console = new Console(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                Boolean.getBoolean("cascade4j.terminal"));
        System.exit(run(console, arguments));
    }

    static CommandLine commands(Console console) {
        Main main = new Main(console);
        return new CommandLine(main)
                .setOut(console.outWriter())
                .setErr(console.errWriter())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .setParameterExceptionHandler((failure, given) -> main.misused(failure))
                .setExecutionExceptionHandler((failure, command, parsed) -> main.failed(failure));
    }

    static int run(Console console, String... arguments) {
        CommandLine commands = commands(console);
        if (arguments.length == 0) {
            commands.usage(console.errWriter());
            return BAD_INPUT;
        }
        try {
            return commands.execute(arguments);
        } catch (OutOfMemoryError exhausted) {
            console.error("out of memory: Java may use "
                    + MemoryBudget.size(Runtime.getRuntime().maxMemory())
                    + "; raise that with JAVA_OPTS=-Xmx, or use fewer rows or columns");
            return FAILED;
        }
    }

    Console console() {
        return console;
    }

    private int misused(CommandLine.ParameterException failure) {
        String hint = failure instanceof CommandLine.UnmatchedArgumentException unmatched
                        && !unmatched.getUnmatched().isEmpty()
                ? Names.suggestion(unmatched.getUnmatched().get(0), choices(unmatched))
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
        boolean foreseen = failure instanceof InvalidInputException
                || failure instanceof DivergedException
                || failure instanceof UncheckedIOException;
        console.error(
                foreseen ? String.valueOf(failure.getMessage()) : failure + (verbose ? "" : "; --verbose shows where"));
        if (verbose) {
            failure.printStackTrace(console.errWriter());
        }
        return failure instanceof InvalidInputException ? BAD_INPUT : FAILED;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"cascade4j " + Provenance.currentVersions().get("cascade4j")};
        }
    }
}
