package org.cascade4j.internal.optimise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.cascade4j.spi.network.Topology;
import org.cascade4j.spi.network.Vectors;

/**
 * The update of one stage of {@code auto}. Each hidden layer moves along its momentum made nearly orthogonal (Muon;
 * Jordan and others 2024), which gives rare and correlated inputs their share of every step. The outputs move by Adam
 * (Kingma and Ba 2015). The rate rises for a few epochs and then falls in a line to zero.
 */
public final class Muon implements UpdateRule {
    private static final double MOMENTUM = 0.9;
    private static final double SQUARES_MOMENTUM = 0.95;
    private static final int WARM_UP = 5;

    /** The root mean square of a hidden layer's step, in rates; about that of Adam's. */
    private static final double STEP_SIZE = 0.2;

    /**
     * How far and how sparsely to move.
     *
     * @param sparsity the root mean square that a step takes away from each input's outgoing weights, in rates
     */
    public record Schedule(int epochs, double rate, double sparsity) {}

    private final Topology topology;
    private final int[] fanIns;
    private final Schedule schedule;
    private final ObjIntConsumer<double[]> orthogonalise;
    private final double[] momentum;
    private final double[] squares;
    private final List<double[]> directions = new ArrayList<>();
    private int epoch;

    /** The function makes a matrix of so many rows nearly orthogonal. */
    public Muon(Topology topology, Schedule schedule, ObjIntConsumer<double[]> orthogonalise) {
        this.topology = topology;
        this.schedule = schedule;
        this.orthogonalise = orthogonalise;
        fanIns = topology.fanIns();
        momentum = new double[topology.connections()];
        squares = new double[momentum.length - topology.outputOffset()];
        int unit = 0;
        for (int size : topology.layers()) {
            directions.add(new double[size * fanIns[unit]]);
            unit += size;
        }
    }

    @Override
    public void step(double[] weights, double[] gradient) {
        double rate = schedule.rate() * Math.min(1, (epoch + 1.0) / WARM_UP) * (1 - (double) epoch / schedule.epochs());
        epoch++;
        for (int i = 0; i < weights.length; i++) {
            momentum[i] = MOMENTUM * momentum[i] + (1 - MOMENTUM) * gradient[i];
        }
        int offset = 0;
        for (int layer = 0; layer < directions.size(); offset += directions.get(layer++).length) {
            stepLayer(weights, gradient, offset, layer, rate);
        }
        stepOutputs(weights, gradient, offset, rate);
        shrinkInputs(weights, rate * schedule.sparsity());
    }

    private void stepLayer(double[] weights, double[] gradient, int offset, int layer, double rate) {
        double[] direction = directions.get(layer);
        int units = topology.layers().get(layer);
        for (int i = 0; i < direction.length; i++) {
            direction[i] = MOMENTUM * momentum[offset + i] + (1 - MOMENTUM) * gradient[offset + i];
        }
        double norm = Math.sqrt(Vectors.dot(direction, 0, direction, direction.length));
        if (norm > 0) {
            Vectors.scale(direction, 1 / norm);
            orthogonalise.accept(direction, units);
            double length = rate * STEP_SIZE * Math.sqrt(Math.max(units, direction.length / units));
            for (int i = 0; i < direction.length; i++) {
                weights[offset + i] -= length * direction[i];
            }
        }
    }

    private void stepOutputs(double[] weights, double[] gradient, int offset, double rate) {
        double length =
                rate * Math.sqrt(1 - StrictMath.pow(SQUARES_MOMENTUM, epoch)) / (1 - StrictMath.pow(MOMENTUM, epoch));
        for (int i = 0; i < squares.length; i++) {
            double slope = gradient[offset + i];
            squares[i] = SQUARES_MOMENTUM * squares[i] + (1 - SQUARES_MOMENTUM) * slope * slope;
            weights[offset + i] -= length * momentum[offset + i] / (Math.sqrt(squares[i]) + 1e-12);
        }
    }

    /** The group lasso's step: an input that the gradient does not keep pulling on is switched off. */
    private void shrinkInputs(double[] weights, double amount) {
        double[] factors = new double[1 + topology.inputs()];
        for (int unit = 0, offset = 0; unit < fanIns.length; offset += fanIns[unit++]) {
            for (int input = 1; input < factors.length; input++) {
                factors[input] += weights[offset + input] * weights[offset + input];
            }
        }
        Arrays.setAll(factors, input -> Math.max(0, 1 - amount / Math.sqrt(factors[input] / fanIns.length + 1e-12)));
        for (int unit = 0, offset = 0; unit < fanIns.length; offset += fanIns[unit++]) {
            for (int input = 1; input < factors.length; input++) {
                weights[offset + input] *= factors[input];
            }
        }
    }
}
