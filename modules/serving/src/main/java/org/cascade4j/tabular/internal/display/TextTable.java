package org.cascade4j.tabular.internal.display;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cascade4j.internal.util.Names;
import org.jspecify.annotations.Nullable;

/** Rows of cells under a heading, printed as aligned text or as a Markdown table. */
public final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();
    private final int leftColumns;

    /** The first columns hold words and are set to the left; the rest hold figures. */
    public TextTable(int leftColumns, List<String> heading) {
        this.leftColumns = leftColumns;
        add(heading);
    }

    /** Adds a row, with a cell for each column. */
    public void add(List<String> cells) {
        rows.add(cells.stream().map(Names::printable).toList());
    }

    /** A figure to this many significant digits, but with all of its whole part; blank if there is none. */
    public static String figure(@Nullable Double value, int digits) {
        if (value == null || !Double.isFinite(value)) {
            return Objects.toString(value, "");
        } else if (Math.abs(value) >= 1e7 || (value != 0 && Math.abs(value) < 1e-5)) {
            return String.format(Locale.ROOT, "%." + (digits - 1) + "e", value)
                    .replaceFirst("\\.?0*e\\+?(-?)0*", "e$1");
        }
        BigDecimal exact = BigDecimal.valueOf(value);
        return exact.round(new MathContext(Math.max(digits, exact.precision() - exact.scale())))
                .stripTrailingZeros()
                .toPlainString();
    }

    /** The heading, and then each row. */
    public List<List<String>> rows() {
        return List.copyOf(rows);
    }

    /** Returns it with its columns aligned by spaces. */
    public String text() {
        int[] widths = new int[rows.get(0).size()];
        rows.forEach(row -> Arrays.setAll(
                widths, column -> Math.max(widths[column], row.get(column).length())));
        return rows.stream()
                .map(row -> IntStream.range(0, widths.length)
                                .mapToObj(column -> {
                                    String padding = " "
                                            .repeat(widths[column]
                                                    - row.get(column).length());
                                    return column < leftColumns ? row.get(column) + padding : padding + row.get(column);
                                })
                                .collect(Collectors.joining("  "))
                                .stripTrailing()
                        + "\n")
                .collect(Collectors.joining());
    }

    @Override
    public String toString() {
        return text();
    }

    /** Returns it as a Markdown table. */
    public String markdown() {
        List<String> lines = new ArrayList<>();
        rows.forEach(row -> lines.add(row.stream()
                .map(cell -> cell.replaceAll("[\\\\|*_`<>\\[\\]&]", "\\\\$0"))
                .collect(Collectors.joining(" | ", "| ", " |\n"))));
        lines.add(
                1, "|" + "---|".repeat(leftColumns) + "--:|".repeat(rows.get(0).size() - leftColumns) + "\n");
        return String.join("", lines);
    }
}
