package org.cascade4j.export.internal.svg;

import java.util.List;
import java.util.Map;
import org.cascade4j.tabular.internal.display.TextTable;

/** An SVG list of named values, each with a bar from zero. */
public final class BarList {
    private static final double LINE = 19;
    private static final int MAX_NAME_LENGTH = 24;
    private static final double FIGURE_WIDTH = 64;

    private BarList() {}

    /** The note goes below the bars. */
    public static Markup draw(String title, List<Map.Entry<String, Double>> bars, String note) {
        int nameLength = bars.stream().mapToInt(bar -> bar.getKey().length()).reduce(6, Math::max);
        double left = 14 + Chart.LETTER_WIDTH * Math.min(nameLength, MAX_NAME_LENGTH);
        double min = bars.stream().mapToDouble(Map.Entry::getValue).reduce(0, Math::min);
        double max = bars.stream().mapToDouble(Map.Entry::getValue).reduce(0, Math::max);
        double scale = max > min ? (Chart.PICTURE_WIDTH - FIGURE_WIDTH - left) / (max - min) : 0;
        Markup picture = Chart.heading(title);
        double top = 30;
        for (Map.Entry<String, Double> bar : bars) {
            double value = bar.getValue();
            picture.add(
                            "<text x=\"{}\" y=\"{}\" text-anchor=\"end\">{}</text>",
                            left - 6,
                            top + 11,
                            Markup.shortened(bar.getKey(), MAX_NAME_LENGTH))
                    .add(
                            "<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"14\" fill=\"{}\"/>",
                            left + scale * (Math.min(value, 0) - min),
                            top,
                            scale * Math.abs(value),
                            Chart.colour(0))
                    .add(
                            "<text x=\"{}\" y=\"{}\">{}</text>\n",
                            left + 5 + scale * (Math.max(value, 0) - min),
                            top + 11,
                            TextTable.figure(value, 3));
            top += LINE;
        }
        picture.add(
                "<text x=\"{}\" y=\"{}\" text-anchor=\"middle\">{}</text>\n",
                Chart.PICTURE_WIDTH / 2,
                top + 14,
                Markup.shortened(note, 56));
        return Markup.svg(Chart.PICTURE_WIDTH, top + 24, title, picture);
    }
}
