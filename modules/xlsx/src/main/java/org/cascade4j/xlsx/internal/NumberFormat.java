package org.cascade4j.xlsx.internal;

import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.Objects;
import org.cascade4j.tabular.spi.Percentage;
import org.jspecify.annotations.Nullable;

/** What a numeric cell stands for, which only its format tells. The ids are those of ECMA-376 part 1, 18.8.30. */
interface NumberFormat {
    /** A long whole number may be a code, whose last digits a double would lose. */
    NumberFormat GENERAL = digits -> digits.length() > 15 && digits.chars().allMatch(Character::isDigit)
            ? (Object) new BigInteger(digits)
            : (Object) Double.valueOf(digits);

    /** The cell's value, from its number as the file spells it. */
    Object read(String digits);

    /** The code is null for a built-in format. */
    static NumberFormat of(int id, @Nullable String code, boolean countsFrom1904) {
        int builtIn = code == null ? id : 0;
        // Quoted and escaped text, colours and locales show nothing of the value; [h] is elapsed hours.
        String shown = Objects.toString(code, "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general", "");
        boolean hasTime = shown.matches(".*[hs].*");
        if (between(builtIn, 14, 17)
                || builtIn == 22
                || between(builtIn, 27, 31)
                || between(builtIn, 50, 58)
                || shown.matches(".*[yd].*")
                || (shown.contains("m") && !hasTime)) {
            return digits -> date(Double.parseDouble(digits), countsFrom1904);
        } else if (hasTime || between(builtIn, 18, 21) || between(builtIn, 32, 33) || between(builtIn, 45, 47)) {
            return digits -> duration(Double.parseDouble(digits));
        } else if (shown.contains("%") || between(builtIn, 9, 10)) {
            return digits -> new Percentage(Double.parseDouble(digits));
        } else if (shown.matches("00+")) {
            return digits -> digits.matches("\\d+(\\.0)?")
                    ? padded(digits.replace(".0", ""), shown.length())
                    : GENERAL.read(digits);
        }
        return GENERAL;
    }

    private static String padded(String digits, int length) {
        return "0".repeat(Math.max(0, length - digits.length())) + digits;
    }

    /** Excel counts a 29 February 1900, as its day 60. */
    private static LocalDateTime date(double days, boolean countsFrom1904) {
        LocalDate start =
                countsFrom1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, days >= 1 && days < 60 ? 31 : 30);
        return start.atStartOfDay().plus(duration(days));
    }

    private static Duration duration(double days) {
        return Duration.ofMillis(Math.round(days * 86_400_000));
    }

    private static boolean between(int id, int first, int last) {
        return id >= first && id <= last;
    }
}
