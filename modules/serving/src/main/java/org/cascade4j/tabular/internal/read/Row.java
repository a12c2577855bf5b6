package org.cascade4j.tabular.internal.read;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.internal.text.Temporals;
import org.cascade4j.tabular.internal.text.Texts;
import org.cascade4j.tabular.spi.Percentage;
import org.jspecify.annotations.Nullable;

/** One row's cells, without the spaces around them. A reader fills the same row again and again. */
public final class Row extends CellDecoder {

    private static final int NOT_DECIMAL = -1;

    private char[] ownText = new char[64];

    /** Its own, or a block's that it only reads. */
    private char[] text = ownText;

    /** Cell i is the text from starts[i] to ends[i]; where that is empty, it is numbers[i], or blank if NaN. */
    private int[] starts = new int[8];

    private int[] ends = new int[8];

    private double[] numbers = new double[8];

    /** Where a cell's text is known to be the plain decimal in numbers[i], its digits after the point. */
    private int[] places = new int[8];

    /** The date, time or percentage that a number came as, and otherwise null. */
    private @Nullable Object[] typed = new Object[8];

    /** The text of cells that came as strings, which spares making them again. */
    private @Nullable String[] strings = new String[8];

    /** In a sparse row, the column of each cell. */
    private int[] columns = new int[8];

    private int size;
    private long line;
    private double weight = 1;
    private boolean possibleComment;
    private @Nullable String problem;

    public void start(long lineNumber) {
        startIn(ownText, lineNumber);
    }

    /** Starts a row whose cells are all parts of this text, which spares copying them. */
    void startIn(char[] block, long lineNumber) {
        text = block;
        size = 0;
        line = lineNumber;
        weight = 1;
        possibleComment = false;
        problem = null;
    }

    void add(char[] source, int offset, int length) {
        addRoomFor(length);
        System.arraycopy(source, offset, text, starts[size - 1], length);
        trimLast();
    }

    /** Adds a part of the text that it was {@linkplain #startIn started in}. */
    void addPart(int from, int to) {
        addCell(Double.NaN, from, to);
        trimLast();
    }

    /** The same for a part that is this number, with so many digits after its point if it has one. */
    void addDecimal(int from, int to, double number, int decimalPlaces) {
        addCell(number, from, to);
        places[size - 1] = decimalPlaces;
    }

    private void trimLast() {
        int from = starts[size - 1];
        int to = ends[size - 1];
        while (from < to && text[from] <= ' ') {
            from++;
        }
        while (to > from && text[to - 1] <= ' ') {
            to--;
        }
        starts[size - 1] = from;
        ends[size - 1] = to;
    }

    @Override
    void addText(String cell) {
        addRoomFor(cell.length());
        cell.getChars(0, cell.length(), text, starts[size - 1]);
        strings[size - 1] = cell;
    }

    private void addRoomFor(int characters) {
        add(Double.NaN);
        ends[size - 1] += characters;
        if (ends[size - 1] > ownText.length) {
            ownText = Arrays.copyOf(ownText, 2 * ends[size - 1]);
            text = ownText;
        }
    }

    @Override
    public void add(double number) {
        int end = size == 0 ? 0 : ends[size - 1];
        addCell(number, end, end);
    }

    private void addCell(double number, int from, int to) {
        if (size == numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * size);
            places = Arrays.copyOf(places, 2 * size);
            typed = Arrays.copyOf(typed, 2 * size);
            strings = Arrays.copyOf(strings, 2 * size);
            columns = Arrays.copyOf(columns, 2 * size);
            starts = Arrays.copyOf(starts, 2 * size);
            ends = Arrays.copyOf(ends, 2 * size);
        }
        numbers[size] = number;
        places[size] = NOT_DECIMAL;
        typed[size] = null;
        strings[size] = null;
        columns[size] = size;
        starts[size] = from;
        ends[size++] = to;
    }

    @Override
    void addTemporal(Temporals.Value value) {
        add(value.number());
        typed[size - 1] = value;
    }

    @Override
    void addPercentage(Percentage value) {
        add(value.fraction());
        typed[size - 1] = value;
    }

    /** Adds a cell of a sparse row. */
    void addAt(int column, double number) {
        add(number);
        columns[size - 1] = column;
    }

    void addAt(int column, String cell) {
        addText(cell);
        columns[size - 1] = column;
    }

    /** Makes this row a copy of the other's cells from this one on. */
    void copy(Row other, int firstCell) {
        start(other.line);
        for (int cell = firstCell; cell < other.size; cell++) {
            add(other.text, other.starts[cell], other.ends[cell] - other.starts[cell]);
            numbers[size - 1] = other.numbers[cell];
            typed[size - 1] = other.typed[cell];
        }
        possibleComment = other.possibleComment;
        problem = other.problem;
    }

    Row copy(int firstCell) {
        Row copy = new Row();
        copy.copy(this, firstCell);
        return copy;
    }

    /** Gives it another line, and keeps its cells. */
    void moveTo(long lineNumber) {
        line = lineNumber;
    }

    void padTo(int width) {
        while (size < width) {
            add(Double.NaN);
        }
    }

    /** Marks the row as bad, unless it is already. The words follow its file and line in a message. */
    void reject(String why) {
        problem = problem == null ? why : problem;
    }

    /** Marks the row as bad unless it has this many cells. */
    void requireWidth(int width) {
        if (size != width) {
            reject("has " + Texts.count(size, "field") + ", and the table has " + Texts.count(width, "column"));
        }
    }

    void set(long lineNumber, List<String> cells) {
        start(lineNumber);
        cells.forEach(this::add);
    }

    void setWeight(double given) {
        weight = given;
    }

    /** Notes whether the line starts with # or //. Its first cell must not have been in quotes. */
    void checkForComment() {
        possibleComment = startsWith(0, "#") || startsWith(0, "// ");
    }

    boolean isPossibleComment() {
        return possibleComment;
    }

    public @Nullable String problem() {
        return problem;
    }

    public long line() {
        return line;
    }

    /** The weight that the file gives the row, or else 1. */
    public double weight() {
        return weight;
    }

    public int size() {
        return size;
    }

    /** The column that a cell is in. */
    public int column(int cell) {
        return columns[cell];
    }

    public boolean isText(int cell) {
        return starts[cell] < ends[cell];
    }

    public boolean isBlank(int cell) {
        return !isText(cell) && Double.isNaN(numbers[cell]);
    }

    /** Whether it has no cell that is not blank. */
    public boolean isEmpty() {
        return firstFilled() == size;
    }

    void copyCell(int cell, ColumnChunk column) {
        if (places[cell] != NOT_DECIMAL) {
            column.addDecimal(text, starts[cell], ends[cell], numbers[cell], places[cell]);
        } else if (starts[cell] < ends[cell]) {
            String given = strings[cell];
            if (given == null) {
                column.addText(text, starts[cell], ends[cell]);
            } else {
                column.addText(given);
            }
        } else if (typed[cell] instanceof Temporals.Value time) {
            column.addTemporal(time);
        } else if (typed[cell] instanceof Percentage percentage) {
            column.addPercentage(percentage);
        } else {
            column.add(numbers[cell]);
        }
    }

    public String text(int cell) {
        double number = numbers[cell];
        if (isText(cell) || Double.isNaN(number)) {
            String given = strings[cell];
            return given == null ? new String(text, starts[cell], ends[cell] - starts[cell]) : given;
        }
        return typed[cell] instanceof Temporals.Value time
                ? time.text()
                : Double.isFinite(number) ? Numbers.format(number) : Double.toString(number);
    }

    /** The cell's number if it is plainly one with either decimal mark, and otherwise NaN. */
    double number(int cell) {
        if (!isText(cell)) {
            return typed[cell] instanceof Temporals.Value ? Double.NaN : numbers[cell];
        }
        double number = Numbers.plain(text, starts[cell], ends[cell], '.');
        return Double.isNaN(number) ? Numbers.plain(text, starts[cell], ends[cell], ',') : number;
    }

    /** Whether the cell's text ends with this word of lower-case ASCII letters, in any case. */
    boolean endsWithLetters(int cell, String word) {
        int start = ends[cell] - word.length();
        int matched = 0;
        while (start >= starts[cell]
                && matched < word.length()
                && (text[start + matched] | ' ') == word.charAt(matched)) {
            matched++;
        }
        return matched == word.length();
    }

    List<String> cells() {
        return IntStream.range(0, size).mapToObj(this::text).toList();
    }

    /** The first cell that is not blank, or the size. */
    int firstFilled() {
        int cell = 0;
        while (cell < size && isBlank(cell)) {
            cell++;
        }
        return cell;
    }

    /** The size without the blank cells at the end. */
    int usedWidth() {
        int used = size;
        while (used > 0 && isBlank(used - 1)) {
            used--;
        }
        return used;
    }

    boolean startsWith(int cell, String prefix) {
        return isText(cell)
                && text[starts[cell]] == prefix.charAt(0)
                && text(cell).startsWith(prefix);
    }

    /** Whether the cell is text that does not start with a digit, which is quick to tell. */
    boolean startsWithNonDigit(int cell) {
        return isText(cell) && !Character.isDigit(text[starts[cell]]);
    }
}
