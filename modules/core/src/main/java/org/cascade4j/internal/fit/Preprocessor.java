package org.cascade4j.internal.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.Algorithm;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Output;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.spi.network.Activations;
import org.cascade4j.spi.text.Names;

/**
 * Translates between a user's numbers and a network's.
 *
 * <p>A class target has an output for each class, except that two classes share one unless the outputs are softmax. An
 * output's target is 1 or 0 under cross-entropy, and ±0.5 under squared error.
 *
 * @param inputs first one for each column, in order, and then any more
 * @param targets the scaling of each regression target; empty for classes
 * @param classes the number of classes of each target; empty for regression
 */
public record Preprocessor(List<ScaledInput> inputs, List<Scale> targets, List<Integer> classes, Output output) {
    public static final int MAX_CLASSES = 10_000;

    public static final int NO_OUTPUT = -1;

    /** ReLU units do not saturate, so auto holds a column's own value within this many deviations of its mean, or
     * twice as many where no ramps cover the tails. */
    private static final double DEVIATIONS = 4;

    /** Sigmoid outputs never reach ±0.5, so a regression target's range is mapped to this width. */
    private static final double SIGMOID_SPAN = 0.8;

    public Preprocessor {
        inputs = List.copyOf(inputs);
        targets = List.copyOf(targets);
        classes = List.copyOf(classes);
        if (inputs.stream().mapToInt(ScaledInput::column).max().orElseThrow() + 1
                != inputs.stream().mapToInt(ScaledInput::column).distinct().count()) {
            throw new IllegalArgumentException("a column has no input");
        }
        if (targets.isEmpty() == classes.isEmpty() || classes.stream().anyMatch(count -> count < 2)) {
            throw new InvalidInputException("a target needs at least two classes");
        } else if (classes.isEmpty() && (output == Output.SOFTMAX || output == Output.LOGISTIC)) {
            throw new InvalidInputException(
                    Names.of(output) + " outputs are for classes; regression needs linear or sigmoid");
        } else if (classes.size() > 1 && output == Output.SOFTMAX) {
            throw new InvalidInputException("softmax outputs serve one target; several need logistic");
        }
    }

    /** Columns of 0 and 1 are centred but not stretched, which would make a rare category a huge input. */
    static Preprocessor learn(
            ColumnStatistics train, List<ScaledInput> ramps, List<Integer> classes, Settings settings) {
        Output output = settings.get(Setting.OUTPUT);
        boolean standardise = settings.get(Setting.STANDARDISE);
        boolean bounded = settings.get(Setting.ALGORITHM) == Algorithm.AUTO;
        List<ScaledInput> inputs = new ArrayList<>();
        for (Moments column : train.inputs()) {
            Scale scale =
                    !standardise ? Scale.NONE : column.binary() ? new Scale(column.mean(), 1) : Scale.standard(column);
            double reach = (ramps.isEmpty() ? 2 : 1) * DEVIATIONS * scale.divisor();
            inputs.add(
                    (bounded && standardise)
                            ? new ScaledInput(inputs.size(), column.mean() - reach, column.mean() + reach, scale)
                            : ScaledInput.unbounded(inputs.size(), scale));
        }
        inputs.addAll(ramps);
        List<Scale> targets = classes.isEmpty()
                ? train.targets().stream()
                        .map(column -> targetScale(column, output, standardise))
                        .toList()
                : List.of();
        return new Preprocessor(inputs, targets, classes, output);
    }

    private static Scale targetScale(Moments column, Output output, boolean standardise) {
        if (output != Output.SIGMOID) {
            return standardise ? Scale.standard(column) : Scale.NONE;
        } else if (!standardise && column.min() >= -0.5 && column.max() <= 0.5) {
            return Scale.NONE;
        }
        return new Scale((column.min() + column.max()) / 2, (column.max() - column.min()) / SIGMOID_SPAN);
    }

    /** The number of columns that the inputs are made from. */
    public int columns() {
        int columns = 0;
        while (columns < inputs.size() && inputs.get(columns).column() == columns) {
            columns++;
        }
        return columns;
    }

    public int outputs() {
        return targets.size() + classes.stream().mapToInt(this::outputsFor).sum();
    }

    /** The length of a prediction: a value for each target, or a probability for each class of each target. */
    public int predictions() {
        int length = targets.size();
        for (int count : classes) {
            length += count;
        }
        return length;
    }

    private int outputsFor(int classCount) {
        return classCount == 2 && output != Output.SOFTMAX ? 1 : classCount;
    }

    private double off() {
        return output == Output.SOFTMAX || output == Output.LOGISTIC ? 0 : -0.5;
    }

    /** Writes the network's inputs for one row's columns. */
    public void encodeInputs(double[] columns, double[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = inputs.get(i).of(columns);
        }
    }

    /** Writes what the outputs should be for these targets. */
    public void encodeTargets(double[] values, double[] outputs) {
        for (int target = 0; target < targets.size(); target++) {
            outputs[target] = targets.get(target).apply(values[target]);
        }
        int next = 0;
        for (int target = 0; target < classes.size(); target++) {
            int count = classes.get(target);
            for (int index = count - outputsFor(count); index < count; index++) {
                outputs[next++] = off() + (values[target] == index ? 1 : 0);
            }
        }
    }

    /**
     * The factor that makes a class output's sum a logit. A linear output aims at ±0.5, and the logistic function of
     * four times it has the same slope at zero.
     */
    public double logitFactor() {
        return output == Output.LINEAR ? 4 : 1;
    }

    /** For each entry of a prediction, the output that it comes from; {@link #NO_OUTPUT} where the logit is zero. */
    public int[] sources() {
        int[] sources = IntStream.range(0, predictions()).toArray();
        int from = 0;
        int to = 0;
        for (int count : classes) {
            for (int index = 0; index < count; index++) {
                sources[to++] = index < count - outputsFor(count) ? NO_OUTPUT : from++;
            }
        }
        return sources;
    }

    /** From the outputs' sums: values in the targets' units, or each target's class probabilities, by softmax. */
    public double[] decode(double[] sums) {
        double[] prediction = new double[predictions()];
        for (int target = 0; target < targets.size(); target++) {
            double sum = sums[target];
            prediction[target] = targets.get(target).undo(output == Output.SIGMOID ? Activations.sigmoid(sum) : sum);
        }
        int from = 0;
        int to = 0;
        for (int count : classes) {
            for (int index = count - outputsFor(count); index < count; index++) {
                prediction[to + index] = logitFactor() * sums[from++];
            }
            Activations.softmax(prediction, to, to + count);
            to += count;
        }
        return prediction;
    }
}
