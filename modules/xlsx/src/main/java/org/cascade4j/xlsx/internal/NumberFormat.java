package org.cascade4j.xlsx.internal;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import org.dhatim.fastexcel.reader.Cell;
import org.jspecify.annotations.Nullable;

/** What a numeric cell stands for, which only its format tells. The ids are those of ECMA-376 part 1, 18.8.30. */
interface NumberFormat {
    Object read(Cell cell, BigDecimal number);

    static NumberFormat of(@Nullable Integer id, @Nullable String code) {
        int builtIn = id == null ? 0 : id;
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
            return (cell, number) -> cell.asDate();
        } else if (hasTime || between(builtIn, 18, 21) || between(builtIn, 32, 33) || between(builtIn, 45, 47)) {
            return (cell, number) -> Duration.ofMillis(Math.round(number.doubleValue() * 86_400_000));
        } else if (shown.contains("%") || between(builtIn, 9, 10)) {
            // Never with three decimals, which could be taken for thousands.
            return (cell, number) -> {
                BigDecimal percent = BigDecimal.valueOf(number.doubleValue()).movePointRight(2);
                return percent.setScale(percent.scale() == 3 ? 4 : percent.scale(), RoundingMode.UNNECESSARY)
                                .toPlainString()
                        + "%";
            };
        } else if (shown.matches("00+")) {
            return (cell, number) -> {
                String digits = number.stripTrailingZeros().toPlainString();
                return digits.matches("\\d+")
                        ? "0".repeat(Math.max(0, shown.length() - digits.length())) + digits
                        : number;
            };
        }
        return (cell, number) -> number;
    }

    private static boolean between(int id, int first, int last) {
        return id >= first && id <= last;
    }
}
