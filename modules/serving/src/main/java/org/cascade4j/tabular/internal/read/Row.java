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

    private char[] text = new char[64];

    /** Cell i is the text from bounds[i] to bounds[i + 1]; where that is empty, it is numbers[i], or blank if NaN. */
    private int[] bounds = new int[9];

    private double[] numbers = new double[8];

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
        size = 0;
        line = lineNumber;
        weight = 1;
        possibleComment = false;
        problem = null;
    }

    void add(char[] source, int offset, int length) {
        int from = offset;
        int to = offset + length;
        while (from < to && source[from] <= ' ') {
            from++;
        }
        while (to > from && source[to - 1] <= ' ') {
            to--;
        }
        addRoomFor(to - from);
        System.arraycopy(source, from, text, bounds[size - 1], to - from);
    }

    @Override
    void addText(String cell) {
        addRoomFor(cell.length());
        cell.getChars(0, cell.length(), text, bounds[size - 1]);
        strings[size - 1] = cell;
    }

    private void addRoomFor(int characters) {
        add(Double.NaN);
        bounds[size] += characters;
        if (bounds[size] > text.length) {
            text = Arrays.copyOf(text, 2 * bounds[size]);
        }
    }

    @Override
    public void add(double number) {
        if (size == numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * size);
            typed = Arrays.copyOf(typed, 2 * size);
            strings = Arrays.copyOf(strings, 2 * size);
            columns = Arrays.copyOf(columns, 2 * size);
            bounds = Arrays.copyOf(bounds, 2 * size + 1);
        }
        numbers[size] = number;
        typed[size] = null;
        strings[size] = null;
        columns[size] = size;
        bounds[size + 1] = bounds[size];
        size++;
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
            add(other.text, other.bounds[cell], other.bounds[cell + 1] - other.bounds[cell]);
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

    /** Notes that the line starts with # or // outside quotes. */
    void markPossibleComment() {
        possibleComment = true;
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
        return bounds[cell] < bounds[cell + 1];
    }

    public boolean isBlank(int cell) {
        return !isText(cell) && Double.isNaN(numbers[cell]);
    }

    /** Whether it has no cell that is not blank. */
    public boolean isEmpty() {
        return firstFilled() == size;
    }

    void copyCell(int cell, ColumnChunk column) {
        if (bounds[cell] < bounds[cell + 1]) {
            String given = strings[cell];
            if (given == null) {
                column.addText(text, bounds[cell], bounds[cell + 1]);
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
        if (Double.isNaN(number)) {
            String given = strings[cell];
            return given == null ? new String(text, bounds[cell], bounds[cell + 1] - bounds[cell]) : given;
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
        double number = Numbers.plain(text, bounds[cell], bounds[cell + 1], '.');
        return Double.isNaN(number) ? Numbers.plain(text, bounds[cell], bounds[cell + 1], ',') : number;
    }

    /** Whether the cell's text ends with this word of lower-case ASCII letters, in any case. */
    boolean endsWithLetters(int cell, String word) {
        int start = bounds[cell + 1] - word.length();
        int matched = 0;
        while (start >= bounds[cell]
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
                && text[bounds[cell]] == prefix.charAt(0)
                && text(cell).startsWith(prefix);
    }

    /** Whether the cell is text that does not start with a digit, which is quick to tell. */
    boolean startsWithNonDigit(int cell) {
        return isText(cell) && !Character.isDigit(text[bounds[cell]]);
    }
}
