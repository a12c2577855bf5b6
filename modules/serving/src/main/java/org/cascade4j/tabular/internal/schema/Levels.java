package org.cascade4j.tabular.internal.schema;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.cascade4j.Warning;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.text.CellParser;
import org.cascade4j.tabular.internal.text.LevelIndex;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.internal.text.Texts;

/**
 * The different labels in a column. Labels that differ as text are different, unless the whole column shows that they are
 * only spelled differently, as Yes and YES are, or 1 and 1.0. Declared text is always exact.
 */
public final class Levels {
    /** A spelling with less than this share of its label's cells is a slip. */
    private static final double SLIP_SHARE = 0.05;

    private static final int MIN_ROWS_PER_TASK = 1 << 16;
    private static final int ROWS_PER_WORD = 20;

    private static final Pattern CODE = Pattern.compile("\\p{Lu}{2,5}");

    /** Such as 1E5, which among levels is a code rather than a number. */
    private static final Pattern EXPONENT_CODE = Pattern.compile("\\d+[eE]\\d+");

    /**
     * One label, and how often it occurs.
     *
     * @param label the most usual of its spellings; {@link CategoricalColumn#MISSING} for the missing cells
     */
    public record Level(String label, double count) {
        public boolean recurs() {
            return count >= 2;
        }
    }

    /**
     * One way in which a label is written.
     *
     * @param number NaN unless it is one
     */
    private record Written(String text, double number) {
        static final Written BLANK = new Written(CategoricalColumn.MISSING, Double.NaN);

        boolean isWhole() {
            return number == Math.rint(number);
        }
    }

    private final Column column;

    private final boolean exact;
    private final BitSet missingWords = new BitSet();
    private final Written[] ofWord;
    private final boolean matchCase;
    private final boolean matchZeros;
    private final List<Warning> warnings = new ArrayList<>();

    /** Judges the whole column. If the user asked to match case, labels in different cases are different whatever it shows. */
    public Levels(Column column, boolean matchCaseAsked) {
        this(column, matchCaseAsked, word -> standsAmongCodes(column, word));
    }

    /** The same, where the test says which spellings of no value, by their index among the words, are labels. */
    public Levels(Column column, boolean matchCaseAsked, IntPredicate isLabel) {
        this.column = column;
        for (int word = 0; word < column.words().size(); word++) {
            missingWords.set(word, column.isMissing(word));
        }
        for (int word : mayBeLabels(column)) {
            missingWords.set(word, !isLabel.test(word));
        }

        exact = column.declaration().text();
        char mark = Numbers.character(column.spelling().decimalMark());
        ofWord = IntStream.range(0, column.words().size())
                .mapToObj(word -> written(word, mark))
                .toArray(Written[]::new);
        Map<Written, Double> counts = count(column.size(), row -> row);
        counts.remove(Written.BLANK);
        List<Map<Written, Double>> words =
                groups(counts, each -> Double.isNaN(each.number()), each -> Texts.key(each.text()));
        List<Map<Written, Double>> numbers = groups(counts, each -> !Double.isNaN(each.number()), Written::number);
        boolean alone = words.size() + numbers.size() == 1;
        matchCase = matchCaseAsked || words.stream().anyMatch(group -> caseMatters(group, alone));
        long respelled = numbers.stream().filter(group -> group.size() > 1).count();
        matchZeros = respelled < 2 || 2 * respelled <= numbers.size();
        if (!exact) {
            warnOfLookalikes(groups(counts, each -> Double.isNaN(each.number()), Levels::lookalikeKey), matchCaseAsked);
            warnOfLookalikes(numbers, false);
        }
    }

    /** The usual spellings of no value that are words, such as NA, in a column whose other labels are words too. */
    private static int[] mayBeLabels(Column column) {
        List<String> words = column.words();
        int[] found = IntStream.range(0, words.size())
                .filter(word -> column.isMissing(word)
                        && words.get(word).chars().allMatch(Character::isLetter)
                        && !column.missing().isGiven(words.get(word)))
                .toArray();
        boolean amongWords = found.length > 0
                && column.numberCount() == 0
                && IntStream.range(0, words.size())
                        .anyMatch(word -> !column.isMissing(word)
                                && Double.isNaN(CellParser.truth(words.get(word)))
                                && !Numbers.isAmount(words.get(word)));
        return amongWords ? found : new int[0];
    }

    /** As NA does among EU and APAC, or the codes of countries. Over three quarters of the cells must look like codes. */
    public static boolean standsAmongCodes(Column column, int word) {
        IntPredicate code = other -> CODE.matcher(column.words().get(other)).matches();
        return column.words().get(word).equals("NA")
                && IntStream.range(0, column.words().size())
                                .filter(other -> !column.isMissing(other))
                                .mapToLong(other -> (code.test(other) ? 1L : -3L) * column.count(other))
                                .sum()
                        > 0;
    }

    /** Whether this word of the column stands for no value. */
    public boolean isMissing(int word) {
        return missingWords.get(word);
    }

    private Written written(int word, char mark) {
        String text = column.words().get(word);
        double number = exact || EXPONENT_CODE.matcher(text).matches() ? Double.NaN : LevelIndex.numberOf(text, mark);
        if (isMissing(word) || (!Double.isNaN(number) && column.missing().includes(number))) {
            return Written.BLANK;
        }
        return new Written(
                Double.isNaN(number) ? text : Numbers.format(number, Numbers.trailingZeros(text, mark)), number);
    }

    /** Of so many rows, which the function gives. */
    private Map<Written, Double> count(int size, IntUnaryOperator rows) {
        return Parallel.reduce(
                size,
                Math.max(MIN_ROWS_PER_TASK, ROWS_PER_WORD * ofWord.length),
                (from, to) -> count(IntStream.range(from, to).map(rows)),
                (counts, more) -> {
                    more.forEach((each, count) -> counts.merge(each, count, Double::sum));
                    return counts;
                });
    }

    private Map<Written, Double> count(IntStream rows) {
        record Cell(double number, int zeros) {}
        double[] wordCounts = new double[ofWord.length];
        Map<Cell, double[]> numberCounts = new HashMap<>();
        Map<Written, Double> counts = new HashMap<>();
        rows.forEach(row -> {
            int word = column.word(row);
            if (word != Column.NO_WORD) {
                wordCounts[word]++;
            } else if (Double.isNaN(column.number(row))) {
                counts.merge(new Written(column.text(row), Double.NaN), 1.0, Double::sum);
            } else {
                Cell cell = new Cell(column.number(row), column.trailingZeros(row));
                numberCounts.computeIfAbsent(cell, unseen -> new double[1])[0]++;
            }
        });
        numberCounts.forEach((cell, count) -> counts.merge(
                new Written(Numbers.format(cell.number(), cell.zeros()), cell.number()), count[0], Double::sum));
        for (int word = 0; word < ofWord.length; word++) {
            if (wordCounts[word] > 0) {
                counts.merge(ofWord[word], wordCounts[word], Double::sum);
            }
        }
        return counts;
    }

    /** The spellings that pass the test, gathered by key. Within a group they are in the order of their text. */
    private static List<Map<Written, Double>> groups(
            Map<Written, Double> counts, Predicate<Written> test, Function<Written, Object> key) {
        Map<Object, Map<Written, Double>> groups = new HashMap<>();
        counts.forEach((each, count) -> {
            if (test.test(each)) {
                groups.computeIfAbsent(key.apply(each), unseen -> new TreeMap<>(Comparator.comparing(Written::text)))
                        .put(each, count);
            }
        });
        return List.copyOf(groups.values());
    }

    /**
     * Case is only spelling in a word that is in lower, upper or title case, and in a rare slip. It carries meaning in short
     * codes such as Aa and aa, in mixed case, and where nothing else tells the column's labels apart.
     */
    private boolean caseMatters(Map<Written, Double> group, boolean alone) {
        if (group.size() == 1) {
            return false;
        }
        double total = group.values().stream().mapToDouble(Double::doubleValue).sum();
        List<String> usual = group.entrySet().stream()
                .filter(entry -> exact || alone || entry.getValue() >= SLIP_SHARE * total)
                .map(entry -> Texts.key(entry.getKey().text(), true))
                .distinct()
                .toList();
        return usual.size() > 1 && (exact || alone || usual.stream().anyMatch(Levels::isCode));
    }

    private static boolean isCode(String label) {
        boolean isShort = label.length() <= 2 && Double.isNaN(CellParser.truth(label));
        return isShort
                || (label.length() <= 8
                        && label.matches("(.*\\p{Ll}\\p{Lu}.*|\\p{Lu}{2,}\\p{Ll}+)")
                        && !label.startsWith("Mc"));
    }

    /** What spellings of one level have in common. */
    private String key(Written each) {
        if (Double.isNaN(each.number())) {
            return exact ? each.text() : Texts.key(each.text(), matchCase);
        }
        return matchZeros && !each.isWhole() ? each.text() : Numbers.format(each.number());
    }

    /** A full stop at the end of a label makes another one, but is worth a warning. */
    private static String lookalikeKey(Written each) {
        String key = Texts.key(each.text());
        return key.endsWith(".") ? key.substring(0, key.length() - 1) : key;
    }

    /** Gives an example of spellings that are merged, and one of lookalikes that are not. */
    private void warnOfLookalikes(List<Map<Written, Double>> groups, boolean apartAsAsked) {
        Map<Boolean, String> examples = new TreeMap<>();
        for (Map<Written, Double> group : groups) {
            List<Written> spellings = List.copyOf(group.keySet());
            for (int i = 1; i < spellings.size(); i++) {
                examples.merge(
                        key(spellings.get(i - 1)).equals(key(spellings.get(i))),
                        Names.quote(spellings.get(i - 1).text()) + " and "
                                + Names.quote(spellings.get(i).text()),
                        (one, other) -> one.compareTo(other) < 0 ? one : other);
            }
        }
        String start = "in " + Names.quote(column.name()) + ", ";
        String merged = examples.get(true);
        if (merged != null) {
            Warning warning = new Warning(start + merged + " are one level");
            boolean byCase = !matchCase
                    && Double.isNaN(groups.get(0).keySet().iterator().next().number());
            warnings.add(byCase ? warning.withHint("match-case", "keeps letter cases apart") : warning);
        }
        if (examples.containsKey(false) && !apartAsAsked) {
            warnings.add(new Warning(start + examples.get(false) + " are different levels"));
        }
    }

    /** Whether a cell in another letter case is another level. */
    public boolean matchCase() {
        return matchCase;
    }

    /** What the user should hear of merged and lookalike spellings. */
    public List<Warning> warnings() {
        return warnings;
    }

    /** The labels of these rows, numbers first and rising, then words in order.  */
    public List<Level> in(int[] rows) {
        record Sorted(double number, String key, Level level) {}
        List<Sorted> levels = new ArrayList<>();
        for (Map<Written, Double> group : groups(count(rows.length, i -> rows[i]), each -> true, this::key)) {
            Written usual = Collections.max(group.entrySet(), Map.Entry.comparingByValue())
                    .getKey();
            String label =
                    usual.isWhole() ? Numbers.format(usual.number()) : exact ? usual.text() : Texts.tidy(usual.text());
            String key = Texts.key(label, matchCase);
            double count =
                    group.values().stream().mapToDouble(Double::doubleValue).sum();
            levels.add(new Sorted(
                    Texts.hasDigit(key) ? Numbers.parse(key, '.') : Double.NaN, key, new Level(label, count)));
        }
        return levels.stream()
                .sorted(Comparator.comparingDouble(Sorted::number)
                        .thenComparing(Sorted::key)
                        .thenComparing(each -> each.level().label()))
                .map(Sorted::level)
                .toList();
    }
}
