package org.cascade4j.spi.engine;

import java.io.Serializable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cascade4j.spi.network.Topology;
import org.cascade4j.spi.network.Vectors;

/**
 * The update of one member in one stage of {@code auto}. Each hidden layer moves along its momentum made nearly
 * orthogonal (Muon; Jordan and others 2024), which gives rare and correlated inputs their share of every step. The
 * outputs and the embeddings move by Adam (Kingma and Ba 2015).
 */
public final class Muon {
    public static final double MOMENTUM = 0.9;
    public static final double SQUARES_MOMENTUM = 0.95;
    public static final double EPSILON = 1e-12;

    /** Keeps a moment that gets no gradient from decaying into subnormal numbers, which are slow. */
    private static final double FLOOR = 1e-140;

    /** A direction shorter than this is only {@link #FLOOR}. */
    private static final double MIN_NORM = 1e-100;

    /** The root mean square of a hidden layer's step, in rates; about that of Adam's. */
    public static final double STEP_SIZE = 0.2;

    /**
     * How far to move, and how hard to regularise. All but the first are in units of the step's rate.
     *
     * @param rate the largest learning rate
     * @param outputRate the outputs' rate
     * @param embeddingRate the embeddings' rate
     * @param embeddingDecay the share of each embedding weight that a step takes away
     * @param sparsity the root mean square that a step takes away from each input's outgoing weights
     */
    public record Options(
            double rate, double outputRate, double embeddingRate, double embeddingDecay, double sparsity) implements Serializable {}

    private final Options options;
    private final List<Integer> layers;
    private final int[] fanIns;
    private final int connections;
    private final double[] momentum;

    /** Adam's second moments, from the outputs' weights on. */
    private final double[] squares;

    private final double[] inputFactors;
    private final double[] scratch;
    private final List<double[]> directions = new ArrayList<>();
    private int steps;

    public Muon(Topology topology, Options options) {
        this.options = options;
        layers = topology.layers();
        fanIns = topology.fanIns();
        connections = topology.connections();
        momentum = new double[topology.parameters()];
        squares = new double[momentum.length - topology.outputOffset()];
        inputFactors = new double[1 + topology.inputs()];
        scratch = new double[inputFactors.length];
        int unit = 0;
        for (int size : layers) {
            directions.add(new double[size * fanIns[unit]]);
            unit += size;
        }
    }

    /** Changes the weights in place. It uses up the gradient, and the pass only to orthogonalise. */
    public void step(double[] weights, double[] gradient, double rate, BatchPass pass) {
        steps++;
        for (int i = 0; i < weights.length; i++) {
            momentum[i] = MOMENTUM * momentum[i] + (1 - MOMENTUM) * gradient[i] + FLOOR;
        }
        int offset = 0;
        for (int layer = 0; layer < directions.size(); offset += directions.get(layer++).length) {
            stepLayer(weights, gradient, offset, layer, rate, pass);
        }
        stepByAdam(weights, gradient, offset, connections, rate * options.outputRate(), 1);
        stepByAdam(
                weights,
                gradient,
                connections,
                weights.length,
                rate * options.embeddingRate(),
                1 - rate * options.embeddingDecay());
        shrinkInputs(weights, rate * options.sparsity());
    }

    private void stepLayer(double[] weights, double[] gradient, int offset, int layer, double rate, BatchPass pass) {
        double[] direction = directions.get(layer);
        int units = layers.get(layer);
        int end = offset + direction.length;
        // The loops keep to one index, and copies do the shifting, because only then does the JIT compiler vectorise.
        for (int i = offset; i < end; i++) {
            gradient[i] = MOMENTUM * momentum[i] + (1 - MOMENTUM) * gradient[i];
        }
        System.arraycopy(gradient, offset, direction, 0, direction.length);
        double norm = Math.sqrt(Vectors.dot(direction, 0, direction, direction.length));
        if (norm > MIN_NORM) {
            Vectors.scale(direction, 1 / norm);
            pass.orthogonalise(direction, units);
            System.arraycopy(direction, 0, gradient, offset, direction.length);
            double length = rate * STEP_SIZE * Math.sqrt(Math.max(units, direction.length / units));
            for (int i = offset; i < end; i++) {
                weights[i] -= length * gradient[i];
            }
        }
    }

    private void stepByAdam(double[] weights, double[] gradient, int from, int to, double rate, double kept) {
        double length =
                rate * Math.sqrt(1 - StrictMath.pow(SQUARES_MOMENTUM, steps)) / (1 - StrictMath.pow(MOMENTUM, steps));
        int shift = weights.length - squares.length;
        for (int i = from; i < to; i++) {
            squares[i - shift] =
                    SQUARES_MOMENTUM * squares[i - shift] + (1 - SQUARES_MOMENTUM) * gradient[i] * gradient[i] + FLOOR;
        }
        System.arraycopy(squares, from - shift, gradient, from, to - from);
        for (int i = from; i < to; i++) {
            weights[i] = kept * weights[i] - length * momentum[i] / (Math.sqrt(gradient[i]) + EPSILON);
        }
    }

    /** The group lasso's step: an input that the gradient does not keep pulling on is switched off. */
    private void shrinkInputs(double[] weights, double amount) {
        Arrays.fill(inputFactors, 0);
        for (int unit = 0, offset = 0; unit < fanIns.length; offset += fanIns[unit++]) {
            System.arraycopy(weights, offset, scratch, 0, scratch.length);
            for (int input = 0; input < scratch.length; input++) {
                inputFactors[input] += scratch[input] * scratch[input];
            }
        }
        Arrays.setAll(
                inputFactors,
                input -> Math.max(0, 1 - amount / Math.sqrt(inputFactors[input] / fanIns.length + EPSILON)));
        // The bias is not shrunk.
        inputFactors[0] = 1;
        for (int unit = 0, offset = 0; unit < fanIns.length; offset += fanIns[unit++]) {
            System.arraycopy(weights, offset, scratch, 0, scratch.length);
            for (int input = 0; input < scratch.length; input++) {
                scratch[input] *= inputFactors[input];
            }
            System.arraycopy(scratch, 0, weights, offset, scratch.length);
        }
    }
}
