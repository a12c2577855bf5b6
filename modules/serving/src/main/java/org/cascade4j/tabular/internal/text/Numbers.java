package org.cascade4j.tabular.internal.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.cascade4j.tabular.source.DecimalMark;
import org.jspecify.annotations.Nullable;

/** Numbers as tables spell them. Every parser here returns NaN for text that is no number. */
public final class Numbers {
    /** The decimal mark of a column that has not shown one yet. */
    public static final char UNKNOWN = 0;

    /** A double holds every whole number of so many digits. */
    public static final int EXACT_DIGITS = 15;

    private static final double[] POWERS_OF_TEN =
            DoubleStream.iterate(1, power -> 10 * power).limit(EXACT_DIGITS + 1).toArray();
    private static final Pattern WITH_POINT = spelling("\\.", ", '’");
    private static final Pattern WITH_COMMA = spelling(",", ". '’");
    private static final Pattern WITH_UNIT = Pattern.compile(
            "([-+]?)((?:[A-Z]{0,2}\\p{Sc}|(?:USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD)(?= ))?) ?([-+]?[.,]?\\d(?:[\\d.,' ]*\\d)?) ?([\\p{Sc}\\p{L}%°][\\p{L}°/]{0,11}[23]?)?");

    /** Accountants' negatives: (12.5), $(12.5), (12.5)% and 12.5-. */
    private static final Pattern IN_PARENTHESES = Pattern.compile("(\\p{Sc}?) ?\\( ?([^-+()]+?) ?\\)( ?[\\p{Sc}%])?");

    private static final Pattern MINUS_AFTER = Pattern.compile("([^-+]*\\d)-");

    /** Accountants' zero: a dash beside a currency sign. */
    private static final Pattern DASH = Pattern.compile("(\\p{Sc}) *-+|-+ *(\\p{Sc})");

    /** An open end of a scale: &lt;1, ≥65 or 5+. */
    private static final Pattern OPEN_END = Pattern.compile("(?:(<=?|≤)|>=?|≥) ?(.+)|(.*\\d)\\+( .+)?");

    /**
     * A number's text without the unit or currency sign beside it, and that unit.
     *
     * @param side -1 if the value lies below the number, 1 if above, and 0 if it is the number
     */
    public record Measure(String number, String unit, int side) {
        Measure(String number, String unit) {
            this(number, unit, 0);
        }

        /** An open end lies half of its last digit's step past its number, so that it is not taken for that number. */
        double value(char mark) {
            double value = parse(number, mark);
            if (side == 0 || !Double.isFinite(value)) {
                return value;
            }
            int decimals =
                    Math.max(0, BigDecimal.valueOf(value).stripTrailingZeros().scale());
            return value + side * 0.5 / Math.pow(10, decimals);
        }
    }

    private Numbers() {}

    private static Pattern spelling(String mark, String separators) {
        String group = "[" + separators + "]";
        String grouped = "[1-9]\\d{0,2}(?:" + group + "\\d{2,3}){0,8}" + group + "\\d{3}";
        return Pattern.compile(
                "[-+]?(?:(?:\\d+|" + grouped + ")(?:" + mark + "\\d*)?|" + mark + "\\d+)(?:[eE][-+]?\\d+)?");
    }

    /**
     * Reads the usual spelling quickly. It declines numbers that are not finite, and
     * those whose spelling a label would lose, such as 007, 1E5 or a 20-digit code; {@link #parse} reads them.
     */
    public static double plain(char[] text, int from, int to, char mark) {
        if (from == to) {
            return Double.NaN;
        }
        int minus = minusSigns(text[from]);
        int start = from + minus + (text[from] == '+' ? 1 : 0);
        long digits = 0;
        int whole = start;
        for (; whole < to && isDigit(text[whole]); whole++) {
            digits = 10 * digits + (text[whole] - '0');
        }
        boolean marked = whole < to && mark != UNKNOWN && text[whole] == mark;
        int end = marked ? whole + 1 : whole;
        for (; end < to && isDigit(text[end]); end++) {
            digits = 10 * digits + (text[end] - '0');
        }
        if (end - start == (marked ? 1 : 0)
                || (whole - start > 1 && text[start] == '0')
                || (whole == to && whole - start > EXACT_DIGITS)
                || (end < to && !isExponent(text, end, to))
                || (!marked && end < to && Character.isDigit(text[end + 1]))) {
            return Double.NaN;
        }
        if (end == to && end - start <= EXACT_DIGITS) {
            return decimal(minus, digits, marked ? end - whole - 1 : 0);
        }
        double value = marked && mark != '.'
                ? JavaDoubleParser.parseDouble(new String(text, from, to - from).replace(mark, '.'))
                : JavaDoubleParser.parseDouble(text, from, to - from);
        return Double.isInfinite(value) ? Double.NaN : value;
    }

    /** Whether it is one of ASCII's. */
    public static boolean isDigit(char character) {
        return (char) (character - '0') < 10;
    }

    /** 1 for a minus sign, and otherwise 0. A sign is skipped and applied by arithmetic, since a branch on it would be mispredicted. */
    public static int minusSigns(char character) {
        return ((character ^ '-') - 1) >>> (Integer.SIZE - 1);
    }

    /** Of up to {@link #EXACT_DIGITS} digits. They and the power of ten are exact, so their quotient is correctly rounded. */
    public static double decimal(int minusSigns, long digits, int places) {
        long size = Double.doubleToRawLongBits(digits / POWERS_OF_TEN[places]);
        return Double.longBitsToDouble(size | (long) minusSigns << (Long.SIZE - 1));
    }

    /** How many zeros end the fraction of a number that {@link #plain} has read: 1 for 3.10. */
    public static int trailingZeros(char[] text, int from, int to, char mark) {
        int at = to;
        while (at > from && text[at - 1] == '0') {
            at--;
        }
        int zeros = to - at;
        if (zeros == 0) {
            return 0;
        }
        while (at > from && Character.isDigit(text[at - 1])) {
            at--;
        }
        return at > from && text[at - 1] == mark ? zeros : 0;
    }

    private static int skipDigits(char[] text, int from, int to) {
        int at = from;
        while (at < to && isDigit(text[at])) {
            at++;
        }
        return at;
    }

    private static boolean isExponent(char[] text, int from, int to) {
        int digits = from + 1 < to && (text[from + 1] == '-' || text[from + 1] == '+') ? from + 2 : from + 1;
        return (text[from] == 'e' || text[from] == 'E') && digits < to && skipDigits(text, digits, to) == to;
    }

    /** Reads any spelling. With the mark unknown, it reads those that have only one meaning. */
    public static double parse(String text, char mark) {
        if (!mayStartNumber(text)) {
            return Double.NaN;
        } else if (mark == UNKNOWN) {
            return isAmbiguous(text) ? Double.NaN : parse(text, markOf(text) == ',' ? ',' : '.');
        }
        String ascii = ascii(text);
        if (!(mark == '.' ? WITH_POINT : WITH_COMMA).matcher(ascii).matches()) {
            return Double.NaN;
        }
        return JavaDoubleParser.parseDouble(
                ascii.replaceAll("[^-+eE0-9" + mark + "]", "").replace(mark, '.'));
    }

    /** Whether the text is a number with either mark. */
    public static boolean isNumber(String text) {
        return matches(WITH_POINT, text) || matches(WITH_COMMA, text);
    }

    /** Whether the text is one number with a decimal point and another with a decimal comma, as 1,234 is. */
    public static boolean isAmbiguous(String text) {
        return matches(WITH_POINT, text) && matches(WITH_COMMA, text) && parse(text, '.') != parse(text, ',');
    }

    /** The decimal mark that the text can only be a number with, if there is one. */
    public static char markOf(String text) {
        if (text.indexOf('.') < 0 && text.indexOf(',') < 0 && text.chars().allMatch(character -> character < 0x80)) {
            return UNKNOWN;
        }
        boolean point = matches(WITH_POINT, text);
        return point == matches(WITH_COMMA, text) ? UNKNOWN : point ? '.' : ',';
    }

    private static boolean matches(Pattern spelling, String text) {
        return mayStartNumber(text) && spelling.matcher(ascii(text)).matches();
    }

    /** Spares most words the regular expressions. */
    private static boolean mayStartNumber(String text) {
        return Texts.hasDigit(text) && (text.charAt(0) < 'A' || text.charAt(0) > 'z');
    }

    /** Splits "12 kg" or "$5", and gives an accountant's negative its minus sign. Other text has no unit. */
    public static Measure measure(String text) {
        if (!Texts.hasDigit(text)) {
            Matcher dash = DASH.matcher(ascii(text));
            return dash.matches() ? new Measure("0", dash.group(dash.group(1) == null ? 2 : 1)) : new Measure(text, "");
        } else if ((text.charAt(0) >= 'a' && text.charAt(0) <= 'z') || isNumber(text)) {
            return new Measure(text, "");
        }
        String ascii = ascii(text);
        Matcher open = OPEN_END.matcher(ascii);
        int side = !open.matches() ? 0 : open.group(1) == null ? 1 : -1;
        String amount = side == 0
                ? ascii
                : open.group(2) != null ? open.group(2) : open.group(3) + Objects.toString(open.group(4), "");
        Matcher parts = WITH_UNIT.matcher(withLeadingMinus(amount));
        return parts.matches()
                ? new Measure(
                        parts.group(1) + parts.group(3), parts.group(2) + Objects.toString(parts.group(4), ""), side)
                : new Measure(text, "");
    }

    private static String withLeadingMinus(String text) {
        Matcher enclosed = IN_PARENTHESES.matcher(text);
        if (enclosed.matches()) {
            return "-" + enclosed.group(1) + enclosed.group(2) + Objects.toString(enclosed.group(3), "");
        }
        Matcher followed = MINUS_AFTER.matcher(text);
        return followed.matches() ? "-" + followed.group(1) : text;
    }

    /** Whether the text is a number with either mark, and perhaps with a unit. */
    public static boolean isAmount(String text) {
        return isNumber(measure(text).number());
    }

    /** A finite number times a power of ten, as its text would give it: 0.07 becomes exactly 7. */
    static double movePoint(double number, int places) {
        return BigDecimal.valueOf(number).scaleByPowerOfTen(places).doubleValue();
    }

    /** The character of a decimal mark, or {@link #UNKNOWN}. */
    public static char character(@Nullable DecimalMark mark) {
        return mark == null ? UNKNOWN : mark == DecimalMark.POINT ? '.' : ',';
    }

    private static String ascii(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC)
                .replace('−', '-')
                .replace('–', '-')
                .strip();
    }

    /** How many zeros end the fraction of a number's text: 1 for 3.10. */
    public static int trailingZeros(String text, char mark) {
        int at = text.lastIndexOf(mark == UNKNOWN ? markOf(text) : mark);
        String fraction = at < 0 ? "" : text.substring(at + 1);
        return fraction.matches("\\d*")
                ? fraction.length() - fraction.replaceFirst("0+$", "").length()
                : 0;
    }

    /** A finite number with a decimal point, and this many zeros at the end of its fraction. */
    public static String format(double value, int trailingZeros) {
        String shortest = format(value);
        return trailingZeros == 0 || shortest.contains("E")
                ? shortest
                : shortest + (shortest.contains(".") ? "" : ".") + "0".repeat(trailingZeros);
    }

    /** One spelling for each finite number, which reads back exactly: 12 rather than 12.0. */
    public static String format(double value) {
        if (value == Math.rint(value) && Math.abs(value) < 1e15) {
            return Long.toString((long) value);
        }
        BigDecimal decimal = BigDecimal.valueOf(value).stripTrailingZeros();
        return Math.abs(decimal.precision() - decimal.scale()) > 20 ? decimal.toString() : decimal.toPlainString();
    }
}
