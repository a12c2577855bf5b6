package org.cascade4j.internal.data;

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
