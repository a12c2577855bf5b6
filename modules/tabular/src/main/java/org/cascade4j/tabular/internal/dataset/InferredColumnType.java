package org.cascade4j.tabular.internal.dataset;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.cascade4j.tabular.internal.read.ColumnKind;
import org.cascade4j.tabular.internal.schema.Values;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.text.Dates;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.internal.text.Texts;
import org.jspecify.annotations.Nullable;

/**
 * What a column's cells stand for, judged by their spelling.
 *
 * @param unit what stands beside its numbers; often empty
 * @param mixed whether it is a category only because too many of its cells are not numbers
 */
record InferredColumnType(ColumnKind kind, String unit, boolean mixed) {
    /** Up to this share of words among numbers or dates are mistakes, to be reported rather than to change the kind. */
    private static final double STRAY_SHARE = 0.1;

    /** A word that recurs among this few numbers is one more level, as in 1, 2, 3+. */
    private static final int FEW_NUMBERS = 10;

    static InferredColumnType of(Column column, @Nullable ColumnKind given) {
        long numbers = column.numberCount();
        long dates = 0;
        long booleans = 0;
        long all = numbers;
        int otherWords = 0;
        Map<String, Long> units = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (int index = 0; index < column.words().size(); index++) {
            String word = column.words().get(index);
            long count = column.count(index);
            Numbers.Measure measure = Numbers.measure(word);
            all += count;
            if (Numbers.isNumber(word)) {
                numbers += count;
            } else if (Dates.isDate(word)) {
                dates += count;
            } else {
                otherWords++;
                booleans += Values.isBoolean(word) ? count : 0;
                if (!measure.unit().isEmpty() && Numbers.isNumber(measure.number())) {
                    units.merge(measure.unit(), count, Long::sum);
                }
            }
        }
        Map.Entry<String, Long> unit = units.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .filter(usual -> usual.getValue() > column.numberCount())
                .orElse(Map.entry("", 0L));
        if (given != null) {
            return new InferredColumnType(given, given == ColumnKind.NUMBER ? unit.getKey() : "", false);
        } else if (dates > 0 && areStray(all - dates, all)) {
            return new InferredColumnType(ColumnKind.DATE, "", false);
        } else if (booleans > 0 && booleans == all && isTwoValued(column)) {
            return new InferredColumnType(ColumnKind.BOOLEAN, "", false);
        } else if (units.size() <= 2
                && unit.getValue() > 0
                && areStray(all - numbers - unit.getValue(), all)
                && distinctNumbers(column) + otherWords > FEW_NUMBERS) {
            return new InferredColumnType(ColumnKind.NUMBER, unit.getKey(), false);
        }
        long words = all - numbers;
        boolean fewNumbers = words > 0 && distinctNumbers(column) <= FEW_NUMBERS;
        boolean recurring = words > 2 && words > all / 50;
        boolean numeric = fewNumbers
                ? !recurring && areStray(words, all)
                : areStray(words, all) || (otherWords <= 2 && words < numbers);
        return new InferredColumnType(
                numeric ? ColumnKind.NUMBER : ColumnKind.CATEGORY, "", !numeric && numbers >= words);
    }

    private static boolean areStray(long strays, long all) {
        return strays <= STRAY_SHARE * all || (strays == 1 && all > 2);
    }

    /** Letters such as t, n and y may be levels of their own, unless they make one of the usual pairs. */
    private static boolean isTwoValued(Column column) {
        Set<String> keys = column.words().stream().map(Texts::key).collect(Collectors.toSet());
        return keys.stream().allMatch(key -> key.length() > 1)
                || keys.equals(Set.of("t", "f"))
                || keys.equals(Set.of("y", "n"));
    }

    /** Counts no further than one past {@link #FEW_NUMBERS}. */
    private static long distinctNumbers(Column column) {
        return DoubleStream.concat(
                        IntStream.range(0, column.size()).mapToDouble(column::number),
                        column.words().stream()
                                .mapToDouble(word -> Numbers.parse(word, Numbers.markOf(word) == ',' ? ',' : '.')))
                .filter(number -> !Double.isNaN(number))
                .distinct()
                .limit(FEW_NUMBERS + 1)
                .count();
    }
}
