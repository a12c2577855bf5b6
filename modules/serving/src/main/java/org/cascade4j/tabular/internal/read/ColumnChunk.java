package org.cascade4j.tabular.internal.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.internal.text.Temporals;
import org.cascade4j.tabular.source.ColumnKind;
import org.cascade4j.tabular.spi.Percentage;
import org.jspecify.annotations.Nullable;

/** One column of a {@link TableChunk}. Each cell is a number, a date or a time, one of the chunk's own words, or blank. */
public final class ColumnChunk extends CellDecoder {
    /** What {@link #word} gives for any other cell. */
    public static final int NO_WORD = -1;

    private static final int DATE_TAG = Integer.MIN_VALUE;
    private static final int ZONED_DATE_TAG = DATE_TAG + 1;
    private static final int TIME_TAG = DATE_TAG + 2;

    private final boolean declaredText;
    private final char mark;
    private final List<String> words = new ArrayList<>();
    private final Map<String, Integer> wordIndices = new HashMap<>();
    private double[] numbers;

    /** Above 0, a word's index plus 1. Below, a date's or a time's tag, or minus the zeros that ended a number's fraction. */
    private int[] tags;

    /** Each cell's row, if some rows have no cell. */
    private int @Nullable [] rows;

    private int size;
    private @Nullable ZoneDetector zones;
    private boolean hasPercentages;
    private boolean hasTemporals;

    /** Text is read as a number if it is plainly one with this decimal mark, and the column is not declared as text. */
    ColumnChunk(boolean declaredText, char mark, int expectedSize) {
        this.declaredText = declaredText;
        this.mark = mark;
        numbers = new double[expectedSize];
        tags = new int[expectedSize];
    }

    private void add(double number, int tag) {
        if (size == numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * size + 4);
            tags = Arrays.copyOf(tags, numbers.length);
        }
        numbers[size] = number;
        tags[size++] = tag;
    }

    @Override
    public void add(double number) {
        if (Double.isInfinite(number)) {
            addWord(Double.toString(number));
        } else if (declaredText && !Double.isNaN(number)) {
            addWord(Numbers.format(number));
        } else {
            add(number, 0);
        }
    }

    @Override
    void addText(String text) {
        if (declaredText) {
            addWord(text);
        } else {
            addText(text.toCharArray(), 0, text.length());
        }
    }

    void addText(char[] text, int from, int to) {
        double number = declaredText ? Double.NaN : Numbers.plain(text, from, to, mark);
        if (Double.isNaN(number)) {
            addWord(new String(text, from, to - from));
        } else {
            add(number, -Numbers.trailingZeros(text, from, to, mark));
        }
    }

    /** The same for text that is known to be this number if its mark is a point. */
    void addDecimal(char[] text, int from, int to, double number, int places) {
        if (declaredText || (places > 0 && mark != '.')) {
            addText(text, from, to);
        } else {
            add(number, -Numbers.trailingZeros(text, from, to, mark));
        }
    }

    @Override
    void addTemporal(Temporals.Value value) {
        hasTemporals = true;
        if (declaredText) {
            addWord(value.text());
        } else if (value.zone() == null) {
            add(value.number(), value.kind() == ColumnKind.DATE ? DATE_TAG : TIME_TAG);
        } else {
            zones = zones == null ? new ZoneDetector() : zones;
            zones.add(value.number(), value.zone());
            add(value.number(), ZONED_DATE_TAG);
        }
    }

    @Override
    void addPercentage(Percentage value) {
        hasPercentages = true;
        add(value.fraction());
    }

    private void addWord(String text) {
        Integer index = text.isEmpty() ? Integer.valueOf(NO_WORD) : wordIndices.get(text);
        if (index == null) {
            index = words.size();
            wordIndices.put(text, index);
            words.add(text);
        }
        add(Double.NaN, index + 1);
    }

    /** Says which row the cell that was last added is in. A sparse file says so of every cell. */
    void placeLastIn(int row) {
        if (rows == null || rows.length < size) {
            rows = rows == null ? new int[numbers.length] : Arrays.copyOf(rows, numbers.length);
        }
        rows[size - 1] = row;
    }

    public int size() {
        return size;
    }

    /** A cell's row within the chunk. */
    public int row(int cell) {
        return rows == null ? cell : rows[cell];
    }

    /** The decimal mark that its text was read with. */
    public char mark() {
        return mark;
    }

    /** The cell's number, days or seconds; NaN for a word or a blank. */
    public double number(int cell) {
        return numbers[cell];
    }

    /** Whether it has a cell for each row, and all are numbers or blank. */
    public boolean holdsOnlyNumbers() {
        return rows == null && words.isEmpty() && !hasTemporals;
    }

    /** Those of all the cells, in a new array. */
    public double[] numbers() {
        return Arrays.copyOf(numbers, size);
    }

    /** DATE or TIME if the cell came as one. */
    public @Nullable ColumnKind temporalKind(int cell) {
        return tags[cell] > TIME_TAG ? null : tags[cell] == TIME_TAG ? ColumnKind.TIME : ColumnKind.DATE;
    }

    /** Whether the cell came as a date without a zone. */
    public boolean isLocalDate(int cell) {
        return tags[cell] == DATE_TAG;
    }

    /** The zones that its dates came in; null if none had one. */
    public @Nullable ZoneDetector zones() {
        return zones;
    }

    /** Whether a sheet showed any of its numbers as a percentage. */
    public boolean hasPercentages() {
        return hasPercentages;
    }

    /** How many zeros ended the fraction of a cell that is a number. */
    public int trailingZeros(int cell) {
        return -tags[cell];
    }

    /** The index of the cell's word, or {@link #NO_WORD}. */
    public int word(int cell) {
        return Math.max(tags[cell], 0) - 1;
    }

    public List<String> words() {
        return words;
    }
}
