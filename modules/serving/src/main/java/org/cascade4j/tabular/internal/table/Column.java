package org.cascade4j.tabular.internal.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.cascade4j.internal.model.schema.CellFormat;
import org.cascade4j.tabular.internal.read.ColumnChunk;
import org.cascade4j.tabular.internal.read.Declaration;
import org.cascade4j.tabular.internal.read.Limits;
import org.cascade4j.tabular.internal.text.Dates;
import org.cascade4j.tabular.internal.text.Missing;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.internal.text.Temporals;
import org.cascade4j.tabular.internal.text.Times;
import org.cascade4j.tabular.source.ColumnKind;
import org.jspecify.annotations.Nullable;

/** One column as read. Each cell is a number, a date or time that came as one, one of the column's words, or blank. */
public final class Column {
    /** What {@link #word} gives for any other cell. */
    public static final int NO_WORD = -1;

    /** The one word that stands for all those past the limit. */
    private static final String OVERFLOW = "…";

    /** A column that has this many different words and hardly a repeat holds IDs, so no more of them are kept. */
    private static final int WORDS_TO_SHOW_IDS = 50_000;

    private static final int WORDS_TO_SHOW_PHRASES = 200;
    private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");
    private static final Pattern WORD = Pattern.compile("(?<![\\p{L}\\p{M}\\d])[\\p{L}\\p{M}]{2,}+(?!\\d)");
    private static final int LONGEST_VALUE = 40;
    private static final int BYTES_PER_WORD = 120;
    private static final int TEMPORAL_TAG = Byte.MIN_VALUE;

    private final String name;
    private final Declaration declaration;
    private final ColumnFormatDetector spelling;
    private final Missing missing;
    private final NumberCells numbers;

    /** Above 0, a word's index plus 1. Below, {@link #TEMPORAL_TAG} or minus the zeros that ended a number's fraction. */
    private final IntCells tags = new IntCells();

    private final List<String> words = new ArrayList<>();
    private final Map<String, Integer> wordIndices = new HashMap<>();
    private final BitSet missingWords = new BitSet();

    private int[] counts = {};
    private @Nullable ColumnKind temporalKind;
    private int temporalCount;
    private int numberCount;
    private int cellCount;
    private int size;
    private long wordBytes;
    private boolean overflowed;
    private boolean keepsAllWords;

    Column(
            String name,
            Declaration declaration,
            ColumnFormatDetector spelling,
            Missing missing,
            NumberCells numbers,
            boolean keepsAllWords) {
        this.keepsAllWords = keepsAllWords;
        this.name = name;
        this.declaration = declaration;
        this.spelling = spelling;
        this.missing = missing;
        this.numbers = numbers;
    }

    /** Takes a chunk's cells. Its first row is at this index of the table, which is past all that were taken before. */
    void append(ColumnChunk chunk, int firstRow) {
        int[] known = new int[chunk.words().size()];
        Arrays.fill(known, NO_WORD);
        spelling.observe(chunk);
        if (chunk.holdsOnlyNumbers() && numbers instanceof DenseCells dense) {
            dense.setAll(firstRow, countedNumbers(chunk, firstRow));
            return;
        }
        for (int cell = 0; cell < chunk.size(); cell++) {
            int index = firstRow + chunk.row(cell);
            double number = chunk.number(cell);
            ColumnKind kind = chunk.temporalKind(cell);
            cellCount++;
            if (kind != null) {
                setTemporal(index, chunk.isLocalDate(cell) ? spelling.inZone(number) : number, kind);
            } else if (!Double.isNaN(number)) {
                setNumber(index, number, chunk.trailingZeros(cell));
            } else if (chunk.word(cell) != ColumnChunk.NO_WORD) {
                setText(index, chunk, chunk.word(cell), known);
            } else if (numbers instanceof SparseCells) {
                numbers.set(index, Double.NaN);
            }
        }
    }

    private double[] countedNumbers(ColumnChunk chunk, int firstRow) {
        double[] values = chunk.numbers();
        for (int cell = 0; cell < values.length; cell++) {
            values[cell] = counted(firstRow + cell, values[cell], chunk.trailingZeros(cell));
        }
        cellCount += values.length;
        return values;
    }

    private void setNumber(int index, double number, int zeros) {
        numbers.set(index, counted(index, number, zeros));
    }

    /** Counts a number and keeps its zeros, and returns what to store: NaN if it stands for no value. */
    private double counted(int index, double number, int zeros) {
        if (missing.includes(number)) {
            return Double.NaN;
        }
        numberCount++;
        if (zeros > 0) {
            tags.set(index, -Math.min(zeros, Byte.MAX_VALUE));
        }
        return number + 0.0;
    }

    private void setTemporal(int index, double number, ColumnKind kind) {
        if (temporalKind != null && kind != temporalKind) {
            setWord(index, indexOf(Temporals.format(number, kind)));
            return;
        }
        temporalKind = kind;
        temporalCount++;

        tags.set(index, TEMPORAL_TAG);
        numbers.keepExact();
        numbers.set(index, number);
    }

    /** A chunk's word is a number after all if the decimal mark has been settled since the chunk was made. */
    private void setText(int index, ColumnChunk chunk, int word, int[] known) {
        if (chunk.mark() != spelling.mark() && !declaration.text()) {
            char[] text = chunk.words().get(word).toCharArray();
            double number = Numbers.plain(text, 0, text.length, spelling.mark());
            if (!Double.isNaN(number)) {
                setNumber(index, number, Numbers.trailingZeros(text, 0, text.length, spelling.mark()));
                return;
            }
        }
        if (known[word] == NO_WORD) {
            known[word] = indexOf(chunk.words().get(word));
        }
        setWord(index, known[word]);
    }

    private void setWord(int index, int word) {
        tags.set(index, word + 1);
        counts[word]++;
    }

    /** Ends the column. The cells that a sparse file left out are zeros. */
    void finish(int rows) {
        size = rows;
        spelling.finish(words);

        numberCount += numbers instanceof SparseCells && !missing.includes(0) ? rows - cellCount : 0;
    }

    private int indexOf(String text) {
        Integer known = wordIndices.get(text);
        if (known != null) {
            return known;
        }
        boolean absent = declaration.text() ? missing.isGiven(text) : missing.includes(text);
        boolean full = overflowed
                || words.size() >= Limits.LEVELS
                || (words.size() >= WORDS_TO_SHOW_IDS && words.size() > 0.99 * cellCount);
        if (full && !absent && !keepsAllWords && !mayBeValue(text)) {
            keepsAllWords = !overflowed && holdsPhrases();
            if (!keepsAllWords) {
                overflowed = true;
                return wordIndices.computeIfAbsent(OVERFLOW, this::newWord);
            }
        }
        if (declaration.kind() != ColumnKind.TEXT) {
            spelling.observe(text);
        }
        missingWords.set(words.size(), absent);
        return wordIndices.computeIfAbsent(text, this::newWord);
    }

    /** Whether a third of its different cells have several words, and are no dates or amounts. */
    public boolean holdsPhrases() {
        int count = Math.min(words.size(), WORDS_TO_SHOW_PHRASES);
        return 3
                        * IntStream.range(0, count)
                                .mapToObj(i -> words.get((int) ((long) i * words.size() / count)))
                                .filter(text -> isPhrase(text) && !mayBeValue(text))
                                .count()
                > count;
    }

    /** Two words with a space between them, or two ideographs, which a code or an address on the web has not. */
    private static boolean isPhrase(String text) {
        return SPACES.splitAsStream(text).filter(WORD.asPredicate()).limit(2).count() == 2
                || text.codePoints().filter(Character::isIdeographic).limit(2).count() == 2;
    }

    /** Dates and amounts have as many spellings as rows, so the limit is not for them. */
    private static boolean mayBeValue(String text) {
        return text.length() <= LONGEST_VALUE && (Numbers.isAmount(text) || Dates.isDate(text) || Times.isTime(text));
    }

    private int newWord(String text) {
        if (words.size() == counts.length) {
            counts = Arrays.copyOf(counts, 2 * counts.length + 4);
        }
        words.add(text);
        wordBytes += BYTES_PER_WORD + text.length();
        return words.size() - 1;
    }

    public String name() {
        return name;
    }

    public int size() {
        return size;
    }

    /** The cell's plain number, or NaN. */
    public double number(int row) {
        return temporalCount > 0 && tags.get(row) == TEMPORAL_TAG ? Double.NaN : numbers.get(row);
    }

    /** The numbers, days or seconds of several rows; NaN for the other cells. */
    public void numbers(int[] rows, double[] into) {
        numbers.get(rows, into);
    }

    /** The days or seconds of a cell that came as the column's {@link #temporalKind}, or NaN. */
    public double temporal(int row) {
        return temporalCount > 0 && tags.get(row) == TEMPORAL_TAG ? numbers.get(row) : Double.NaN;
    }

    /** The index of the cell's word, or {@link #NO_WORD}. */
    public int word(int row) {
        return Math.max(tags.get(row) - 1, NO_WORD);
    }

    /** The same for several rows. */
    public int[] words(int[] rows) {
        int[] indices = new int[rows.length];
        for (int i = 0; i < rows.length; i++) {
            indices[i] = word(rows[i]);
        }
        return indices;
    }

    /** How many zeros ended the fraction of the cell's plain number. */
    public int trailingZeros(int row) {
        int tag = tags.get(row);
        return tag < 0 && tag != TEMPORAL_TAG ? -tag : 0;
    }

    /** The cell for a message or a label; empty if it is blank. A number has a decimal point, and its trailing zeros. */
    public String text(int row) {
        int tag = tags.get(row);
        double number = numbers.get(row);
        if (tag > 0 || Double.isNaN(number)) {
            return tag > 0 ? words.get(tag - 1) : "";
        } else if (tag == TEMPORAL_TAG) {
            return Temporals.format(number, temporalKind);
        }
        return Numbers.format(number, -tag);
    }

    /** The different words, among them any spellings of no value. */
    public List<String> words() {
        return words;
    }

    /** Whether this word stands for no value here. In declared text, only those that the user gave do. */
    public boolean isMissing(int word) {
        return missingWords.get(word);
    }

    /** How many cells hold this word. */
    public int count(int word) {
        return counts[word];
    }

    public int numberCount() {
        return numberCount;
    }

    /** DATE or TIME, if any cell came as one. */
    public @Nullable ColumnKind temporalKind() {
        return temporalKind;
    }

    public int temporalCount() {
        return temporalCount;
    }

    public boolean hasValue() {
        return numberCount > 0 || temporalCount > 0 || missingWords.cardinality() < words.size();
    }

    /** Whether it has more different words than were kept. */
    public boolean overflowed() {
        return overflowed;
    }

    public Declaration declaration() {
        return declaration;
    }

    public CellFormat spelling() {
        return spelling.get();
    }

    public Missing missing() {
        return missing;
    }

    /** The memory that it would take if the table had this many times its rows. Only values and text go on bringing new words. */
    long bytes(double growth) {
        boolean moreWords = 2 * words.size() > cellCount && (keepsAllWords || mayBeValue(words.get(words.size() - 1)));
        return numbers.bytes(growth) + (long) (growth * tags.bytes() + (moreWords ? growth : 1) * wordBytes);
    }
}
