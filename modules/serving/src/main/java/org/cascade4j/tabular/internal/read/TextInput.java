package org.cascade4j.tabular.internal.read;

import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.regex.Pattern;
import org.cascade4j.InvalidInputException;
import org.cascade4j.tabular.internal.text.Texts;

/** A text whose first lines can be looked at before all of it is read, and which keeps to the limits on lines. */
final class TextInput extends Reader {
    private static final int HEAD_CHARACTERS = 1 << 17;
    private static final int HEAD_LINES = 10;

    private final String name;
    private final Reader rest;
    private final String start;
    private final String head;
    private final boolean headIsWhole;
    private int position;
    private int lineLength;
    private long blankLines;
    private final Pauses pauses;

    /** The head ends at a pause, once it has more than the expected names. */
    TextInput(String name, Reader reader, Pauses pauses, ExpectedColumns expected) throws IOException {
        this.name = name;
        this.pauses = pauses;
        rest = reader;
        StringBuilder read = new StringBuilder();
        char[] chunk = new char[8192];
        int count = 0;
        for (int lines = 0; count >= 0 && (read.length() < HEAD_CHARACTERS || lines < HEAD_LINES); ) {
            read.append(chunk, 0, count);
            lines += (int) CharBuffer.wrap(chunk, 0, count)
                    .chars()
                    .filter(TextInput::endsLine)
                    .count();
            count = readRest(chunk, 0, chunk.length);
            if (pauses.isPaused() && !hasRecord(read.toString(), expected) && pauses.resume()) {
                count = 0;
            }
        }
        read.append(chunk, 0, Math.max(count, 0));
        start = read.substring(read.indexOf("\uFEFF") == 0 ? 1 : 0);
        headIsWhole = count < 0 && !pauses.isPaused();
        head = headIsWhole ? start : start.substring(0, Math.max(start.lastIndexOf('\n'), start.lastIndexOf('\r')) + 1);
        if (head.isBlank()) {
            throw new InvalidInputException(name
                    + (headIsWhole
                            ? " is empty"
                            : " starts with blank lines past the limit of "
                                    + Texts.count(HEAD_CHARACTERS, "character")));
        } else if (head.chars().filter(character -> character == 0).count() > head.length() / 4) {
            throw new InvalidInputException(name + " is not text, or is UTF-16 with no byte-order mark")
                    .withHint("encoding", "names its encoding, such as UTF-16LE");
        }
    }

    private static boolean hasRecord(String text, ExpectedColumns expected) {
        List<String> lines = text.lines()
                .filter(line -> !line.isBlank() && !line.startsWith("# "))
                .limit(2)
                .toList();
        return lines.size() > 1
                || (lines.size() == 1
                        && Pattern.compile("[,;|\\t\"]")
                                .splitAsStream(lines.get(0))
                                .map(Texts::nameKey)
                                .noneMatch(expected.nameKeys()::contains));
    }

    Pauses pauses() {
        return pauses;
    }

    /** The first whole lines. */
    String head() {
        return head;
    }

    /** Whether the head is all of the text. */
    boolean headIsWhole() {
        return headIsWhole;
    }

    /** The head's lines that are not blank, stripped. */
    List<String> headLines() {
        return head.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
    }

    /** The parts of a line between runs of spaces and tabs. */
    static List<String> words(String line) {
        List<String> words = new ArrayList<>();
        for (StringTokenizer parts = new StringTokenizer(line); parts.hasMoreTokens(); ) {
            words.add(parts.nextToken());
        }
        return words;
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        if (position == start.length()) {
            return readRest(into, offset, length);
        }
        int count = Math.min(length, start.length() - position);
        start.getChars(position, position + count, into, offset);
        position += count;
        return count;
    }

    private int readRest(char[] into, int offset, int length) throws IOException {
        // A chunk is far shorter than the limit, so only the lines at its two ends need measuring.
        int count = rest.read(into, offset, Math.min(length, HEAD_CHARACTERS));
        int firstLine = 0;
        while (firstLine < count && !endsLine(into[offset + firstLine])) {
            firstLine++;
        }
        lineLength += firstLine;
        if (lineLength > Limits.LINE_CHARACTERS) {
            throw new InvalidInputException(
                    name + " has a line longer than the limit of " + Texts.count(Limits.LINE_CHARACTERS, "character"));
        } else if (firstLine < count) {
            lineLength = 0;
            while (!endsLine(into[offset + count - 1 - lineLength])) {
                lineLength++;
            }
        }
        countBlankLines(into, offset, offset + count);
        return count;
    }

    /** Here too, only the run at a chunk's end can grow past the limit. */
    private void countBlankLines(char[] text, int from, int to) {
        int at = to;
        int lines = 0;
        for (; at > from && text[at - 1] <= ' '; at--) {
            lines += endsLine(text[at - 1]) && !(text[at - 1] == '\r' && at < to && text[at] == '\n') ? 1 : 0;
        }
        blankLines = lines + (at > from ? 0 : blankLines);
        if (blankLines > Limits.BLANK_LINES) {
            throw new InvalidInputException(
                    name + " passes the limit of " + Texts.count(Limits.BLANK_LINES, "blank line") + " in a row");
        }
    }

    private static boolean endsLine(int character) {
        return character == '\n' || character == '\r';
    }

    @Override
    public void close() throws IOException {
        rest.close();
    }
}
