package org.cascade4j.dl4j.internal;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A vertex whose activations stand for some of a cascade's units. DL4J's functions differ from the cascade's by a factor
 * and a constant, as tanh does from the sigmoid, and the next layer's weights make up for that.
 */
record UnitVertex(String name, List<Entry> entries) {
    /**
     * One activation of the vertex. The unit's value is the activation times the factor, plus the constant.
     *
     * @param unit its position in a row of weights, where the bias is 0
     */
    record Entry(int unit, double factor, double constant) {
        /** An activation that stands for no unit, and so gets no weight. */
        static final Entry UNUSED = new Entry(0, 0, 0);
    }

    /** Neighbouring units that share a factor and a constant. */
    static UnitVertex range(String name, int firstUnit, int width, double factor, double constant) {
        return new UnitVertex(
                name,
                IntStream.range(firstUnit, firstUnit + width)
                        .mapToObj(unit -> new Entry(unit, factor, constant))
                        .toList());
    }

    /** The weights on this vertex that give {@code gain} times the sum of these weights on the units. Biases are first. */
    double[] translate(double[] weights, double gain) {
        double[] translated = new double[1 + entries.size()];
        translated[0] = gain * weights[0];
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            translated[0] += gain * weights[entry.unit] * entry.constant;
            translated[1 + i] = gain * weights[entry.unit] * entry.factor;
        }
        return translated;
    }
}
