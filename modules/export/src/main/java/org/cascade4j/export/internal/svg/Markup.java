package org.cascade4j.export.internal.svg;

import java.math.BigDecimal;
import java.util.List;
import org.cascade4j.tabular.internal.display.TextTable;

/** Builds SVG and HTML in which a user's text stays text. */
public final class Markup {
    /** The attributes that every picture has. */
    public static final String SVG_STYLE = "font-family=\"sans-serif\" font-size=\"12\"";

    private final StringBuilder out = new StringBuilder();

    /** Appends the template with each {} replaced by the next value: a number rounded, markup as it is, and text escaped. */
    public Markup add(String template, Object... values) {
        int from = 0;
        for (Object value : values) {
            int at = template.indexOf("{}", from);
            out.append(template, from, at)
                    .append(
                            value instanceof Double number
                                    ? rounded(number)
                                    : value instanceof Markup markup ? markup.out : escape(value.toString()));
            from = at + 2;
        }
        out.append(template, from, template.length());
        return this;
    }

    private static String rounded(double number) {
        return BigDecimal.valueOf(Math.round(number * 100), 2)
                .stripTrailingZeros()
                .toPlainString();
    }

    /** XML has no way to write control characters, lone surrogates or the last two code points of the first plane. */
    private static String escape(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}]", " ")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;");
    }

    /** A picture of this size on white. */
    public static Markup svg(double width, double height, String title, Markup content) {
        return new Markup()
                .add(
                        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{}\" height=\"{}\" viewBox=\"0 0 {} {}\" ",
                        width,
                        height,
                        width,
                        height)
                .add(SVG_STYLE + "><title>{}</title>\n", title)
                .add("<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n", content);
    }

    /** A table of words wraps to fit the page, and one of figures scrolls. */
    public static Markup table(TextTable grid, boolean figures) {
        Markup table = new Markup().add("<div class=\"scroll\"><table class=\"{}\">\n", figures ? "figures" : "words");
        List<List<String>> rows = grid.rows();
        for (int row = 0; row < rows.size(); row++) {
            String cell = row == 0 ? "<th>{}</th>" : "<td>{}</td>";
            table.add("<tr>");
            rows.get(row).forEach(text -> table.add(cell, text));
            table.add("</tr>\n");
        }
        return table.add("</table></div>\n");
    }

    /** The text cut to this many characters, for a place of fixed width. */
    public static String shortened(String text, int max) {
        return text.codePointCount(0, text.length()) <= max
                ? text
                : text.substring(0, text.offsetByCodePoints(0, max - 1)) + "…";
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
