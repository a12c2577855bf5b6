package org.cascade4j.tabular;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.tabular.drift.Drift;
import org.cascade4j.tabular.internal.score.DecisionRule;
import org.cascade4j.tabular.internal.score.DriftTally;

/** What a {@link TableModel} predicts for one row. The methods without a target's name are for the first target. */
public final class Prediction {
    private final TableModel model;
    private final List<Target> targets;
    private final DecisionRule rule;
    private final double[] inputs;
    private final double[] numbers;

    Prediction(TableModel model, DecisionRule rule, double[] inputs, double[] numbers) {
        this.model = model;
        this.rule = rule;
        this.inputs = inputs;
        this.numbers = numbers;
        targets = model.schema().targets();
    }

    /**
     * Returns the value, in the target's own units.
     *
     * @throws IllegalStateException if the model predicts classes
     */
    public double value() {
        requireTask(Task.REGRESSION);
        return numbers[0];
    }

    /** As {@link #value()}, for the target of this name. */
    public double value(String target) {
        requireTask(Task.REGRESSION);
        return numbers[model.targetIndex(target)];
    }

    /**
     * Returns bounds that hold the actual value in this share of rows. They are calibrated on held-out rows (conformal prediction), and
     * are wider where the model's errors were larger. For a later row or an unseen ID, the rows were held out in that way.
     *
     * @param level such as 0.9
     * @throws InvalidInputException if the model predicts classes, or had too few held-out rows for this level
     */
    public Interval interval(double level) {
        return interval(targets.get(0).name(), level);
    }

    /** As {@link #interval(double)}, for the target of this name. */
    public Interval interval(String target, double level) {
        model.requireIntervals();
        return intervalOf(model.targetIndex(target), level);
    }

    Interval intervalOf(int target, double level) {
        double[] bounds = model.trained().bounds(inputs, target, numbers[target], level);
        return new Interval(bounds[0], bounds[1]);
    }

    /**
     * Returns the most probable class, or the one that its {@link BatchPredictor}'s threshold chooses.
     *
     * @throws IllegalStateException if the model predicts values
     */
    public String label() {
        requireTask(Task.CLASSIFICATION);
        return labelOf(0);
    }

    /** As {@link #label()}, for the target of this name. */
    public String label(String target) {
        requireTask(Task.CLASSIFICATION);
        return labelOf(model.targetIndex(target));
    }

    /**
     * Returns the positive class if its probability is at least the threshold, and otherwise the other class. The
     * positive class is the second of {@link TableModel#classes()}.
     *
     * @throws InvalidInputException unless the threshold is from 0 to 1, and each target has two classes
     */
    public String labelAt(double threshold) {
        return new Prediction(model, rule.withThreshold(threshold, targets), inputs, numbers).label();
    }

    String labelOf(int target) {
        List<String> classes = targets.get(target).classes();
        return classes.get(rule.choose(numbers, offsetOf(target), classes.size()));
    }

    /**
     * Returns each class's probability, in the order of the network's predictions.
     *
     * @throws IllegalStateException if the model predicts values
     */
    public Map<String, Double> probabilities() {
        return probabilities(targets.get(0).name());
    }

    /** As {@link #probabilities()}, for the target of this name. */
    public Map<String, Double> probabilities(String target) {
        requireTask(Task.CLASSIFICATION);
        int index = model.targetIndex(target);
        int at = offsetOf(index);
        Map<String, Double> probabilities = new LinkedHashMap<>();
        for (String label : targets.get(index).classes()) {
            probabilities.put(label, numbers[at++]);
        }
        return Collections.unmodifiableMap(probabilities);
    }

    /** Returns the row's cells that are unlike the training rows; empty for an ordinary row. */
    public List<Drift> drift() {
        return DriftTally.of(model.trained(), inputs);
    }

    double[] inputsOf(TableModel maker) {
        if (!maker.equals(model)) {
            throw new InvalidInputException("the prediction was made by another model");
        }
        return inputs;
    }

    private int offsetOf(int target) {
        return targets.stream().limit(target).mapToInt(Target::width).sum();
    }

    private void requireTask(Task needed) {
        if (model.task() != needed) {
            throw new IllegalStateException(
                    needed == Task.CLASSIFICATION
                            ? "the model predicts values; use value"
                            : "the model predicts classes; use label or probabilities");
        }
    }

    @Override
    public String toString() {
        return IntStream.range(0, targets.size())
                .mapToObj(target -> targets.get(target).name() + "="
                        + (model.task() == Task.REGRESSION ? String.valueOf(numbers[target]) : labelOf(target)))
                .collect(Collectors.joining(", "));
    }
}
