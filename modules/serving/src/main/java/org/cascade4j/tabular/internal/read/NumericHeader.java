package org.cascade4j.tabular.internal.read;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.tabular.internal.text.Numbers;

/** Judges a first row that has numbers above numbers, which may still be names: years, wavelengths, or pandas' 0, 1, 2. */
final class NumericHeader {
    private static final int MIN_ROWS_BELOW = 5;

    private final List<String> first;
    private final List<List<String>> below;
    private final double[] numbers;
    private final boolean consecutiveYears;

    NumericHeader(List<String> first, List<List<String>> below) {
        this.first = first;
        this.below = below;
        numbers = numbersIn(first.stream());
        consecutiveYears = areYears() && numbers.length > 1 && Math.abs(numbers[1] - numbers[0]) == 1;
    }

    private static double[] numbersIn(Stream<String> cells) {
        return cells.filter(Numbers::isNumber)
                .mapToDouble(cell -> Numbers.parse(cell, Numbers.markOf(cell) == ',' ? ',' : '.'))
                .toArray();
    }

    boolean isHeader() {
        return isPandasDefault() || ((areYears() || areEvenlySpaced() || wordsAreNames()) && mostColumnsDiffer());
    }

    /** Whether it has some of the signs of a header, and too few to be taken for one. */
    boolean isDoubtful() {
        return !isHeader()
                && (consecutiveYears
                        || (areYears() && differingColumns() > 0)
                        || (areInOrder() && mostColumnsDiffer())
                        || (areInOrder()
                                && Arrays.stream(numbers).allMatch(number -> number == Math.rint(number))
                                && wordsAreNames()));
    }

    /** Whether it has words, and each stands above a few levels that it is none of. */
    private boolean wordsAreNames() {
        return numbers.length < first.size()
                && below.size() >= MIN_ROWS_BELOW
                && IntStream.range(0, first.size())
                        .allMatch(column -> Numbers.isNumber(first.get(column)) || differs(column));
    }

    boolean isPandasDefault() {
        List<String> digits = first.stream().filter(Numbers::isNumber).toList();
        return digits.size() > 2
                && IntStream.range(0, digits.size()).allMatch(i -> digits.get(i).equals(Integer.toString(i)))
                && below.stream().flatMap(List::stream).anyMatch(cell -> cell.contains("."));
    }

    private boolean areYears() {
        return areInOrder() && Arrays.stream(numbers).allMatch(NumericHeader::isYear);
    }

    private static boolean isYear(double number) {
        return number >= 1800 && number <= 2100 && number == Math.rint(number);
    }

    private boolean areEvenlySpaced() {
        return numbers.length > 2
                && areInOrder()
                && IntStream.range(2, numbers.length)
                        .allMatch(i -> numbers[i] - numbers[i - 1] == numbers[1] - numbers[0]);
    }

    /** Strictly rising, or strictly falling. */
    private boolean areInOrder() {
        return numbers.length > 0
                && (IntStream.range(1, numbers.length).allMatch(i -> numbers[i] > numbers[i - 1])
                        || IntStream.range(1, numbers.length).allMatch(i -> numbers[i] < numbers[i - 1]));
    }

    private boolean mostColumnsDiffer() {
        return 2 * differingColumns() > first.size();
    }

    private long differingColumns() {
        return below.size() < MIN_ROWS_BELOW
                ? 0
                : IntStream.range(0, first.size()).filter(this::differs).count();
    }

    /** A word that never recurs where others do, or a number unlike those below: in being whole, a year, or far outside their range. */
    private boolean differs(int column) {
        List<String> cells = below.stream().map(row -> row.get(column)).toList();
        double[] own = numbersIn(Stream.of(first.get(column)));
        double[] values = numbersIn(cells.stream());
        if (own.length == 0 || values.length == 0) {
            return !cells.contains(first.get(column))
                    && 4 * cells.stream().distinct().count() <= cells.size();
        }
        double min = Arrays.stream(values).min().orElseThrow();
        double max = Arrays.stream(values).max().orElseThrow();
        long fractions =
                Arrays.stream(values).filter(value -> value != Math.rint(value)).count();
        return (first.get(column).matches("\\d+") && fractions > 0.8 * values.length)
                || (consecutiveYears
                        && 2
                                        * Arrays.stream(values)
                                                .filter(NumericHeader::isYear)
                                                .count()
                                < values.length)
                || own[0] > 2 * max - min
                || own[0] < 2 * min - max;
    }
}
