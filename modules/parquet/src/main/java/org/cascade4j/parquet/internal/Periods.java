package org.cascade4j.parquet.internal;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.parquet.format.Type;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.source.ColumnKind;

/** The periods of pandas, which are stored as their numbers from 1970, read as their text in a CSV file would be. */
final class Periods {
    private static final Pattern FREQUENCY = Pattern.compile("\\d*([A-Za-z]+)(?:-([A-Z]{3}))?");
    private static final LocalDate EPOCH = LocalDate.EPOCH;

    private Periods() {}

    /** A year is a number, and any other period is the date and time of its start. */
    static ValueType type(String frequency) {
        Matcher parts = FREQUENCY.matcher(frequency);
        String base = parts.matches() ? parts.group(1) : "";
        return switch (base) {
            case "Y", "A" -> ValueType.ofIntegers(Type.INT64, ColumnKind.NUMBER, years -> 1970 + years);
            case "Q" -> dates(quarters -> EPOCH.plusMonths(3 * quarters));
            case "M" -> dates(EPOCH::plusMonths);
            case "W" -> weeks(Objects.toString(parts.group(2), "SUN"));
            case "D" -> dates(EPOCH::plusDays);
            // 1970 began on a Thursday, three weekdays after a Monday.
            case "B" ->
                dates(weekdays ->
                        EPOCH.plusDays(Math.floorDiv(weekdays + 3, 5) * 7 + Math.floorMod(weekdays + 3, 5) - 3));
            case "h", "H" -> times(ChronoUnit.HOURS);
            case "min", "T" -> times(ChronoUnit.MINUTES);
            case "s", "S" -> times(ChronoUnit.SECONDS);
            case "ms", "L" -> times(ChronoUnit.MILLIS);
            case "us", "U" -> times(ChronoUnit.MICROS);
            case "ns", "N" -> times(ChronoUnit.NANOS);
            default ->
                throw new InvalidInputException("periods of the frequency " + Names.quote(frequency)
                        + " are not read; write them with to_timestamp()");
        };
    }

    /** Week 1 of those that end on Sundays starts on 29 December 1969. */
    private static ValueType weeks(String lastDay) {
        int afterSunday = Arrays.stream(DayOfWeek.values())
                        .filter(day -> day.name().startsWith(lastDay))
                        .findFirst()
                        .orElseThrow()
                        .getValue()
                % 7;
        return dates(weeks -> EPOCH.plusDays(7 * (weeks - 1) - 3 + afterSunday));
    }

    private static ValueType times(ChronoUnit unit) {
        return dates(count -> EPOCH.atStartOfDay().plus(count, unit));
    }

    private static ValueType dates(LongFunction<Object> start) {
        return ValueType.ofIntegers(Type.INT64, ColumnKind.DATE, start);
    }
}
