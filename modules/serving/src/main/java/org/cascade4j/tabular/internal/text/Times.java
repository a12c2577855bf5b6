package org.cascade4j.tabular.internal.text;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Times of day and durations as tables spell them, read as seconds. */
public final class Times {
    private static final String DECIMAL = "\\d{1,9}(?:[.,]\\d+)?";

    /** 14:30, 3pm, 2:30:15 pm, 36:10:00, and with days before them as pandas, Python and PostgreSQL write. An offset after the seconds is passed over. */
    private static final Pattern CLOCK = Pattern.compile(
            "(?:(?<days>-?\\d{1,9}) days?,? \\+?|(?<minus>-))?"
                    + "(?<hours>\\d{1,4})(?::(?<minutes>[0-5]\\d)|(?= ?[ap]\\.?m))(?::(?<seconds>[0-5]\\d(?:[.,]\\d+)?))?"
                    + "(?: ?(?<half>[ap])\\.?m\\.?)?(?:z| utc|\\+00(?::00)?|(?<=:\\d\\d:\\d\\d|[.,]\\d{1,9})[-+][01]\\d(?::\\d\\d)?)?");

    /** 1:23.45, whose fraction shows that it ends in seconds. */
    private static final Pattern STOPWATCH = Pattern.compile("(\\d{1,4}):([0-5]\\d[.,]\\d+)");

    /** 1h 30m, 2 days 3 hours, and ISO 8601's PT1H30M. In the latter, months are not read. */
    private static final Pattern UNITS = Pattern.compile("(?:p(?=\\d+d|t))?(?:(" + DECIMAL + ") ?d(?:ays?)?,? ?)?t?"
            + "(?:(" + DECIMAL + ") ?h(?:rs?|ours?)?,? ?)?"
            + "(?:(" + DECIMAL + ") ?m(?:ins?|inutes?)?,? ?)?"
            + "(?:(" + DECIMAL + ") ?s(?:ecs?|econds?)?)?");

    private static final int[] SECONDS_PER_UNIT = {86_400, 3600, 60, 1};

    private Times() {}

    /** NaN for text that is no time. Two numbers around a colon are hours and minutes. */
    public static double parse(String text) {
        if (!Texts.hasDigit(text) || !(Character.isDigit(text.charAt(0)) || "-pP".indexOf(text.charAt(0)) >= 0)) {
            return Double.NaN;
        }
        String key = Texts.key(text);
        Matcher parts = CLOCK.matcher(key);
        if (parts.matches()) {
            double hours = number(parts.group("hours"));
            if (parts.group("half") != null) {
                hours = hours > 12
                        ? Double.NaN
                        : hours % 12 + (parts.group("half").equals("p") ? 12 : 0);
            }
            double seconds = 3600 * hours + 60 * number(parts.group("minutes")) + number(parts.group("seconds"));
            return 86_400 * number(parts.group("days")) + (parts.group("minus") == null ? seconds : -seconds);
        } else if (parts.usePattern(STOPWATCH).matches()) {
            return 60 * number(parts.group(1)) + number(parts.group(2));
        } else if (!parts.usePattern(UNITS).matches()) {
            return Double.NaN;
        }
        double seconds = 0;
        for (int unit = 0; unit < SECONDS_PER_UNIT.length; unit++) {
            seconds += SECONDS_PER_UNIT[unit] * number(parts.group(unit + 1));
        }
        return seconds;
    }

    private static double number(@Nullable String digits) {
        return digits == null ? 0 : Double.parseDouble(digits.replace(',', '.'));
    }

    public static boolean isTime(String text) {
        return !Double.isNaN(parse(text));
    }

    /** Hours, minutes and seconds, to the millisecond. */
    public static String format(double seconds) {
        long millis = Math.round(Math.abs(seconds) * 1000);
        return String.format(
                        Locale.ROOT,
                        "%s%02d:%02d:%02d.%03d",
                        seconds < 0 ? "-" : "",
                        millis / 3_600_000,
                        millis / 60_000 % 60,
                        millis / 1000 % 60,
                        millis % 1000)
                .replace(".000", "");
    }
}
