package org.cascade4j.internal.boosting;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.ObliviousTree;
import org.cascade4j.internal.util.Vectors;

/**
 * Gradient boosting (Friedman 2001) of oblivious trees by
 * Newton steps. With several outputs, they take turns to choose the tests, and every tree has weights to them all. For
 * one thread at a time.
 */
public final class GradientBooster {
    private static final double RIDGE = 1;
    private static final double ROW_SHARE = 0.85;
    private static final double FEATURE_SHARE = 0.5;
    private static final int MIN_GROUPS = 2;

    /** No leaf's Newton step is longer, which matters where the curvature is near zero. */
    private static final double MAX_STEP = 10;

    private final BinnedFeatures data;
    private final TargetMatrix targets;
    private final RowLoss loss;
    private final RowRange train;
    private final double rate;
    private final SplittableRandom random;
    private final SplitFinder search;
    private final List<ObliviousTree> trees = new ArrayList<>();
    private final int outputs;

    /** [rows, outputs], for all the rows and not only those trained on. */
    private final double[] sums;

    private final float[] slopes;
    private final float[] curvatures;
    private final int[] leaves;
    private final int groupsPerTree;

    /**
     * How the trees are grown.
     *
     * @param depth the most tests in a tree
     * @param rate the share of its Newton step that a tree takes
     */
    public record Options(int depth, double rate, long seed) {}

    /** The data must have a feature. The sums to start from, [rows, outputs], are copied. */
    public GradientBooster(
            BinnedFeatures data,
            TargetMatrix targets,
            Objective objective,
            double[] start,
            RowRange train,
            Options options) {
        this.data = data;
        this.targets = targets;
        this.train = train;
        outputs = start.length / targets.size();
        loss = new RowLoss(objective, outputs);
        rate = options.rate();
        random = new SplittableRandom(options.seed());
        groupsPerTree = Math.min(data.groups(), Math.max(MIN_GROUPS, (int) Math.round(FEATURE_SHARE * data.groups())));
        search = new SplitFinder(targets.size(), groupsPerTree, options.depth(), random);
        sums = start.clone();
        slopes = new float[sums.length];
        curvatures = new float[sums.length];
        leaves = search.leaves();
    }

    public List<ObliviousTree> trees() {
        return Collections.unmodifiableList(trees);
    }

    /** The present sums of these rows, [rows, outputs]. */
    public double[] sums(RowRange rows) {
        double[] part = new double[rows.count() * outputs];
        for (int i = 0; i < rows.count(); i++) {
            System.arraycopy(sums, rows.row(i, targets.size()) * outputs, part, i * outputs, outputs);
        }
        return part;
    }

    /** The weighted loss, summed over these rows. */
    public double loss(RowRange rows) {
        double total = 0;
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.row(i, targets.size());
            total += targets.weights()[row] * loss.loss(sums, targets.targets(), row * outputs);
        }
        return total;
    }

    /** Adds one tree. */
    public void grow() {
        // The training range may wrap round the end of the rows.
        int from = train.start() % targets.size();
        int to = Math.min(from + train.count(), targets.size());
        int wrapped = train.count() - (to - from);
        double spread = loss.needsSpread() ? meanAbsoluteError() : 0;
        loss.derivatives(sums, targets, from, to, spread, slopes, curvatures);
        loss.derivatives(sums, targets, 0, wrapped, spread, slopes, curvatures);
        search.clearSample();
        search.sample(from, to, ROW_SHARE);
        search.sample(0, wrapped, ROW_SHARE);
        search.load(slopes, curvatures, outputs, trees.size() % outputs, RIDGE);
        BinnedFeatures.View view = data.view(trees.size() / outputs);
        List<SplitFinder.Split> tests =
                search.search(view, Arrays.copyOf(Vectors.permutation(data.groups(), random), groupsPerTree));
        double[] leafSums = new double[(2 * outputs) << tests.size()];
        addToLeaves(from, to, leafSums);
        addToLeaves(0, wrapped, leafSums);
        float[] weights = new float[leafSums.length / 2];
        for (int i = 0; i < weights.length; i++) {
            double step = -leafSums[2 * i] / (leafSums[2 * i + 1] + RIDGE);
            weights[i] = (float) (rate * Math.max(-MAX_STEP, Math.min(step, MAX_STEP)));
        }
        addToSums(weights);
        trees.add(new ObliviousTree(
                tests.stream().mapToInt(test -> view.features()[test.slot()]).toArray(),
                tests.stream()
                        .mapToDouble(test -> view.thresholds()[test.slot()][test.bin()])
                        .toArray(),
                weights));
    }

    private double meanAbsoluteError() {
        double total = Float.MIN_NORMAL;
        for (int i = 0; i < train.count(); i++) {
            int at = train.row(i, targets.size()) * outputs;
            total += Math.min(Math.abs(sums[at] - targets.targets()[at]), MAX_STEP);
        }
        return Math.max(total / train.count(), 1e-6);
    }

    private void addToLeaves(int from, int to, double[] leafSums) {
        for (int output = 0; output < outputs; output++) {
            for (int row = from; row < to; row++) {
                int at = 2 * (leaves[row] * outputs + output);
                leafSums[at] += slopes[row * outputs + output];
                leafSums[at + 1] += curvatures[row * outputs + output];
            }
        }
    }

    private void addToSums(float[] weights) {
        for (int output = 0; output < outputs; output++) {
            for (int row = 0; row < leaves.length; row++) {
                sums[row * outputs + output] += weights[leaves[row] * outputs + output];
            }
        }
    }
}
