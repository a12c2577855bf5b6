package org.cascade4j.export.internal;

import java.util.List;
import java.util.Locale;
import org.cascade4j.tabular.internal.text.TextTable;

/** Builds SVG and HTML in which a user's text stays text. */
public final class Markup {
    private final StringBuilder out = new StringBuilder();

    /** Appends the template with each {} replaced by the next value: a number rounded, markup as it is, and text escaped. */
    public Markup add(String template, Object... values) {
        int from = 0;
        for (Object value : values) {
            int at = template.indexOf("{}", from);
            out.append(template, from, at)
                    .append(
                            value instanceof Double number
                                    ? String.format(Locale.ROOT, "%.2f", number).replaceFirst("\\.?0+$", "")
                                    : value instanceof Markup markup ? markup.out : escape(value.toString()));
            from = at + 2;
        }
        out.append(template, from, template.length());
        return this;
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
    static Markup svg(double width, double height, String title, Markup content) {
        return new Markup()
                .add(
                        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{}\" height=\"{}\" viewBox=\"0 0 {} {}\" ",
                        width,
                        height,
                        width,
                        height)
                .add("font-family=\"sans-serif\" font-size=\"12\"><title>{}</title>\n", title)
                .add("<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n", content);
    }

    static Markup table(TextTable grid) {
        Markup table = new Markup().add("<table>\n");
        List<List<String>> rows = grid.rows();
        for (int row = 0; row < rows.size(); row++) {
            String cell = row == 0 ? "<th>{}</th>" : "<td>{}</td>";
            table.add("<tr>");
            rows.get(row).forEach(text -> table.add(cell, text));
            table.add("</tr>\n");
        }
        return table.add("</table>\n");
    }

    /** The text cut to this many characters, for a place of fixed width. */
    static String shortened(String text, int max) {
        return text.codePointCount(0, text.length()) <= max
                ? text
                : text.substring(0, text.offsetByCodePoints(0, max - 1)) + "…";
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
