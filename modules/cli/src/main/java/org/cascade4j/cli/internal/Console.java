package org.cascade4j.cli.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.UnaryOperator;
import org.cascade4j.Hint;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.tabular.internal.display.Words;

/** The three standard streams, in UTF-8. Results go to the output; progress, warnings and errors do not. */
final class Console {
    /** The width of something that is no terminal. */
    static final int NO_TERMINAL = 0;

    private static final int MIN_BAR_WIDTH = 8;
    private static final int MAX_BAR_WIDTH = 24;
    private static final String CLEAR_TO_END = "\033[K";

    /** Wrapping is off while the line is drawn, in case the terminal has been made narrower. */
    private static final String NO_WRAP = "\033[?7l";

    private static final String WRAP = "\033[?7h";

    private final InputStream in;
    private final OutputStream out;
    private final PrintWriter err;
    private final int terminalWidth;
    private UnaryOperator<String> flagOfOption = option -> "--" + option;
    private boolean barShown;
    private boolean inputTaken;

    /** A terminal gets a live progress line where anything else gets one line after another. */
    Console(InputStream in, OutputStream out, OutputStream err, int terminalWidth) {
        this.in = in;
        this.out = out;
        this.err = new PrintWriter(err, true, StandardCharsets.UTF_8);
        this.terminalWidth = terminalWidth;
    }

    /** Says how the option of a {@link Hint} is given on the command line. */
    void nameOptionsBy(UnaryOperator<String> flags) {
        flagOfOption = flags;
    }

    synchronized InputStream in() {
        if (inputTaken) {
            throw new InvalidInputException("standard input can be read only once");
        }
        inputTaken = true;
        return in;
    }

    OutputStream out() {
        return out;
    }

    PrintWriter outWriter() {
        return new PrintWriter(out, true, StandardCharsets.UTF_8);
    }

    PrintWriter errWriter() {
        return err;
    }

    void print(String text) {
        clearBar();
        try {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException failure) {
            throw new UncheckedIOException("cannot write the results: " + failure.getMessage(), failure);
        }
    }

    void printJson(Object value) {
        print(JsonViews.MAPPER.valueToTree(value).toPrettyString() + "\n");
    }

    synchronized void note(String text) {
        clearBar();
        text.lines().map(Words::printable).forEach(err::println);
    }

    /** The text and then its hints, each with the flag that gives its option. */
    String withFlags(String text, List<Hint> hints) {
        return Hint.join(text, hints, flagOfOption);
    }

    void warn(Warning warning) {
        note("warning: " + Words.printable(withFlags(warning.problem(), warning.hints())));
    }

    void error(String line) {
        note("cascade4j: " + Words.printable(line));
    }

    /** Redraws the progress line on a terminal. Elsewhere it prints the words, if this step is worth a line. */
    synchronized void progress(double share, String words, boolean worthLine) {
        if (terminalWidth != NO_TERMINAL) {
            err.print("\r" + NO_WRAP + progressLine(share, Words.printable(words)) + CLEAR_TO_END + WRAP);
            err.flush();
            barShown = true;
        } else if (worthLine) {
            note(words);
        }
    }

    /** The bar shrinks before the words are cut. The last column stays empty, as some terminals wrap there. */
    private String progressLine(double share, String words) {
        int room = terminalWidth - 1;
        int bar = Math.max(MIN_BAR_WIDTH, Math.min(MAX_BAR_WIDTH, room - 70));
        int filled = (int) Math.round(bar * Math.max(0, Math.min(share, 1)));
        String line = "[" + "#".repeat(filled) + "-".repeat(bar - filled) + "] " + words;
        return line.substring(0, Math.min(line.length(), room));
    }

    private synchronized void clearBar() {
        if (barShown) {
            err.print("\r" + CLEAR_TO_END);
            err.flush();
            barShown = false;
        }
    }
}
