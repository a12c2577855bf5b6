package org.cascade4j.tabular.internal.read;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.LineNumberReader;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.tabular.internal.text.Texts;
import org.cascade4j.tabular.source.FileFormat;
import org.jspecify.annotations.Nullable;

/** FANN's and Proben1's files: some counts, and then each example's inputs and targets between spaces. */
final class FannReader implements RowReader {
    private static final Pattern FANN_COUNTS = Pattern.compile("(\\d{1,9})\\s+([1-9]\\d{0,8})\\s+([1-9]\\d{0,8})");
    private static final Pattern PROBEN1_COUNT = Pattern.compile("(\\w+)\\s*=\\s*(\\d{1,9})");
    private static final List<String> PROBEN1_KEYS = List.of(
            "bool_in", "real_in", "bool_out", "real_out", "training_examples", "validation_examples", "test_examples");

    private final String name;
    private final LineNumberReader lines;
    private final Layout layout;
    private final long declared;
    private long read;

    /** Such a file may be a table of three columns instead. */
    private boolean lastLineHasThree;

    private FannReader(
            String name, LineNumberReader lines, long declared, int inputs, int targets, Layout.@Nullable Parts parts) {
        Limits.checkColumns((long) inputs + targets, name);
        this.name = name;
        this.lines = lines;
        this.declared = declared;
        layout = Layout.ofPatterns(inputs, targets, parts);
    }

    /**
     * Three counts, and then lines that end where examples of that width end. A table of three whole numbers may fit too, so
     * there the count of rows must be right, as far as the lines show it.
     *
     * @param whole whether these are all of the file's lines
     */
    static boolean isFann(List<String> lines, boolean whole) {
        Matcher counts = FANN_COUNTS.matcher(lines.isEmpty() ? "" : lines.get(0));
        if (!counts.matches() || lines.size() < 2) {
            return false;
        }
        long width = Long.parseLong(counts.group(2)) + Long.parseLong(counts.group(3));
        long values = 0;
        boolean allThree = true;
        for (String line : lines.subList(1, lines.size())) {
            int length = TextInput.words(line).size();
            if (values < width && values + length > width) {
                return false;
            }
            values += length;
            allThree &= length == 3;
        }
        long declared = Long.parseLong(counts.group(1)) * width;
        return values >= width && (!allThree || (whole ? values == declared : values < declared));
    }

    static FannReader fann(String name, TextInput text) throws IOException {
        LineNumberReader lines = new LineNumberReader(text);
        Matcher counts = FANN_COUNTS.matcher(nextLine(lines));
        if (!counts.matches()) {
            throw new InvalidInputException(name + " does not start with FANN's counts of rows, inputs and outputs");
        }
        int[] values = IntStream.of(1, 2, 3)
                .map(group -> Integer.parseInt(counts.group(group)))
                .toArray();
        return new FannReader(name, lines, values[0], values[1], values[2], null);
    }

    static boolean isProben1(List<String> lines) {
        return !lines.isEmpty() && lines.get(0).matches("bool_in\\s*=.*");
    }

    static FannReader proben1(String name, TextInput text) throws IOException {
        LineNumberReader lines = new LineNumberReader(text);
        int[] values = new int[PROBEN1_KEYS.size()];
        for (int i = 0; i < values.length; i++) {
            Matcher count = PROBEN1_COUNT.matcher(nextLine(lines));
            if (!count.matches() || !count.group(1).equals(PROBEN1_KEYS.get(i))) {
                throw new InvalidInputException(name + " lacks the Proben1 line " + PROBEN1_KEYS.get(i) + "=N");
            }
            values[i] = Integer.parseInt(count.group(2));
        }
        if (values[0] + values[1] == 0 || values[2] + values[3] == 0) {
            throw new InvalidInputException(name + " declares no inputs or no outputs");
        }
        Layout.Parts parts = new Layout.Parts(values[4], values[5], values[6]);
        long rows = (long) values[4] + values[5] + values[6];
        return new FannReader(name, lines, rows, values[0] + values[1], values[2] + values[3], parts);
    }

    /** The next line that is not blank; empty at the end. */
    private static String nextLine(BufferedReader lines) throws IOException {
        String line = lines.readLine();
        while (line != null && line.isBlank()) {
            line = lines.readLine();
        }
        return line == null ? "" : line.strip();
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public long rowCount() {
        return declared;
    }

    @Override
    public boolean next(Row row) throws IOException {
        List<String> words = TextInput.words(nextLine(lines));
        if (words.isEmpty() != (read == declared)) {
            InvalidInputException miscounted = new InvalidInputException(name + " declares "
                    + Texts.count(declared, "row") + " but has "
                    + (words.isEmpty() ? read : "more, from line " + lines.getLineNumber()));
            throw lastLineHasThree
                    ? miscounted.withHint(
                            "input-format", "csv reads it as a table, if its first line is no FANN header")
                    : miscounted;
        }
        read++;
        lastLineHasThree = words.size() == 3;
        row.set(lines.getLineNumber(), words);
        // FANN lets an example run over any number of lines.
        for (List<String> more = words;
                layout.format() == FileFormat.FANN
                        && !more.isEmpty()
                        && row.size() < layout.names().size(); ) {
            more = TextInput.words(nextLine(lines));
            more.forEach(row::add);
        }
        row.requireWidth(layout.names().size());
        return !words.isEmpty();
    }
}
