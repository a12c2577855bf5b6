package org.cascade4j.cli.internal;

import java.util.function.Function;
import org.cascade4j.InvalidInputException;
import picocli.CommandLine.Option;

/** The flags that choose how a table of results is printed. */
final class TableFormat {
    @Option(names = "--json", description = Action.JSON_HELP)
    private boolean json;

    @Option(names = "--markdown", description = "Print Markdown.")
    private boolean markdown;

    void check() {
        if (json && markdown) {
            throw new InvalidInputException("give --json or --markdown, not both");
        }
    }

    /** The text is made for Markdown or not. */
    void print(Console console, Object results, Function<Boolean, String> text) {
        if (json) {
            console.printJson(results);
        } else {
            console.print(text.apply(markdown));
        }
    }
}
