package org.cascade4j.tabular.internal.text;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cascade4j.spi.text.Names;
import org.jspecify.annotations.Nullable;

/** Dates as tables spell them, read as days since 1970. A time with no zone is taken as UTC. */
public final class Dates {
    private static final String TIME =
            "(?:(?:t|,? )(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d(?:\\.\\d+)?))?"
                    + " ?(?<half>[ap]m)? ?(?:z|utc|gmt|(?<zone>[-+]\\d\\d(?::?\\d\\d)?))?)?";
    private static final String YEAR = "(?<year>\\d{4}|\\d\\d)";

    /** As written, the day comes first; a month-first order swaps them. */
    private static final Pattern EITHER = Pattern.compile("(?<day>\\d\\d?)([-/])(?<month>\\d\\d?)\\2" + YEAR + TIME);

    private static final List<Pattern> FIXED = Stream.of(
                    "(?<year>\\d{4})([-/.])(?<month>\\d\\d?)\\2(?<day>\\d\\d?)",
                    "(?<day>\\d\\d?)\\.(?<month>\\d\\d?)\\.(?=\\d{4}|(?<=\\d\\d\\.\\d\\d\\.))" + YEAR,
                    "(?<day>\\d\\d?)\\.?[- ](?<month>[a-z]{3,9})\\.?,?[- ]" + YEAR,
                    "(?<month>[a-z]{3,9})\\.? (?<day>\\d\\d?),? " + YEAR)
            .map(date -> Pattern.compile(date + TIME))
            .toList();

    private Dates() {}

    /** NaN for text that is no date, or that needs an order and has none. */
    public static double parse(String text, @Nullable DateOrder order) {
        String key = Texts.key(text);
        Matcher either = EITHER.matcher(key);
        if (either.matches()) {
            if (order != null) {
                return days(either, order == DateOrder.MDY);
            }
            double dayFirst = days(either, false);
            double monthFirst = days(either, true);
            return Double.isNaN(dayFirst)
                    ? monthFirst
                    : Double.isNaN(monthFirst) || monthFirst == dayFirst ? dayFirst : Double.NaN;
        }
        for (Pattern pattern : FIXED) {
            Matcher parts = pattern.matcher(key);
            if (parts.matches()) {
                return days(parts, false);
            }
        }
        return Double.NaN;
    }

    /** Whether the text is a date in either order. */
    public static boolean isDate(String text) {
        return !Double.isNaN(parse(text, DateOrder.DMY)) || !Double.isNaN(parse(text, DateOrder.MDY));
    }

    /** The order that the text can only be a date in, if there is one. */
    public static @Nullable DateOrder orderOf(String text) {
        Matcher parts = EITHER.matcher(text.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            return null;
        }
        boolean dayFirst = !Double.isNaN(days(parts, false));
        return dayFirst == !Double.isNaN(days(parts, true)) ? null : dayFirst ? DateOrder.DMY : DateOrder.MDY;
    }

    /** Reads a number such as 20240131. */
    public static double ofDigits(double number) {
        if (number < 1e7 || number >= 1e8 || number != Math.rint(number)) {
            return Double.NaN;
        }
        int digits = (int) number;
        return parse(digits / 10_000 + "-" + digits / 100 % 100 + "-" + digits % 100, null);
    }

    private static double days(Matcher parts, boolean swapped) {
        int year = Integer.parseInt(parts.group("year"));
        if (parts.group("year").length() == 2) {
            year += year < 69 ? 2000 : 1900;
        }
        int month = month(parts.group(swapped ? "day" : "month"));
        int day = Integer.parseInt(parts.group(swapped ? "month" : "day"));
        try {
            return (double) LocalDate.of(year, month, day).toEpochDay() + seconds(parts) / 86_400;
        } catch (DateTimeException noSuchDate) {
            return Double.NaN;
        }
    }

    private static int month(String text) {
        if (Character.isDigit(text.charAt(0))) {
            return Integer.parseInt(text);
        }
        return Arrays.stream(Month.values())
                .filter(month -> Names.of(month).startsWith(text))
                .mapToInt(Month::getValue)
                .findFirst()
                .orElse(0);
    }

    private static double seconds(Matcher parts) {
        if (parts.group("hour") == null) {
            return 0;
        }
        int hour = Integer.parseInt(parts.group("hour"));
        if (parts.group("half") != null) {
            hour = hour % 12 + (parts.group("half").equals("pm") ? 12 : 0);
        }
        return LocalTime.of(hour, Integer.parseInt(parts.group("minute"))).toSecondOfDay()
                + Double.parseDouble(Objects.toString(parts.group("second"), "0"))
                - ZoneOffset.of(Objects.toString(parts.group("zone"), "Z")).getTotalSeconds();
    }
}
