package org.cascade4j.internal.fit;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.spi.engine.Rows;
import org.jspecify.annotations.Nullable;

/** Rows held in Java arrays, which are not copied. */
public final class ArrayRows implements Rows {
    private final double[][] inputs;
    private final double[][] targets;
    private final double @Nullable [] weights;

    /** There must be a row. Null weights are all one. */
    public ArrayRows(double[][] inputs, double[][] targets, double @Nullable [] weights) {
        this.inputs = inputs;
        this.targets = targets;
        this.weights = weights;
    }

    public static ArrayRows concat(List<ArrayRows> parts) {
        return new ArrayRows(
                parts.stream().flatMap(part -> Arrays.stream(part.inputs)).toArray(double[][]::new),
                parts.stream().flatMap(part -> Arrays.stream(part.targets)).toArray(double[][]::new),
                parts.stream()
                        .flatMapToDouble(part -> IntStream.range(0, part.size()).mapToDouble(part::weight))
                        .toArray());
    }

    public ArrayRows withWeights(double[] replacement) {
        return new ArrayRows(inputs, targets, replacement);
    }

    @Override
    public int size() {
        return inputs.length;
    }

    @Override
    public int inputs() {
        return inputs[0].length;
    }

    @Override
    public int targets() {
        return targets[0].length;
    }

    @Override
    public void read(int row, double[] input, double[] target) {
        System.arraycopy(inputs[row], 0, input, 0, input.length);
        System.arraycopy(targets[row], 0, target, 0, target.length);
    }

    @Override
    public double weight(int row) {
        return weights == null ? 1 : weights[row];
    }
}
