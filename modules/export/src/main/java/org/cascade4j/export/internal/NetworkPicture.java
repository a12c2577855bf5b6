package org.cascade4j.export.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import org.cascade4j.Activation;
import org.cascade4j.spi.network.Network;
import org.cascade4j.spi.network.Topology;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.Task;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.schema.InputColumn;
import org.cascade4j.tabular.internal.schema.Schema;
import org.cascade4j.tabular.internal.schema.Target;
import org.cascade4j.tabular.internal.text.Texts;

/**
 * A network by layer: the inputs, then a box for each hidden layer with a dot for each unit, then the outputs. The boxes
 * wrap like words, so hundreds of layers fit a page. The shortcuts are stated rather than drawn, since all of them exist.
 */
public final class NetworkPicture {
    private static final double WIDTH = 720;
    private static final double MARGIN = 12;
    private static final double CELL = 14;
    private static final double GAP = 18;
    private static final double LINE = 16;
    private static final int DOTS_ACROSS = 16;
    private static final int NAMES_ACROSS = 4;
    private static final int MAX_NAMES = 28;

    private final Markup picture = new Markup();
    private double top = MARGIN;

    private NetworkPicture() {}

    public static Markup draw(Trained model) {
        Network network = model.fitted().network();
        Schema schema = model.schema();
        Topology topology = network.topology();
        NetworkPicture drawing = new NetworkPicture();
        drawing.names(
                Texts.count(topology.inputs(), "input") + " from "
                        + Texts.count(schema.features().size(), "column"),
                schema.features().stream().map(InputColumn::name).toList());
        drawing.arrow(
                topology.hidden() == 0 ? "no hidden unit" : "each layer sees the inputs and every layer before it");
        if (topology.hidden() > 0) {
            drawing.layers(network);
            drawing.arrow("the outputs see the inputs and every layer");
        }
        List<Target> targets = schema.targets();
        drawing.names(
                Texts.count(topology.outputs(), Names.of(network.output()) + " output"),
                targets.size() == 1 && schema.task() == Task.CLASSIFICATION
                        ? targets.get(0).classes()
                        : targets.stream().map(Target::name).toList());
        drawing.key(network);
        return Markup.svg(WIDTH, drawing.top + MARGIN, "The network, by layer", drawing.picture);
    }

    private void names(String title, List<String> names) {
        List<String> shown = new ArrayList<>(names.subList(0, Math.min(names.size(), MAX_NAMES)));
        if (names.size() > MAX_NAMES) {
            shown.set(MAX_NAMES - 1, "and " + (names.size() - MAX_NAMES + 1) + " more");
        }
        int lines = (shown.size() - 1) / NAMES_ACROSS + 1;
        double height = LINE * (lines + 1) + 10;
        box(MARGIN, WIDTH - 2 * MARGIN, height);
        picture.add("<text x=\"{}\" y=\"{}\" font-weight=\"bold\">{}</text>\n", MARGIN + 8, top + LINE, title);
        for (int index = 0; index < shown.size(); index++) {
            int line = 2 + index / NAMES_ACROSS;
            text(
                    MARGIN + 8 + index % NAMES_ACROSS * (WIDTH - 2 * MARGIN) / NAMES_ACROSS,
                    top + LINE * line,
                    Markup.shortened(shown.get(index), 22));
        }
        top += height;
    }

    private void arrow(String words) {
        picture.add("<path d=\"M{} {}v22m-4-6l4 6l4-6\" fill=\"none\" stroke=\"#555\"/>\n", MARGIN + 16, top + 4);
        text(MARGIN + 30, top + 19, words);
        top += 30;
    }

    private void layers(Network network) {
        Topology topology = network.topology();
        double[] strengths = strengths(network);
        double left = MARGIN;
        double tallest = 0;
        int unit = 0;
        for (int layer = 0; layer < topology.layers().size(); layer++) {
            int size = topology.layers().get(layer);
            int lines = (size - 1) / DOTS_ACROSS + 1;
            String label = (layer + 1) + (size > 7 ? ": " + size + " units" : "");
            double width = Math.max(2, Math.min(size, DOTS_ACROSS)) * CELL + 8;
            if (left + width > WIDTH - MARGIN) {
                left = MARGIN;
                top += tallest + 8;
                tallest = 0;
            } else if (layer > 0) {
                picture.add(
                        "<path d=\"M{} {}h12m-4-3l4 3l-4 3\" fill=\"none\" stroke=\"#555\"/>",
                        left - GAP + 3,
                        top + 20);
            }
            double height = LINE + lines * CELL + 8;
            box(left, width, height);
            text(left + 6, top + 14, label);
            for (int index = 0; index < size; index++, unit++) {
                int line = index / DOTS_ACROSS;
                dot(
                        left + 11 + index % DOTS_ACROSS * CELL,
                        top + LINE + 10 + line * CELL,
                        2 + 4.5 * strengths[unit],
                        topology.activations().get(unit));
            }
            left += width + GAP;
            tallest = Math.max(tallest, height);
        }
        top += tallest;
    }

    /** For each hidden unit, the length of its weights to the outputs, over the longest. */
    private static double[] strengths(Network network) {
        Topology topology = network.topology();
        double[] weights = network.outputWeights();
        double[] squares = new double[topology.units()];
        for (int i = 0; i < weights.length; i++) {
            squares[i % squares.length] += weights[i] * weights[i];
        }
        double[] hidden = Arrays.copyOfRange(squares, 1 + topology.inputs(), squares.length);
        double max = Arrays.stream(hidden).reduce(Double.MIN_NORMAL, Math::max);
        return Arrays.stream(hidden).map(square -> Math.sqrt(square / max)).toArray();
    }

    private void key(Network network) {
        double left = MARGIN;
        top += LINE + 4;
        for (Activation activation : new TreeSet<>(network.topology().activations())) {
            dot(left + 6, top - 4, 5, activation);
            text(left + 16, top, Names.of(activation));
            left += 84;
        }
        text(
                left,
                top,
                (left > MARGIN ? "Larger dots weigh more on the outputs. " : "")
                        + (network.members() > 1 ? "This is the first of " + network.members() + " networks." : ""));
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
        String colour = Chart.colour(List.of(Activation.values()).indexOf(activation));
        picture.add("<circle cx=\"{}\" cy=\"{}\" r=\"{}\" fill=\"{}\"/>", x, y, radius, colour);
    }

    private void text(double x, double y, String text) {
        picture.add("<text x=\"{}\" y=\"{}\">{}</text>\n", x, y, text);
    }
}
