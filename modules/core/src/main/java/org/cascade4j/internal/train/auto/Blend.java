package org.cascade4j.internal.train.auto;

import java.util.Comparator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.cascade4j.internal.boosting.RowLoss;
import org.cascade4j.internal.boosting.TargetMatrix;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.jspecify.annotations.Nullable;

/**
 * How far the outputs follow the network and the boosted trees from a constant: constant + a·(network - constant) +
 * b·(trees - constant). The two factors are fitted on held-out rows. They may both be 0, so the result is never worse
 * there than the constant, and their sum corrects over-confidence.
 */
record Blend(double network, double trees) {
    private static final int MAX_CELLS = 150_000;
    static final double MAX_TOTAL = 1.5;
    private static final double MAX_UNSCALING = 10;

    /** A part whose factor is below this is not worth its size and its time at prediction. */
    private static final double MIN_FACTOR = 0.04;

    private static final int SEARCH_STEPS = 9;

    /**
     * The sums are [rows, outputs]. The blend is of the network, and of the trees with what they started from. Their two shares add up to at
     * most {@code maxTotal}.
     *
     * @param treesStart the share of the network that the trees started from, which their sums leave out
     */
    static Blend fit(
            RowLoss loss,
            TargetMatrix targets,
            double[] constant,
            double[] networkSums,
            double @Nullable [] treeSums,
            double treesStart,
            double maxTotal) {
        ToDoubleFunction<Blend> error = error(loss, targets, constant, networkSums, treeSums);
        double share = treeSums == null ? 0 : minimum(each -> error.applyAsDouble(of(1, each, treesStart)), 1);
        double roundedShare = share < MIN_FACTOR ? 0 : share > 1 - MIN_FACTOR ? 1 : share;
        double total = minimum(each -> error.applyAsDouble(of(each, roundedShare, treesStart)), maxTotal);
        return Stream.of(of(1, roundedShare, treesStart), of(total, roundedShare, treesStart), new Blend(0, 0))
                .min(Comparator.comparingDouble(error))
                .orElseThrow();
    }

    private static ToDoubleFunction<Blend> error(
            RowLoss loss, TargetMatrix targets, double[] constant, double[] networkSums, double @Nullable [] treeSums) {
        double[] sums = new double[networkSums.length];
        int stride = sums.length / MAX_CELLS + 1;
        return blend -> {
            double total = 0;
            for (int row = 0; row < targets.size(); row += stride) {
                blend.apply(constant, networkSums, treeSums, sums, row);
                total += targets.weights()[row] * loss.loss(sums, targets.targets(), row * constant.length);
            }
            return total;
        };
    }

    /** The factor that makes the network of an earlier blend best by itself. */
    static Blend unscaling(RowLoss loss, TargetMatrix targets, double[] constant, double[] networkSums) {
        return fit(loss, targets, constant, networkSums, null, 0, MAX_UNSCALING);
    }

    /** The factor that makes the trees of an earlier blend best beside this share of a network. */
    static double unscaling(
            RowLoss loss,
            TargetMatrix targets,
            double[] constant,
            double[] networkSums,
            double networkShare,
            double[] treeSums) {
        ToDoubleFunction<Blend> error = error(loss, targets, constant, networkSums, treeSums);
        return minimum(factor -> error.applyAsDouble(new Blend(networkShare, factor)), MAX_UNSCALING);
    }

    private static Blend of(double total, double treeShare, double treesStart) {
        return new Blend(total * (1 - treeShare + treeShare * treesStart), total * treeShare);
    }

    /** Golden-section search from 0 to {@code max}. */
    private static double minimum(DoubleUnaryOperator function, double max) {
        double ratio = (Math.sqrt(5) - 1) / 2;
        double near = 0;
        double far = max;
        double inner = ratio * max;
        double value = function.applyAsDouble(inner);
        for (int step = 0; step < SEARCH_STEPS; step++) {
            double probe = near + ratio * (inner - near);
            double probed = function.applyAsDouble(probe);
            if (probed < value) {
                far = inner;
                inner = probe;
                value = probed;
            } else {
                near = far;
                far = probe;
            }
        }
        return inner;
    }

    /** Writes one row of the blended sums. */
    void apply(double[] constant, double[] networkSums, double @Nullable [] treeSums, double[] sums, int row) {
        for (int output = 0, at = row * constant.length; output < constant.length; output++, at++) {
            sums[at] = constant[output]
                    + network * (networkSums[at] - constant[output])
                    + (treeSums == null ? 0 : trees * (treeSums[at] - constant[output]));
        }
    }

    /** The network's part, with the constant. */
    Network applyTo(Network trained, double[] constant) {
        Topology topology = trained.topology();
        double[] weights = trained.weights();
        for (int start = 0; start < weights.length; start += topology.parameters()) {
            for (int output = 0; output < constant.length; output++) {
                int bias = start + topology.outputOffset() + output * topology.units();
                for (int i = bias; i < bias + topology.units(); i++) {
                    weights[i] *= network;
                }
                weights[bias] += (1 - network) * constant[output];
            }
        }
        return trained.withWeights(weights);
    }
}
