package org.cascade4j.tabular.internal.text;

import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collections;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cascade4j.internal.model.schema.CellFormat;
import org.cascade4j.tabular.source.DateOrder;
import org.jspecify.annotations.Nullable;

/** Dates as tables spell them, read as days since 1970. A date with no zone is in that of its column's format. */
public final class Dates {
    private static final double SECONDS_PER_DAY = 86_400;
    private static final int LONGEST = 60;
    private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\\.?,? )?";
    private static final String TIME =
            "(?:(?:t|,? )(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d(?:[.,]\\d+)?))?"
                    + " ?(?<half>[ap]m)? ?(?<utc>z|utc|gmt)?(?:(?<zone>[-+]\\d\\d(?::?\\d\\d)?)(?:\\[[^]]+])?)?)?";
    private static final String YEAR = "(?<year>\\d{4}|\\d\\d)";

    /** Every spelling starts so, which spares most words the other patterns. */
    private static final Pattern START = Pattern.compile("\\d{1,4}\\D|q\\d|[adfjmnostw][a-z]{2}");

    /** ISO 8601's basic format, as in 20240131T143000Z. */
    private static final Pattern COMPACT = Pattern.compile("^(\\d{4})(\\d\\d)(\\d\\d)t(\\d\\d)(\\d\\d)(\\d\\d)");

    /** A week as pandas writes it, which stands for its first day. */
    private static final Pattern SPAN = Pattern.compile("\\d{4}-\\d\\d-\\d\\d/\\d{4}-\\d\\d-\\d\\d");

    private static final int SPAN_LENGTH = "2024-01-01/2024-01-07".length();

    /** As written, the day comes first; a month-first order swaps them. */
    private static final Pattern EITHER = Pattern.compile("(?<day>\\d\\d?)([-/])(?<month>\\d\\d?)\\2" + YEAR + TIME);

    private static final List<Pattern> FIXED = Stream.of(
                    "(?<year>\\d{4})([-/.])(?<month>\\d\\d?|[a-z]{3,9})\\2(?<day>\\d\\d?)",
                    "(?<day>\\d\\d?)\\. ?(?<month>\\d\\d?)\\. ?(?=\\d{4}|(?<=\\d\\d\\.\\d\\d\\.))" + YEAR,
                    "(?<day>\\d\\d?)(?:\\.|st|nd|rd|th)?[-/ ]?(?<month>[a-z]{3,9})\\.?,?[-/ ]?" + YEAR,
                    "(?<month>[a-z]{3,9})\\.?[- ](?<day>\\d\\d?)(?:st|nd|rd|th)?,?[- ]" + YEAR,
                    "(?<year>\\d{4})年(?<month>\\d\\d?)月(?<day>\\d\\d?)日")
            .map(date -> Pattern.compile(WEEKDAY + date + TIME))
            .toList();

    /** Months, quarters and ISO weeks, which stand for their first day. */
    private static final List<Pattern> PERIODS = Stream.of(
                    "(?<year>(?:1[6-9]|2[01])\\d\\d)(?:[-/]|[- ]?(?=q)|m(?=\\d))(?<month>\\d\\d?|q[1-4]|[a-z]{3,9})",
                    "(?<year>\\d{4})-?(?<month>w\\d\\d)",
                    "(?<month>\\d\\d?(?=/)|\\d\\d|q[1-4]|[a-z]{3,9})[-/ ](?<year>(?:1[6-9]|2[01])\\d\\d)",
                    "(?<month>[a-z]{3})-(?<year>\\d\\d)")
            .map(Pattern::compile)
            .toList();

    private Dates() {}

    /** NaN for text that is no date, or that needs an order and has none. */
    public static double parse(String text, CellFormat spelling) {
        if (!Texts.hasDigit(text) || text.length() > LONGEST) {
            return Double.NaN;
        }
        double declared = parsePattern(text, spelling);
        if (!Double.isNaN(declared)) {
            return declared;
        }
        Matcher parts = match(text);
        if (parts == null) {
            return Double.NaN;
        } else if (!parts.pattern().equals(EITHER)) {
            return days(parts, false, spelling);
        } else if (spelling.dateOrder() != null) {
            return days(parts, spelling.dateOrder() == DateOrder.MDY, spelling);
        }
        double dayFirst = days(parts, false, spelling);
        double monthFirst = days(parts, true, spelling);
        return Double.isNaN(dayFirst)
                ? monthFirst
                : Double.isNaN(monthFirst) || monthFirst == dayFirst ? dayFirst : Double.NaN;
    }

    private static @Nullable Matcher match(String text) {
        String key = Texts.key(text);
        key = key.length() > 12 && key.charAt(8) == 't' ? COMPACT.matcher(key).replaceFirst("$1-$2-$3t$4:$5:$6") : key;
        key = key.length() == SPAN_LENGTH && SPAN.matcher(key).matches() ? key.substring(0, key.indexOf('/')) : key;
        if (!START.matcher(key).lookingAt()) {
            return null;
        }
        Matcher parts = EITHER.matcher(key);
        if (parts.matches()) {
            return parts;
        }
        for (List<Pattern> patterns : List.of(FIXED, PERIODS)) {
            for (Pattern pattern : patterns) {
                if (parts.usePattern(pattern).matches()) {
                    return parts;
                }
            }
        }
        return null;
    }

    /** NaN unless the spelling has a pattern that all of the text follows. */
    private static double parsePattern(String text, CellFormat spelling) {
        if (spelling.datePattern() == null) {
            return Double.NaN;
        }
        SimpleDateFormat format = new SimpleDateFormat(spelling.datePattern(), Locale.ENGLISH);
        format.setCalendar(GregorianCalendar.from(
                LocalDate.of(spelling.centuryStart(), 1, 1).atStartOfDay(zoneOf(spelling))));
        format.set2DigitYearStart(format.getCalendar().getTime());
        format.setLenient(false);
        ParsePosition end = new ParsePosition(0);
        java.util.Date date = format.parse(text, end);
        // Under yyyy, "24" would be the year 24.
        return date == null
                        || end.getIndex() < text.length()
                        || format.getCalendar().get(Calendar.YEAR) < 100
                ? Double.NaN
                : days(date.toInstant());
    }

    /** Whether the text is a date in either order. */
    public static boolean isDate(String text) {
        return !Double.isNaN(parse(text, CellFormat.UNKNOWN.withDateOrder(DateOrder.DMY))) || orderOf(text) != null;
    }

    /** Whether the text is spelled as a month, a quarter or a week, such as 2022-09. */
    public static boolean isPeriod(String text) {
        Matcher parts = match(text);
        return parts != null && PERIODS.contains(parts.pattern());
    }

    /** Whether this date's year has two digits, which leaves its century to a rule. */
    public static boolean hasTwoDigitYear(String text, CellFormat spelling) {
        return parse(text, spelling) < parse(text, spelling.withCenturyStart(spelling.centuryStart() + 400));
    }

    /**
     * The first of the hundred years that keep these dates together: they start in the middle of the longest run of years
     * that no date has. Four-digit years say which century that is; without any, the last is from 1940 to 2039.
     */
    public static int centuryStart(List<String> texts, CellFormat spelling) {
        TreeSet<Integer> endings = new TreeSet<>();
        List<Integer> fullYears = new ArrayList<>();
        for (String text : texts) {
            double days = parse(text, spelling);
            if (!Double.isNaN(days)) {
                int year = LocalDate.ofEpochDay((long) Math.floor(days)).getYear();
                endings.add(Math.floorMod(year, 100));
                if (!hasTwoDigitYear(text, spelling)) {
                    fullYears.add(year);
                }
            }
        }
        if (endings.isEmpty()) {
            return spelling.centuryStart();
        }
        // Where the years leave no gap, they end in 2029.
        int start = 30;
        int longest = 1;
        int last = 29;
        for (int ending : endings) {
            int gap = Objects.requireNonNullElse(endings.higher(ending), endings.first() + 100) - ending;
            if (gap > longest) {
                longest = gap;
                start = ending + (gap + 1) / 2;
                last = ending;
            }
        }
        Collections.sort(fullYears);
        int earliest =
                (fullYears.isEmpty() ? 1940 + Math.floorMod(last - 40, 100) : fullYears.get(fullYears.size() / 2)) - 99;
        return earliest + Math.floorMod(start - earliest, 100);
    }

    /** The order that the text can only be a date in, if there is one. */
    public static @Nullable DateOrder orderOf(String text) {
        if (text.isEmpty() || !Character.isDigit(text.charAt(0)) || text.length() > LONGEST) {
            return null;
        }
        Matcher parts = EITHER.matcher(Texts.key(text));
        if (!parts.matches()) {
            return null;
        }
        boolean dayFirst = !Double.isNaN(days(parts, false, CellFormat.UNKNOWN));
        return dayFirst == !Double.isNaN(days(parts, true, CellFormat.UNKNOWN))
                ? null
                : dayFirst ? DateOrder.DMY : DateOrder.MDY;
    }

    /** The order of a pattern's day and month, unless it starts with the year. */
    public static @Nullable DateOrder orderOfPattern(String pattern) {
        return pattern.matches("d+\\W+M+\\W+y.*")
                ? DateOrder.DMY
                : pattern.matches("M+\\W+d+\\W+y.*") ? DateOrder.MDY : null;
    }

    /** Reads a number such as 20240131. */
    public static double ofDigits(double number) {
        if (number < 1e7 || number >= 1e8 || number != Math.rint(number)) {
            return Double.NaN;
        }
        int digits = (int) number;
        try {
            return (double) LocalDate.of(digits / 10_000, digits / 100 % 100, digits % 100)
                    .toEpochDay();
        } catch (DateTimeException noSuchDate) {
            return Double.NaN;
        }
    }

    /** The same number, to the last bit, as the instant's ISO text gives. */
    public static double days(Instant time) {
        long seconds = time.getEpochSecond();
        return (double) Math.floorDiv(seconds, 86_400)
                + (Math.floorMod(seconds, 86_400) + time.getNano() / 1e9) / SECONDS_PER_DAY;
    }

    /** The instant of these days, to the microsecond, which is as fine as a double holds them. */
    public static Instant instant(double days) {
        double whole = Math.floor(days);
        return Instant.ofEpochSecond(((long) whole) * 86_400)
                .plusNanos(1000 * Math.round((days - whole) * SECONDS_PER_DAY * 1e6));
    }

    /** The days of the instant at which clocks in the format's zone show these days. */
    public static double inZone(double clockDays, CellFormat spelling) {
        return spelling.zone() == null || Double.isNaN(clockDays)
                ? clockDays
                : days(LocalDateTime.ofInstant(instant(clockDays), ZoneOffset.UTC), zoneOf(spelling));
    }

    private static ZoneId zoneOf(CellFormat spelling) {
        return Objects.requireNonNullElse(spelling.zone(), ZoneOffset.UTC);
    }

    private static double days(LocalDateTime clock, ZoneId zone) {
        return days(clock.atZone(zone).toInstant());
    }

    /** The offset from UTC that a date's text gives, if any. The text must be a date. */
    public static @Nullable ZoneOffset offsetOf(String text) {
        Matcher parts = match(text);
        return parts == null || PERIODS.contains(parts.pattern()) ? null : offsetOf(parts);
    }

    private static @Nullable ZoneOffset offsetOf(Matcher parts) {
        return parts.group("zone") != null
                ? ZoneOffset.of(parts.group("zone"))
                : parts.group("utc") != null ? ZoneOffset.UTC : null;
    }

    /** ISO text to the millisecond, with no time at midnight. */
    public static String format(double days) {
        String text =
                Instant.ofEpochMilli(Math.round(days * SECONDS_PER_DAY * 1000)).toString();
        return text.replace("T00:00:00Z", "").replace("Z", "");
    }

    private static double days(Matcher parts, boolean swapped, CellFormat spelling) {
        int centuryStart = spelling.centuryStart();
        ZoneId zone = zoneOf(spelling);
        int year = Integer.parseInt(parts.group("year"));
        if (parts.group("year").length() == 2) {
            year = centuryStart + Math.floorMod(year - centuryStart, 100);
        }
        String written = parts.group(swapped ? "day" : "month");
        try {
            if (written.charAt(0) == 'w' && Texts.hasDigit(written)) {
                String monday = year + "-" + written.toUpperCase(Locale.ROOT) + "-1";
                return days(
                        LocalDate.parse(monday, DateTimeFormatter.ISO_WEEK_DATE).atStartOfDay(), zone);
            }
            int month = month(written);
            if (PERIODS.contains(parts.pattern())) {
                return days(LocalDate.of(year, month, 1).atStartOfDay(), zone);
            }
            int day = Integer.parseInt(parts.group(swapped ? "month" : "day"));
            return days(
                    LocalDate.of(year, month, day).atStartOfDay().plusNanos(nanosOfDay(parts)),
                    Objects.requireNonNullElse(offsetOf(parts), zone));
        } catch (DateTimeException noSuchDate) {
            return Double.NaN;
        }
    }

    /** From 1, or 0 for no month. A quarter gives its first. */
    private static int month(String text) {
        if (Character.isDigit(text.charAt(0))) {
            return Integer.parseInt(text);
        } else if (Character.isDigit(text.charAt(1))) {
            return 3 * (text.charAt(1) - '0') - 2;
        }
        return Arrays.stream(Month.values())
                .filter(month -> month.name().toLowerCase(Locale.ROOT).startsWith(text))
                .mapToInt(Month::getValue)
                .findFirst()
                .orElse(0);
    }

    private static long nanosOfDay(Matcher parts) {
        if (parts.group("hour") == null) {
            return 0;
        }
        int hour = Integer.parseInt(parts.group("hour"));
        if (parts.group("half") != null) {
            hour = hour % 12 + (parts.group("half").equals("pm") ? 12 : 0);
        }
        double seconds =
                Double.parseDouble(Objects.toString(parts.group("second"), "0").replace(',', '.'));
        return LocalTime.of(hour, Integer.parseInt(parts.group("minute"))).toNanoOfDay() + Math.round(seconds * 1e9);
    }
}
