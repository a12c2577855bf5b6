package org.cascade4j.export.internal.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.cascade4j.Activation;
import org.cascade4j.export.internal.svg.Chart;
import org.cascade4j.export.internal.svg.Markup;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.ObliviousTree;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.internal.display.Words;

/**
 * A model from top to bottom: its inputs, a box for each hidden layer with a dot for each unit, its boosted trees and its
 * outputs. The layers wrap like words, so hundreds fit a page. The shortcuts are stated, and a small network's are
 * also drawn in a {@link WeightGrid}.
 */
public final class NetworkPicture {
    private static final double WIDTH = Chart.PICTURE_WIDTH;
    private static final double MARGIN = 4;
    private static final double CELL = 11;
    private static final double GAP = 16;
    private static final double LINE = 16;
    private static final int DOTS_ACROSS = 32;
    private static final int LETTERS_ACROSS = 58;
    private static final int NAMES_ACROSS = 2;
    private static final int MAX_NAMES = 16;
    private static final int MAX_TESTED_FEATURES = 5;

    private final TrainedModel model;
    private final Cascade cascade;
    private final Topology topology;
    private final Markup picture = new Markup();
    private double top = MARGIN;

    private NetworkPicture(TrainedModel model) {
        this.model = model;
        cascade = model.cascade();
        topology = cascade.topology();
    }

    public static Markup draw(TableModel model) {
        NetworkPicture drawing = new NetworkPicture(model.trained());
        drawing.paragraph("The model has " + model.description().size() + ".");
        model.description().finding().ifPresent(drawing::paragraph);
        drawing.top += 10;
        drawing.inputs();
        if (drawing.topology.hidden() > 0) {
            drawing.arrow("each layer sees the inputs and all earlier layers");
            drawing.layers();
        }
        if (!drawing.cascade.boostedTrees().isEmpty()) {
            drawing.trees();
        }
        drawing.outputs();
        drawing.key();
        if (WeightGrid.fits(drawing.topology)) {
            drawing.connections();
        }
        return Markup.svg(WIDTH, drawing.top + 2 * MARGIN, "The network, by layer", drawing.picture);
    }

    private void inputs() {
        List<String> columns = model.schema().inputColumns();
        int embeddings = topology.embeddings().size();
        names(
                Words.count(topology.inputs(), "input") + " from " + Words.count(columns.size(), "column")
                        + (embeddings == 0 ? "" : ", with " + Words.count(embeddings, "embedding")),
                NAMES_ACROSS,
                columns);
    }

    private void trees() {
        List<ObliviousTree> trees = cascade.boostedTrees();
        int[] tests = new int[cascade.features()];
        trees.forEach(tree -> Arrays.stream(tree.features()).forEach(feature -> tests[feature]++));
        List<String> features = model.featureNames();
        double total = Arrays.stream(tests).sum();
        long leaves =
                trees.stream().mapToLong(tree -> 1L << tree.features().length).sum();
        picture.add("<path d=\"M{} {}h12m-6-6v12\" stroke=\"#555\"/>\n", MARGIN + 10, top + 15);
        text(MARGIN + 30, top + 19, "boosted trees, which see only the features");
        top += 30;
        names(
                Words.count(trees.size(), "tree") + String.format(Locale.ROOT, " with %,d leaves", leaves),
                1,
                IntStream.range(0, tests.length)
                        .filter(feature -> tests[feature] > 0)
                        .boxed()
                        .sorted(Comparator.comparingInt(feature -> -tests[feature]))
                        .limit(MAX_TESTED_FEATURES)
                        .map(feature ->
                                Math.round(100 * tests[feature] / total) + "% of tests: " + features.get(feature))
                        .toList());
    }

    private void outputs() {
        arrow(
                topology.hidden() == 0 && cascade.boostedTrees().isEmpty()
                        ? "direct connections"
                        : "the outputs see the inputs and every unit");
        List<Target> targets = model.schema().targets();
        TargetCoding coding = cascade.targets();
        names(
                Words.count(topology.outputs(), Words.of(coding.output()) + " output")
                        + (coding.link() == TargetCoding.Link.IDENTITY ? "" : ", on a log scale")
                        + (coding.exposureFeature() == TargetCoding.NO_EXPOSURE ? "" : ", times the exposure"),
                NAMES_ACROSS,
                targets.size() == 1 && model.schema().isClassification()
                        ? targets.get(0).classes()
                        : targets.stream().map(Target::name).toList());
    }

    private void names(String title, int across, List<String> names) {
        List<String> shown = new ArrayList<>(names.subList(0, Math.min(names.size(), MAX_NAMES)));
        if (names.size() > MAX_NAMES) {
            shown.set(MAX_NAMES - 1, "and " + (names.size() - MAX_NAMES + 1) + " more");
        }
        int lines = (shown.size() - 1) / across + 1;
        double height = LINE * (lines + 1) + 10;
        box(MARGIN, WIDTH - 2 * MARGIN, height);
        picture.add("<text x=\"{}\" y=\"{}\" font-weight=\"bold\">{}</text>\n", MARGIN + 8, top + LINE, title);
        for (int index = 0; index < shown.size(); index++) {
            int line = 2 + index / across;
            text(
                    MARGIN + 8 + index % across * (WIDTH - 2 * MARGIN) / across,
                    top + LINE * line,
                    Markup.shortened(shown.get(index), LETTERS_ACROSS / across - 3));
        }
        top += height;
    }

    private void arrow(String words) {
        picture.add("<path d=\"M{} {}v22m-4-6l4 6l4-6\" fill=\"none\" stroke=\"#555\"/>\n", MARGIN + 16, top + 4);
        text(MARGIN + 30, top + 19, words);
        top += 30;
    }

    private void layers() {
        double[] strengths = strengths();
        double left = MARGIN;
        double tallest = 0;
        int unit = 0;
        for (int layer = 0; layer < topology.layers().size(); layer++) {
            int size = topology.layers().get(layer);
            int lines = (size - 1) / DOTS_ACROSS + 1;
            String label = (layer + 1) + (size > 7 ? ": " + size + " units" : "");
            double width = Math.max(2, Math.min(size, DOTS_ACROSS)) * CELL + 10;
            if (left + width > WIDTH - MARGIN) {
                left = MARGIN;
                top += tallest + 8;
                tallest = 0;
            } else if (layer > 0) {
                picture.add(
                        "<path d=\"M{} {}h10m-4-3l4 3l-4 3\" fill=\"none\" stroke=\"#555\"/>",
                        left - GAP + 3,
                        top + 20);
            }
            double height = LINE + lines * CELL + 8;
            box(left, width, height);
            text(left + 5, top + 14, label);
            for (int index = 0; index < size; index++, unit++) {
                int line = index / DOTS_ACROSS;
                dot(
                        left + 10.5 + index % DOTS_ACROSS * CELL,
                        top + LINE + 9 + line * CELL,
                        1.7 + 3.5 * strengths[unit],
                        topology.activations().get(unit));
            }
            left += width + GAP;
            tallest = Math.max(tallest, height);
        }
        top += tallest;
    }

    /** For each hidden unit of the first member, the length of its weights to the outputs, over the longest. */
    private double[] strengths() {
        double[] weights = cascade.network().outputWeights();
        double[] squares = new double[topology.units()];
        for (int i = 0; i < weights.length; i++) {
            squares[i % squares.length] += weights[i] * weights[i];
        }
        double[] hidden = Arrays.copyOfRange(squares, 1 + topology.inputs(), squares.length);
        double max = Arrays.stream(hidden).reduce(Double.MIN_NORMAL, Math::max);
        return Arrays.stream(hidden).map(square -> Math.sqrt(square / max)).toArray();
    }

    private void key() {
        if (topology.hidden() > 0) {
            double left = MARGIN;
            top += LINE + 4;
            for (Activation activation : new TreeSet<>(topology.activations())) {
                dot(left + 6, top - 4, 5, activation);
                text(left + 16, top, Words.of(activation));
                left += 84;
            }
            paragraph("Larger dots weigh more on the outputs."
                    + (cascade.members() > 1
                            ? " They are those of the first of " + cascade.members() + " networks."
                            : ""));
        }
    }

    private void connections() {
        top += 2 * LINE;
        picture.add(
                "<text x=\"{}\" y=\"{}\" font-weight=\"bold\">Connections, from each row to each column</text>\n",
                MARGIN,
                top);
        WeightGrid grid = new WeightGrid(model);
        picture.add("{}", grid.draw(MARGIN, top + 4));
        top += grid.height() + 8;
        paragraph(
                "A square's area is its weight, over the column's largest. Black is positive, and red negative. Inputs are as scaled for training.");
    }

    static String colour(Activation activation) {
        return Chart.colour(List.of(Activation.values()).indexOf(activation));
    }

    /** Wraps at spaces. Each line keeps its last space, so that the text reads whole when it is searched or copied. */
    private void paragraph(String words) {
        StringBuilder line = new StringBuilder();
        for (String word : words.split(" ", -1)) {
            if (line.length() + word.length() > LETTERS_ACROSS) {
                top += LINE;
                text(MARGIN, top, line.toString());
                line.setLength(0);
            }
            line.append(word).append(' ');
        }
        top += LINE;
        text(MARGIN, top, line.toString());
    }

    private void box(double left, double width, double height) {
        picture.add(
                "<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" rx=\"5\" fill=\"#f4f6f8\" stroke=\"#9aa\"/>\n",
                left,
                top,
                width,
                height);
    }

    private void dot(double x, double y, double radius, Activation activation) {
        picture.add("<circle cx=\"{}\" cy=\"{}\" r=\"{}\" fill=\"{}\"/>", x, y, radius, colour(activation));
    }

    private void text(double x, double y, String text) {
        picture.add("<text x=\"{}\" y=\"{}\">{}</text>", x, y, text);
    }
}
