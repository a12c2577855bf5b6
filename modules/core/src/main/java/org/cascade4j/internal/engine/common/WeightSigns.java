package org.cascade4j.internal.engine.common;

import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.internal.data.Direction;
import org.cascade4j.internal.model.network.Topology;

/**
 * The signs of a cascade's weights that make its outputs monotone in some inputs. Each unit has a direction in which it follows the
 * outputs' rise along those inputs, or is free, and then does not depend on them at all. A weight from a unit that has a direction
 * has the sign of the two ends' product, and is 0 into a free unit. Any rising activation function then keeps the directions.
 * Increasing ReLU units add convex shapes and decreasing ones concave shapes, and both may see the other inputs in any way.
 */
public final class WeightSigns {
    /** Of a network that has no constraint. */
    public static final WeightSigns NONE = new WeightSigns(new int[0], new int[0]);

    /** Hidden units take these in turn, so a unit keeps its own as the network grows. */
    private static final List<Direction> HIDDEN =
            List.of(Direction.INCREASING, Direction.DECREASING, Direction.FREE, Direction.FREE);

    /** Of the weights that are constrained. */
    private final int[] positions;

    /** 1, -1, or 0 for a weight that must be 0. */
    private final int[] signs;

    private WeightSigns(int[] positions, int[] signs) {
        this.positions = positions;
        this.signs = signs;
    }

    /** For one network of this shape. The directions are those of its first inputs, and any others are free. */
    public static WeightSigns of(Topology topology, List<Direction> inputs) {
        if (inputs.stream().noneMatch(Direction::isConstrained)) {
            return NONE;
        }
        int firstHidden = 1 + topology.inputs();
        int[] units = new int[topology.units()];
        IntStream.range(0, inputs.size())
                .forEach(input -> units[1 + input] = inputs.get(input).sign());
        IntStream.range(0, topology.hidden())
                .forEach(unit -> units[firstHidden + unit] =
                        HIDDEN.get(unit % HIDDEN.size()).sign());
        IntStream.Builder positions = IntStream.builder();
        IntStream.Builder signs = IntStream.builder();
        int[] fanIns = topology.fanIns();
        for (int to = 0, offset = 0; to < fanIns.length; offset += fanIns[to++]) {
            int own = to < topology.hidden() ? units[firstHidden + to] : 1;
            for (int from = 0; from < fanIns[to]; from++) {
                if (units[from] != 0) {
                    positions.add(offset + from);
                    signs.add(own * units[from]);
                }
            }
        }
        return new WeightSigns(positions.build().toArray(), signs.build().toArray());
    }

    public boolean constrainAny() {
        return positions.length > 0;
    }

    /** Sets each weight that has a forbidden sign to 0. */
    public void project(double[] weights) {
        for (int i = 0; i < positions.length; i++) {
            if (signs[i] * weights[positions[i]] <= 0) {
                weights[positions[i]] = 0;
            }
        }
    }

    /** Clears the gradient of each weight that is 0 and may not descend it, so that a step is not spent on such moves. */
    public void mask(double[] weights, double[] gradient) {
        for (int i = 0; i < positions.length; i++) {
            if (weights[positions[i]] == 0 && signs[i] * gradient[positions[i]] >= 0) {
                gradient[positions[i]] = 0;
            }
        }
    }
}
