package org.cascade4j.export.internal.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Output;
import org.cascade4j.export.internal.svg.Chart;
import org.cascade4j.export.internal.svg.Markup;
import org.cascade4j.internal.model.ScaledInput;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.tabular.internal.display.TextTable;

/**
 * A small network's connections as a Hinton diagram: a row for each source, a column for each hidden unit and output, and a square
 * for each weight. Weights differ far more between units than within one, so each column has its own scale.
 */
final class WeightGrid {
    private static final int MAX_ROWS = 64;
    private static final int MAX_COLUMNS = 24;
    private static final double CELL = 12;
    private static final double ROW = 14;
    private static final int MAX_COLUMN_LETTERS = 15;
    private static final double LETTER_WIDTH = 7;
    private static final String POSITIVE = "#222";
    private static final String NEGATIVE = "#c0262d";

    private final Topology topology;
    private final List<double[]> weights;
    private final List<String> sources = new ArrayList<>(List.of("bias"));
    private final List<String> receivers = new ArrayList<>();

    /** Of the model's first network, which must {@linkplain #fits fit}. */
    WeightGrid(TrainedModel model) {
        topology = model.cascade().topology();
        weights = model.cascade().network().weightsByUnit();
        List<String> features = model.featureNames();
        List<Integer> inputs = model.cascade().preprocessor().inputs().stream()
                .map(ScaledInput::feature)
                .toList();
        for (int input = 0; input < inputs.size(); input++) {
            int earlier = Collections.frequency(inputs.subList(0, input), inputs.get(input));
            sources.add(features.get(inputs.get(input)) + (earlier == 0 ? "" : " #" + (earlier + 1)));
        }
        IntStream.rangeClosed(1, topology.hidden()).forEach(unit -> receivers.add("unit " + unit));
        sources.addAll(receivers);
        receivers.addAll(
                outputNames(model.schema().targets(), model.cascade().targets().output()));
    }

    static boolean fits(Topology topology) {
        return topology.embeddings().isEmpty()
                && topology.units() <= MAX_ROWS
                && topology.hidden() + topology.outputs() <= MAX_COLUMNS;
    }

    /** Two classes share an output, which stands for the second, unless the outputs are softmax. */
    private static List<String> outputNames(List<Target> targets, Output output) {
        return targets.stream()
                .flatMap(target -> target.classes().isEmpty()
                        ? Stream.of(target.name())
                        : target.classes().stream()
                                .skip(target.classes().size() == 2 && output != Output.SOFTMAX ? 1 : 0)
                                .map(label -> target.name() + "=" + label))
                .toList();
    }

    double height() {
        return headerHeight() + sources.size() * ROW;
    }

    private double headerHeight() {
        return 6 + room(receivers, MAX_COLUMN_LETTERS);
    }

    private static double room(List<String> names, int letters) {
        return 4
                + LETTER_WIDTH
                        * Math.min(
                                letters,
                                names.stream().mapToInt(String::length).max().orElse(0));
    }

    Markup draw(double left, double top) {
        Markup grid = new Markup();
        int rowLetters = (int) ((Chart.PICTURE_WIDTH - 2 * left - 4 - receivers.size() * CELL) / LETTER_WIDTH);
        double firstX = left + room(sources, rowLetters);
        double firstY = top + headerHeight();
        for (int row = 0; row < sources.size(); row++) {
            grid.add(
                    "<text x=\"{}\" y=\"{}\" text-anchor=\"end\" font-size=\"11\">{}</text>\n",
                    firstX - 4,
                    firstY + (row + 0.5) * ROW + 4,
                    shortened(sources.get(row), rowLetters));
        }
        for (int column = 0; column < receivers.size(); column++) {
            double x = firstX + (column + 0.5) * CELL;
            double[] incoming = weights.get(column);
            grid.add(
                    "<text transform=\"translate({} {})rotate(-90)\" font-size=\"11\">{}</text>\n",
                    x + 4,
                    firstY - 4,
                    shortened(receivers.get(column), MAX_COLUMN_LETTERS));
            grid.add(
                    "<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" fill=\"{}\" fill-opacity=\".18\"/>\n",
                    x - CELL / 2 + 0.5,
                    firstY,
                    CELL - 1,
                    incoming.length * ROW,
                    column < topology.hidden()
                            ? NetworkPicture.colour(topology.activations().get(column))
                            : "#888");
            double largest = Arrays.stream(incoming).map(Math::abs).max().orElseThrow();
            for (int row = 0; row < incoming.length; row++) {
                if (incoming[row] != 0) {
                    double side = (CELL - 2) * Math.sqrt(Math.abs(incoming[row]) / largest);
                    grid.add(
                            "<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" fill=\"{}\"><title>{} to {}: {}</title></rect>\n",
                            x - side / 2,
                            firstY + (row + 0.5) * ROW - side / 2,
                            side,
                            side,
                            incoming[row] > 0 ? POSITIVE : NEGATIVE,
                            sources.get(row),
                            receivers.get(column),
                            TextTable.figure(incoming[row], 3));
                }
            }
        }
        return grid;
    }

    /** Keeps both ends, since a feature's name begins with its column and ends with its level. */
    private static String shortened(String name, int max) {
        int letters = name.codePointCount(0, name.length());
        return letters <= max
                ? name
                : Markup.shortened(name, max - max / 2) + name.substring(name.offsetByCodePoints(0, letters - max / 2));
    }
}
