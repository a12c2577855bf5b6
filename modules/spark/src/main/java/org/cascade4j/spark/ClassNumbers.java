package org.cascade4j.spark;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.ml.linalg.Vectors;
import org.cascade4j.InvalidInputException;
import org.jspecify.annotations.Nullable;

/**
 * A model's classes as Spark's evaluators expect them.
 *
 * @param numbers each class's own, if all are numbers, and otherwise its index
 * @param indices in a vector of probabilities: the number, if all are small whole ones, and otherwise the index
 */
record ClassNumbers(List<String> classes, List<Double> numbers, List<Integer> indices) implements Serializable {
    static ClassNumbers of(List<String> classes) {
        List<Integer> positions = IntStream.range(0, classes.size()).boxed().toList();
        return new ClassNumbers(
                classes,
                classes.stream().allMatch(label -> label.matches("-?\\d+(\\.\\d+)?"))
                        ? classes.stream().map(Double::valueOf).toList()
                        : positions.stream().map(Integer::doubleValue).toList(),
                classes.stream().allMatch(label -> label.matches("0|[1-9]\\d{0,2}"))
                        ? classes.stream().map(Integer::valueOf).toList()
                        : positions);
    }

    /** Refuses thresholds that Spark's own classifiers would. */
    void check(double[] thresholds) {
        int size = classes.isEmpty() ? 0 : Collections.max(indices) + 1;
        if (thresholds.length > 0 && thresholds.length != size) {
            throw new InvalidInputException(
                    "thresholds has " + thresholds.length + " entries, and the probability vector has " + size);
        } else if (Arrays.stream(thresholds).anyMatch(each -> !(each >= 0))
                || Arrays.stream(thresholds).filter(each -> each == 0).count() > 1) {
            throw new InvalidInputException("thresholds must be above 0, except for at most one 0");
        }
    }

    /** The four {@link OutputColumns}, from a label and then each class's probability. Any thresholds overrule the label. */
    Stream<?> cells(List<@Nullable Object> figures, double[] thresholds) {
        double[] probabilities = new double[Collections.max(indices) + 1];
        for (int i = 0; i < classes.size(); i++) {
            probabilities[indices.get(i)] = (Double) requireNonNull(figures.get(1 + i));
        }
        String label = String.valueOf(figures.get(0));
        double best = -1;
        for (int i = 0; thresholds.length > 0 && i < classes.size(); i++) {
            double ratio = probabilities[indices.get(i)] / thresholds[indices.get(i)];
            if (ratio > best) {
                best = ratio;
                label = classes.get(i);
            }
        }
        return Stream.of(
                numbers.get(classes.indexOf(label)),
                label,
                Vectors.dense(probabilities),
                Vectors.dense(Arrays.stream(probabilities).map(Math::log).toArray()));
    }
}
