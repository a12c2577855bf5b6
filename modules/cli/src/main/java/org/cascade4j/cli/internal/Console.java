package org.cascade4j.cli.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.internal.store.Json;

/** The three standard streams, in UTF-8. Results go to the output; progress, warnings and errors do not. */
final class Console {
    private static final int BAR_WIDTH = 24;
    private static final int LINE_WIDTH = 79;

    private final InputStream in;
    private final OutputStream out;
    private final PrintWriter err;
    private final boolean terminal;
    private boolean barShown;
    private boolean inputTaken;

    /** A terminal gets a live bar where anything else gets lines. */
    Console(InputStream in, OutputStream out, OutputStream err, boolean terminal) {
        this.in = in;
        this.out = out;
        this.err = new PrintWriter(err, true, StandardCharsets.UTF_8);
        this.terminal = terminal;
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
        print(Json.MAPPER.valueToTree(value).toPrettyString() + "\n");
    }

    synchronized void note(String text) {
        clearBar();
        text.lines().map(Names::printable).forEach(err::println);
    }

    void warn(String line) {
        note("warning: " + Names.printable(line));
    }

    void error(String line) {
        note("cascade4j: " + Names.printable(line));
    }

    /** Shows a bar on a terminal. Elsewhere it prints the words as a line, if this is a step worth one. */
    synchronized void progress(double share, String words, boolean worthLine) {
        if (terminal) {
            int filled = (int) Math.round(BAR_WIDTH * Math.min(share, 1));
            String line = "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] " + Names.printable(words);
            err.print("\r" + line.substring(0, Math.min(line.length(), LINE_WIDTH)) + "\033[K");
            err.flush();
            barShown = true;
        } else if (worthLine) {
            note(words);
        }
    }

    private synchronized void clearBar() {
        if (barShown) {
            err.print("\r\033[K");
            err.flush();
            barShown = false;
        }
    }
}
