package org.cascade4j.internal.model;

import java.io.Serializable;

/**
 * One dense input of the network: a feature held within two bounds, and then scaled. A feature's several inputs with
 * bounds end to end make a piecewise-linear encoding of it.
 */
public record ScaledInput(int feature, double low, double high, Scale scale) implements Serializable {
    public ScaledInput {
        if (feature < 0 || !(low <= high)) {
            throw new IllegalArgumentException("an input needs a feature and rising bounds");
        }
    }

    public static ScaledInput unbounded(int feature, Scale scale) {
        return new ScaledInput(feature, -Double.MAX_VALUE, Double.MAX_VALUE, scale);
    }

    public boolean bounded() {
        return high < Double.MAX_VALUE;
    }

    public double of(double[] features) {
        double value = features[feature];
        return scale.apply(value < low ? low : value > high ? high : value);
    }

    /** Encodes many rows of its feature at once. */
    public void encode(double[] values, double[] inputs) {
        double offset = scale.offset();
        double divisor = scale.divisor();
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = (Math.max(low, Math.min(values[i], high)) - offset) / divisor;
        }
    }

    /** The same in float32. What rounding the offset loses is put back after the subtraction. */
    public void encode(float[] values, float[] inputs) {

        float offset = (float) scale.offset();
        float factor = (float) (1 / scale.divisor());
        float lost = (float) ((offset - scale.offset()) / scale.divisor());
        float floor = (float) scale.apply(low);
        float ceiling = (float) scale.apply(high);
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = Math.max(floor, Math.min((values[i] - offset) * factor + lost, ceiling));
        }
    }
}
