package org.cascade4j.internal.fit;

/**
 * One input of the network: a column's value held within two bounds, and then scaled. A column's several inputs with
 * bounds end to end make a piecewise-linear encoding of it.
 */
public record ScaledInput(int column, double low, double high, Scale scale) {
    public ScaledInput {
        if (column < 0 || !(low <= high)) {
            throw new IllegalArgumentException("an input needs a column and rising bounds");
        }
    }

    static ScaledInput unbounded(int column, Scale scale) {
        return new ScaledInput(column, -Double.MAX_VALUE, Double.MAX_VALUE, scale);
    }

    public boolean bounded() {
        return high < Double.MAX_VALUE;
    }

    public double of(double[] columns) {
        double value = columns[column];
        return scale.apply(value < low ? low : value > high ? high : value);
    }

    /** Encodes many rows of its column at once. */
    void encode(double[] values, double[] inputs) {
        double offset = scale.offset();
        double divisor = scale.divisor();
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = (Math.max(low, Math.min(values[i], high)) - offset) / divisor;
        }
    }

    /** The same in float32. What rounding the offset loses is put back after the subtraction. */
    void encode(float[] values, float[] inputs) {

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
