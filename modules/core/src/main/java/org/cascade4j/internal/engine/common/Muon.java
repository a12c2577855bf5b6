package org.cascade4j.internal.engine.common;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.StagePlan;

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

    /** The most embedding weights in one part of an update. */
    private static final int PART_WEIGHTS = 4096;

    private final StagePlan.Rates options;
    private final int connections;
    private final double[] momentum;

    /** Adam's second moments, from the outputs' weights on. */
    private final double[] squares;

    private final double[] inputFactors;

    /** The outputs and then the hidden layers from the last to the first, so the longest parts of an update start early. */
    private final List<Layer> layers = new ArrayList<>();

    private int steps;

    /** The incoming weights of a hidden layer, or of the outputs. */
    private final class Layer {
        private final int offset;
        private final int end;
        private final int units;
        private final int fanIn;
        private final double[] direction;
        private final double[] inputSquares = new double[inputFactors.length];
        private final double[] scratch = new double[inputFactors.length];

        Layer(int offset, int units, int fanIn) {
            this.offset = offset;
            this.units = units;
            this.fanIn = fanIn;
            end = offset + units * fanIn;
            direction = new double[end == connections ? 0 : units * fanIn];
        }

        void step(double[] weights, double[] gradient, double rate, ObjIntConsumer<double[]> orthogonalise) {
            updateMomentum(gradient, offset, end);
            if (end == connections) {
                stepByAdam(weights, gradient, offset, end, rate * options.outputRate(), 1);
            } else {
                stepOrthogonally(weights, gradient, rate, orthogonalise);
            }
            Arrays.fill(inputSquares, 0);
            for (int start = offset; start < end; start += fanIn) {
                System.arraycopy(weights, start, scratch, 0, scratch.length);
                addSquares(scratch, inputSquares);
            }
        }

        private void stepOrthogonally(
                double[] weights, double[] gradient, double rate, ObjIntConsumer<double[]> orthogonalise) {
            // The loops keep to one index, and copies do the shifting, because only then does the JIT compiler
            // vectorise.
            mix(gradient, 1 - MOMENTUM, momentum, MOMENTUM, offset, end);
            System.arraycopy(gradient, offset, direction, 0, direction.length);
            double norm = Math.sqrt(Vectors.dot(direction, 0, direction, direction.length));
            if (norm > MIN_NORM) {
                Vectors.scale(direction, 1 / norm);
                orthogonalise.accept(direction, units);
                System.arraycopy(direction, 0, gradient, offset, direction.length);
                mix(weights, 1, gradient, -rate * STEP_SIZE * Math.sqrt(Math.max(units, fanIn)), offset, end);
            }
        }

        void shrinkInputs(double[] weights) {
            for (int start = offset; start < end; start += fanIn) {
                System.arraycopy(weights, start, scratch, 0, scratch.length);
                multiply(scratch, inputFactors);
                System.arraycopy(scratch, 0, weights, start, scratch.length);
            }
        }
    }

    public Muon(Topology topology, StagePlan.Rates options) {
        this.options = options;
        connections = topology.connections();
        momentum = new double[topology.parameters()];
        squares = new double[momentum.length - topology.outputOffset()];
        inputFactors = new double[1 + topology.inputs()];
        int offset = 0;
        int fanIn = inputFactors.length;
        for (int size : topology.layers()) {
            layers.add(0, new Layer(offset, size, fanIn));
            offset += size * fanIn;
            fanIn += size;
        }
        layers.add(0, new Layer(offset, topology.outputs(), fanIn));
    }

    /** Changes the weights in place. It uses up the gradient, and the pass only to orthogonalise and for its threads. */
    public void step(double[] weights, double[] gradient, double rate, BatchPass pass) {
        steps++;
        int embeddingParts = (weights.length - connections + PART_WEIGHTS - 1) / PART_WEIGHTS;
        pass.update(layers.size() + embeddingParts, (part, orthogonalise) -> {
            if (part < layers.size()) {
                layers.get(part).step(weights, gradient, rate, orthogonalise);
            } else {
                int from = connections + (part - layers.size()) * PART_WEIGHTS;
                int to = Math.min(from + PART_WEIGHTS, weights.length);
                updateMomentum(gradient, from, to);
                stepByAdam(
                        weights,
                        gradient,
                        from,
                        to,
                        rate * options.embeddingRate(),
                        1 - rate * options.embeddingDecay());
            }
        });
        setInputFactors(rate * options.sparsity());
        pass.update(layers.size(), (part, orthogonalise) -> layers.get(part).shrinkInputs(weights));
    }

    private void updateMomentum(double[] gradient, int from, int to) {
        for (int i = from; i < to; i++) {
            momentum[i] = MOMENTUM * momentum[i] + (1 - MOMENTUM) * gradient[i] + FLOOR;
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
    private void setInputFactors(double amount) {
        Arrays.fill(inputFactors, 0);
        int units = 0;
        for (Layer layer : layers) {
            mix(inputFactors, 1, layer.inputSquares, 1, 0, inputFactors.length);
            units += layer.units;
        }
        for (int input = 1; input < inputFactors.length; input++) {
            inputFactors[input] = Math.max(0, 1 - amount / Math.sqrt(inputFactors[input] / units + EPSILON));
        }
        // The bias is not shrunk.
        inputFactors[0] = 1;
    }

    private static void mix(double[] values, double kept, double[] others, double share, int from, int to) {
        for (int i = from; i < to; i++) {
            values[i] = kept * values[i] + share * others[i];
        }
    }

    private static void addSquares(double[] values, double[] sums) {
        for (int i = 0; i < values.length; i++) {
            sums[i] += values[i] * values[i];
        }
    }

    private static void multiply(double[] values, double[] factors) {
        for (int i = 0; i < values.length; i++) {
            values[i] *= factors[i];
        }
    }
}
