package org.cascade4j.tabular;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.internal.schema.Target;

/** What a {@link TableModel} predicts for one row. The methods without a target's name are for the first target. */
public final class Prediction {
    private final List<Target> targets;
    private final double[] numbers;

    Prediction(List<Target> targets, double[] numbers) {
        this.targets = targets;
        this.numbers = numbers;
    }

    /**
     * Returns the value, in the target's own units.
     *
     * @throws IllegalStateException if the model predicts classes
     */
    public double value() {
        return value(targets.get(0).name());
    }

    /** As {@link #value()}, for the target of this name. */
    public double value(String target) {
        return numbers[indexOf(target, Task.REGRESSION)];
    }

    /**
     * Returns the most probable class.
     *
     * @throws IllegalStateException if the model predicts values
     */
    public String label() {
        return label(targets.get(0).name());
    }

    /** As {@link #label()}, for the target of this name. */
    public String label(String target) {
        return Collections.max(probabilities(target).entrySet(), Map.Entry.comparingByValue())
                .getKey();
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
        int index = indexOf(target, Task.CLASSIFICATION);
        int at = targets.stream().limit(index).mapToInt(Target::width).sum();
        Map<String, Double> probabilities = new LinkedHashMap<>();
        for (String label : targets.get(index).classes()) {
            probabilities.put(label, numbers[at++]);
        }
        return Collections.unmodifiableMap(probabilities);
    }

    private int indexOf(String target, Task needed) {
        boolean values = targets.get(0).classes().isEmpty();
        if (values != (needed == Task.REGRESSION)) {
            throw new IllegalStateException(
                    values
                            ? "the model predicts values; use value"
                            : "the model predicts classes; use label or probabilities");
        }
        List<String> names = targets.stream().map(Target::name).toList();
        if (!names.contains(target)) {
            throw new InvalidInputException(
                    "the model has no target " + Names.quote(target) + Names.suggestion(target, names));
        }
        return names.indexOf(target);
    }

    @Override
    public String toString() {
        return targets.stream()
                .map(target -> target.name() + "="
                        + (target.classes().isEmpty() ? String.valueOf(value(target.name())) : label(target.name())))
                .collect(Collectors.joining(", "));
    }
}
