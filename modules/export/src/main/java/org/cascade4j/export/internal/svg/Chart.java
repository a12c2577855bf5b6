package org.cascade4j.export.internal.svg;

import java.util.List;

/** An SVG chart with a title, two axes and a legend below. It is narrow enough to be read on a phone. */
public final class Chart {
    /** The width of every picture, so that a page can set them in columns. */
    public static final double PICTURE_WIDTH = 400;

    /** About the width of a letter of the 12-pixel font. */
    public static final double LETTER_WIDTH = 6.8;

    public static final String GREY = "#666";
    private static final String BAND = "#d9d9d9";

    private static final double LEFT = 66;
    private static final double TOP = 30;
    private static final double WIDTH = PICTURE_WIDTH - LEFT - 16;
    private static final double HEIGHT = 230;
    private static final double LEGEND_TOP = TOP + HEIGHT + 46;
    private static final double LEGEND_LINE = 17;
    private static final int MAX_DOTTED_POINTS = 30;
    private static final List<String> COLOURS =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9");

    private final String title;
    private final Axis across;
    private final Axis up;
    private final Markup marks = new Markup();
    private final Markup legend = new Markup();
    private int series;
    private int legendLines;
    private double legendLeft = PICTURE_WIDTH;

    public Chart(String title, Axis across, Axis up) {
        this.title = title;
        this.across = across;
        this.up = up;
    }

    /** Colours that are easy to tell apart, and past those, hues spread round the wheel. */
    public static String colour(int index) {
        return index < COLOURS.size()
                ? COLOURS.get(index)
                : "hsl(" + index * 137 % 360 + ",60%," + (32 + index % 3 * 12) + "%)";
    }

    /** A picture's title, in its top left corner. */
    public static Markup heading(String title) {
        return new Markup()
                .add(
                        "<text x=\"4\" y=\"16\" font-size=\"13\" font-weight=\"bold\">{}</text>\n",
                        Markup.shortened(title, 48));
    }

    public double x(double value) {
        return LEFT + WIDTH * across.share(value);
    }

    public double y(double value) {
        return TOP + HEIGHT * (1 - up.share(value));
    }

    /** What is drawn inside the axes, to add to. */
    public Markup marks() {
        return marks;
    }

    /** Draws a series of {x, y} in the next colour. One with no name is left out of the legend. */
    public Chart line(String name, List<double[]> points) {
        String colour = colour(series++);
        polyline(points, colour, 2);
        if (points.size() <= MAX_DOTTED_POINTS) {
            points.forEach(point -> dot(point[0], point[1], colour));
        }
        return legend(name, colour);
    }

    /** As {@link #line}, but never with a dot at each point. */
    public Chart curve(String name, List<double[]> points) {
        String colour = colour(series++);
        polyline(points, colour, 1.5);
        return legend(name, colour);
    }

    /** Shades the area within an outline of {x, y}. */
    public Chart band(String name, List<double[]> outline) {
        marks.add("<polygon fill=\"{}\" points=\"", BAND);
        outline.forEach(point -> marks.add("{},{} ", x(point[0]), y(point[1])));
        marks.add("\"/>\n");
        return legend(name, BAND);
    }

    /** Draws one of many series, as a background for the named ones. */
    public void faintLine(List<double[]> points) {
        polyline(points, "#bbb", 1);
    }

    private void polyline(List<double[]> points, String colour, double width) {
        marks.add(
                "<polyline fill=\"none\" stroke=\"{}\" stroke-width=\"{}\" stroke-linejoin=\"round\" points=\"",
                colour,
                width);
        points.forEach(point -> marks.add("{},{} ", x(point[0]), y(point[1])));
        marks.add("\"/>\n");
    }

    /** Draws points in the next colour, faint enough to show where they crowd. */
    public Chart scatter(String name, List<double[]> points) {
        String colour = colour(series++);
        marks.add("<g fill=\"{}\" fill-opacity=\"{}\">", colour, points.size() > 200 ? 0.3 : 0.7);
        points.forEach(point -> marks.add("<circle cx=\"{}\" cy=\"{}\" r=\"2.2\"/>", x(point[0]), y(point[1])));
        marks.add("</g>\n");
        return legend(name, colour);
    }

    public void dot(double atX, double atY, String colour) {
        marks.add(
                "<circle cx=\"{}\" cy=\"{}\" r=\"3\" fill=\"{}\" stroke=\"#fff\" stroke-width=\".6\"/>\n",
                x(atX),
                y(atY),
                colour);
    }

    /** A bar from zero. */
    public void bar(double fromX, double toX, double value) {
        marks.add(
                "<path d=\"M{} {}V{}H{}V{}z\" fill=\"{}\" stroke=\"#fff\" stroke-width=\".6\"/>",
                x(fromX),
                y(0),
                y(value),
                x(toX),
                y(0),
                colour(0));
    }

    /** A dashed guide between two points. */
    public Chart guide(String name, double fromX, double fromY, double toX, double toY) {
        marks.add(
                "<path d=\"M{} {}L{} {}\" stroke=\"{}\" stroke-dasharray=\"4 3\"/>\n",
                x(fromX),
                y(fromY),
                x(toX),
                y(toY),
                GREY);
        return legend(name, GREY);
    }

    /** Adds an entry to the legend, which wraps like words. */
    public Chart legend(String name, String colour) {
        if (!name.isEmpty()) {
            String shown = Markup.shortened(name, 44);
            double width = 30 + LETTER_WIDTH * shown.length();
            if (legendLeft + width > PICTURE_WIDTH) {
                legendLeft = LEFT;
                legendLines++;
            }
            double top = LEGEND_TOP + LEGEND_LINE * (legendLines - 1);
            legend.add(
                            "<path d=\"M{} {}h14\" stroke=\"{}\" stroke-width=\"{}\" stroke-dasharray=\"{}\"/>",
                            legendLeft,
                            top + 5,
                            colour,
                            colour.equals(GREY) ? 1 : 6,
                            colour.equals(GREY) ? "4 3" : "none")
                    .add("<text x=\"{}\" y=\"{}\">{}</text>\n", legendLeft + 18, top + 9, shown);
            legendLeft += width;
        }
        return this;
    }

    public Markup draw() {
        Markup all = heading(title);
        for (Axis.Tick tick : across.ticks()) {
            double x = x(tick.value());
            double half = LETTER_WIDTH * tick.label().length() / 2;
            all.add("<path d=\"M{} {}v{}\" stroke=\"#e8e8e8\"/>", x, TOP, HEIGHT)
                    .add(
                            "<text x=\"{}\" y=\"{}\" text-anchor=\"middle\">{}</text>\n",
                            Math.min(x, PICTURE_WIDTH - half),
                            TOP + HEIGHT + 16,
                            tick.label());
        }
        for (Axis.Tick tick : up.ticks()) {
            double y = y(tick.value());
            all.add("<path d=\"M{} {}h{}\" stroke=\"#e8e8e8\"/>", LEFT, y, WIDTH)
                    .add("<text x=\"{}\" y=\"{}\" text-anchor=\"end\">{}</text>\n", LEFT - 5, y + 4, tick.label());
        }
        all.add(
                        "{}<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" fill=\"none\" stroke=\"#888\"/>\n",
                        marks,
                        LEFT,
                        TOP,
                        WIDTH,
                        HEIGHT)
                .add(
                        "<text x=\"{}\" y=\"{}\" text-anchor=\"middle\">{}</text>\n",
                        LEFT + WIDTH / 2,
                        TOP + HEIGHT + 34,
                        Markup.shortened(across.title(), 46))
                .add(
                        "<text transform=\"translate(12 {}) rotate(-90)\" text-anchor=\"middle\">{}</text>\n{}",
                        TOP + HEIGHT / 2,
                        Markup.shortened(up.title(), 36),
                        legend);
        return Markup.svg(PICTURE_WIDTH, LEGEND_TOP + LEGEND_LINE * legendLines, title, all);
    }
}
