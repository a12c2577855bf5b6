package org.cascade4j.tabular.internal.plan;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.text.CellParser;
import org.cascade4j.tabular.internal.text.Dates;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.internal.text.Texts;
import org.cascade4j.tabular.internal.text.Times;
import org.cascade4j.tabular.source.ColumnKind;
import org.jspecify.annotations.Nullable;

/** How many of a column's cells are spelled as numbers, dates, times and booleans. Missing cells are not counted. */
final class CellCounts {
    private static final Pattern ZERO_PADDED = Pattern.compile("0\\d+");

    private static final Pattern WHOLE = Pattern.compile("-?\\d+");
    private static final Pattern CLOCK = Pattern.compile("\\b\\d\\d?:[0-5]\\d\\b");
    private static final int LONGEST_DATE = 40;
    private static final int EXACT_DIGITS = 15;

    private final Column column;
    private final Map<String, Long> units = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map.Entry<String, Long> usualUnit;
    private final Set<String> booleanKeys = new HashSet<>();
    private long all;
    private long numbers;
    private long dates;
    private long periods;
    private long times;
    private long booleans;
    private long unread;
    private int otherWords;
    private int shortestPadded = Integer.MAX_VALUE;
    private boolean hasClockTime;
    private boolean hasStrayDigits;
    private @Nullable Boolean hasScale;

    CellCounts(Column column) {
        this.column = column;
        numbers = column.numberCount();
        dates = column.temporalKind() == ColumnKind.DATE ? column.temporalCount() : 0;
        times = column.temporalCount() - dates;
        hasClockTime = times > 0;
        all = numbers + dates + times;
        for (int index = 0; index < column.words().size(); index++) {
            if (!column.missing().includes(column.words().get(index))) {
                add(column.words().get(index), column.count(index));
            }
        }
        usualUnit = units.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .filter(usual -> usual.getValue() > column.numberCount())
                .orElse(Map.entry("", 0L));
    }

    /** Whether its open ends, such as 5+, are those of a scale. In 3+, 7+, 12+ they are the labels themselves. */
    private boolean openEndsAreNumbers() {
        if (hasScale == null) {
            hasScale = hasMoreNumbersThanOpenEnds();
        }
        return hasScale;
    }

    private boolean hasMoreNumbersThanOpenEnds() {
        Map<Boolean, List<String>> byOpen = column.words().stream()
                .filter(Numbers::isAmount)
                .collect(Collectors.partitioningBy(word -> Numbers.measure(word).side() != 0));
        int open = byOpen.getOrDefault(true, List.of()).size();
        return byOpen.getOrDefault(false, List.of()).size()
                        + plainNumbers().distinct().limit(open).count()
                >= open;
    }

    private void add(String word, long count) {
        all += count;
        Numbers.Measure measure = Numbers.measure(word);
        boolean amount = Numbers.isNumber(measure.number()) && (measure.side() == 0 || openEndsAreNumbers());
        if (amount
                && (measure.unit().isEmpty()
                        || (measure.unit().equals("%") && column.spelling().fractions()))) {
            numbers += count;
            shortestPadded =
                    ZERO_PADDED.matcher(word).matches() ? Math.min(shortestPadded, word.length()) : shortestPadded;
        } else if (Dates.isDate(word) || !Double.isNaN(Dates.parse(word, column.spelling()))) {
            dates += count;
            periods += periods == dates - count && Dates.isPeriod(word) ? count : 0;
        } else {
            otherWords++;
            hasStrayDigits |= Texts.hasDigit(word);
            unread += amount
                            || (word.indexOf(':') > 0
                                    && word.length() <= LONGEST_DATE
                                    && CLOCK.matcher(word).find())
                    ? count
                    : 0;
            if (Times.isTime(word)) {
                times += count;
                hasClockTime |= !amount;
            } else if (!Double.isNaN(CellParser.truth(word))) {
                booleans += count;
                booleanKeys.add(Texts.key(word));
            }
            if (amount) {
                units.merge(measure.unit(), count, Long::sum);
            }
        }
    }

    long all() {
        return all;
    }

    /** Those without a unit. */
    long numbers() {
        return numbers;
    }

    long dates() {
        return dates;
    }

    long times() {
        return times;
    }

    /** Those that have a unit or a clock time in them, and are no dates. */
    long withUnitOrClock() {
        return unread;
    }

    /** Whether it has long codes, most of which would be the same number as another. */
    boolean hasCodesTooLongForNumbers() {
        List<String> codes = column.words().stream()
                .filter(word ->
                        word.length() > EXACT_DIGITS && WHOLE.matcher(word).matches())
                .toList();
        return codes.size() > 1
                && 2
                                * codes.stream()
                                        .mapToDouble(Double::parseDouble)
                                        .distinct()
                                        .count()
                        <= codes.size();
    }

    /** How many different words are neither numbers without a unit nor dates. */
    int otherWords() {
        return otherWords;
    }

    /** The most usual unit, if more cells have it than are bare numbers; otherwise empty. */
    String unit() {
        return usualUnit.getKey();
    }

    long withUnit() {
        return usualUnit.getValue();
    }

    int unitCount() {
        return units.size();
    }

    /** Whether all its dates are months or quarters. */
    boolean hasOnlyPeriods() {
        return periods == dates;
    }

    /** Such as 2019-20, which shows that 2009-10 is a season rather than a month. */
    boolean hasStrayDigits() {
        return hasStrayDigits;
    }

    /** Cells such as "5 min" that all have one unit are numbers in that unit instead. */
    boolean showsTimes() {
        return hasClockTime || (times > 0 && units.size() > 1 && otherWords > 10);
    }

    /** Letters such as t, n and y may be levels of their own, unless they make one of the usual pairs. */
    boolean areBooleans() {
        boolean paired = booleanKeys.stream().allMatch(key -> key.length() > 1)
                || booleanKeys.equals(Set.of("t", "f"))
                || booleanKeys.equals(Set.of("y", "n"));
        boolean withDigits = booleans + column.numberCount() == all
                && Set.of("true", "false").containsAll(booleanKeys);
        return booleans > 0
                && paired
                && (booleans == all || (withDigits && plainNumbers().allMatch(number -> number == 0 || number == 1)));
    }

    /** Whether some numbers start with 0, and the others are whole and no shorter, so that the zeros are padding. */
    boolean areZeroPadded() {
        double smallest = Math.pow(10, shortestPadded - 1.0);
        return shortestPadded < Integer.MAX_VALUE
                && plainNumbers().allMatch(number -> number >= smallest && number == Math.rint(number));
    }

    private DoubleStream plainNumbers() {
        return IntStream.range(0, column.numberCount() == 0 ? 0 : column.size())
                .mapToDouble(column::number)
                .filter(number -> !Double.isNaN(number));
    }

    /** Counts no further than this. */
    long distinctNumbers(int max) {
        return DoubleStream.concat(
                        plainNumbers(),
                        column.words().stream()
                                .map(word -> Numbers.measure(word))
                                .filter(measure -> measure.unit().isEmpty())
                                .map(Numbers.Measure::number)
                                .filter(Numbers::isNumber)
                                .mapToDouble(word -> Numbers.parse(word, Numbers.markOf(word) == ',' ? ',' : '.')))
                .distinct()
                .limit(max)
                .count();
    }
}
