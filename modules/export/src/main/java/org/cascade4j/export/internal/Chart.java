package org.cascade4j.export.internal;

import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.tabular.internal.text.TextTable;

/** An SVG chart with two axes, and a legend to the right. */
public final class Chart {
    private static final double LEFT = 76;
    private static final double TOP = 12;
    private static final double WIDTH = 460;
    private static final double LEGEND_LINE = 16;
    private static final List<String> COLOURS =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9");

    private final Axis across;
    private final Axis up;
    private final double height;
    private final Markup marks = new Markup();
    private int legendLines;

    public Chart(Axis across, Axis up, boolean square) {
        this.across = across;
        this.up = up;
        height = square ? WIDTH : 260;
    }

    /** Colours that are easy to tell apart, and past those, hues spread round the wheel. */
    static String colour(int index) {
        return index < COLOURS.size()
                ? COLOURS.get(index)
                : "hsl(" + index * 137 % 360 + ",60%," + (32 + index % 3 * 12) + "%)";
    }

    double x(double value) {
        return LEFT + WIDTH * across.share(value);
    }

    double y(double value) {
        return TOP + height * (1 - up.share(value));
    }

    Markup marks() {
        return marks;
    }

    /** Draws a series in the next colour. */
    public Chart line(String name, double[] xs, double[] ys) {
        String colour = colour(legendLines);
        marks.add("<polyline fill=\"none\" stroke=\"{}\" stroke-width=\"2\" points=\"", colour);
        IntStream.range(0, xs.length).forEach(i -> marks.add("{},{} ", x(xs[i]), y(ys[i])));
        marks.add("\"/>\n");
        IntStream.range(0, xs.length > 40 ? 0 : xs.length).forEach(i -> dot(xs[i], ys[i], colour));
        return legend(name, colour);
    }

    void dot(double atX, double atY, String colour) {
        marks.add(
                "<circle cx=\"{}\" cy=\"{}\" r=\"3\" fill=\"{}\" stroke=\"#fff\" stroke-width=\".6\"/>\n",
                x(atX),
                y(atY),
                colour);
    }

    /** A dashed guide between two points. */
    Chart guide(String name, double fromX, double fromY, double toX, double toY) {
        marks.add(
                "<path d=\"M{} {}L{} {}\" stroke=\"#555\" stroke-dasharray=\"4 3\"/>\n",
                x(fromX),
                y(fromY),
                x(toX),
                y(toY));
        return legend(name, "#555");
    }

    Chart legend(String name, String colour) {
        double top = TOP + LEGEND_LINE * legendLines++;
        if (top < height) {
            marks.add(
                            "<rect x=\"{}\" y=\"{}\" width=\"10\" height=\"10\" fill=\"{}\"/>",
                            LEFT + WIDTH + 12,
                            top,
                            colour)
                    .add("<text x=\"{}\" y=\"{}\">{}</text>\n", LEFT + WIDTH + 28, top + 9, Markup.shortened(name, 24));
        }
        return this;
    }

    /** Marks only whole numbers along the bottom if {@code counts}. */
    public Markup draw(String title, boolean counts) {
        Markup all = new Markup();
        for (double tick : across.ticks(counts ? 1 : 0)) {
            all.add("<path d=\"M{} {}v{}\" stroke=\"#e4e4e4\"/>", x(tick), TOP, height)
                    .add(
                            "<text x=\"{}\" y=\"{}\" text-anchor=\"middle\">{}</text>\n",
                            x(tick),
                            TOP + height + 16,
                            TextTable.figure(tick, 5));
        }
        for (double tick : up.ticks(0)) {
            all.add("<path d=\"M{} {}h{}\" stroke=\"#e4e4e4\"/>", LEFT, y(tick), WIDTH)
                    .add(
                            "<text x=\"{}\" y=\"{}\" text-anchor=\"end\">{}</text>\n",
                            LEFT - 6,
                            y(tick) + 4,
                            TextTable.figure(tick, 5));
        }
        all.add(
                        "{}<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" fill=\"none\" stroke=\"#888\"/>\n",
                        marks,
                        LEFT,
                        TOP,
                        WIDTH,
                        height)
                .add(
                        "<text x=\"{}\" y=\"{}\" text-anchor=\"middle\">{}</text>\n",
                        LEFT + WIDTH / 2,
                        TOP + height + 36,
                        Markup.shortened(across.title(), 60))
                .add(
                        "<text transform=\"translate(14 {}) rotate(-90)\" text-anchor=\"middle\">{}</text>\n",
                        TOP + height / 2,
                        Markup.shortened(up.title(), 40));
        return Markup.svg(LEFT + WIDTH + 190, TOP + height + 46, title, all);
    }
}
