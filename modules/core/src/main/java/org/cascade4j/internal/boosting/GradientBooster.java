package org.cascade4j.internal.boosting;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.Direction;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.ObliviousTree;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.spi.engine.TreePass;

/**
 * Gradient boosting (Friedman 2001) of oblivious trees by Newton steps, as a loop over a {@link TreePass}. With several outputs,
 * they take turns to choose the tests, and every tree has weights to them all. For one thread at a time.
 */
public final class GradientBooster {

    /** No leaf's Newton step is longer, which matters where the curvature is near zero. */
    private static final double MAX_STEP = 10;

    private final Binning binning;
    private final TreePass pass;
    private final int outputs;
    private final RowRange train;
    private final Options options;
    private final Regularisation regularisation;
    private final SplittableRandom random;
    private final SplitFinder finder;
    private final int groupsPerTree;
    private final List<TreePass.Tree> binnedTrees = new ArrayList<>();
    private final List<ObliviousTree> trees = new ArrayList<>();
    private double spread = 1;

    /** That of an average row of the latest batch, and at most the ridge. */
    private double rowCurvature;

    /**
     * How the trees are grown.
     *
     * @param depth the most tests in a tree
     * @param rate the share of its Newton step that a tree takes
     * @param batchRows the most rows that a tree learns from. The training rows must be shuffled if they are more
     */
    public record Options(int depth, double rate, int batchRows, Regularisation regularisation, long seed) {
        public Options(int depth, double rate, long seed) {
            this(depth, rate, Integer.MAX_VALUE, Regularisation.ALONE, seed);
        }
    }

    /** On the calling thread. The data must have a feature. The sums to start from are [rows, outputs]. */
    public GradientBooster(
            BinnedFeatures data,
            TargetMatrix targets,
            Objective objective,
            double[] start,
            RowRange train,
            Options options) {
        this(
                data.binning(),
                new HostTreePass(data.with(targets, start.clone(), objective), WorkerPool.CALLER),
                WorkerPool.CALLER,
                start.length / targets.size(),
                train,
                options);
    }

    /** The pool searches the histograms. It and the pass stay the caller's to close. */
    public GradientBooster(
            Binning binning, TreePass pass, WorkerPool pool, int outputs, RowRange train, Options options) {
        this.binning = binning;
        this.pass = pass;
        this.outputs = outputs;
        this.train = train;
        this.options = options;
        regularisation = options.regularisation();
        random = new SplittableRandom(options.seed());
        groupsPerTree = Math.min(binning.groups(), Math.max(SplitFinder.MIN_GROUPS, (int)
                Math.round(regularisation.featureShare() * binning.groups())));
        finder = new SplitFinder(pass, pool, groupsPerTree, options.depth(), regularisation.gainNoise(), random);
    }

    public List<ObliviousTree> trees() {
        return Collections.unmodifiableList(trees);
    }

    /** The present sums of these rows, [rows, outputs]. */
    public double[] sums(RowRange rows) {
        return pass.sums(rows);
    }

    /** The weighted loss, summed over these rows. */
    public double loss(RowRange rows) {
        return pass.loss(rows);
    }

    /** Adds one tree. */
    public void grow() {
        TreePass.Totals totals = startTree();
        int[] groups = Arrays.copyOf(Vectors.permutation(binning.groups(), random), groupsPerTree);
        finishTree(finder.search(binning.views().get(view()), groups, totals, regularisation.ridge()));
    }

    /** Adds a tree that has the tests of another booster's at this place, with weights of its own. It needs no search. */
    public void follow(GradientBooster other) {
        startTree();
        finishTree(other.binnedTrees.get(trees.size()).tests());
    }

    private int view() {
        return trees.size() / outputs % binning.views().size();
    }

    /** The spread is that of the tree before, so the first tree measures it first. */
    private TreePass.Totals startTree() {
        if (trees.isEmpty()) {
            differentiate();
        }
        return differentiate();
    }

    /** The batches are of one size, and evenly spaced over the training rows. */
    private TreePass.Totals differentiate() {
        int size = Math.min(options.batchRows(), train.count());
        int batches = (train.count() - 1) / size + 1;
        long offset = (long) (train.count() - size) * (trees.size() % batches) / Math.max(1, batches - 1);
        TreePass.Totals totals = pass.differentiate(new TreePass.Batch(
                new RowRange((int) (train.start() + offset), size),
                view(),
                trees.size() % outputs,
                batches > 1 ? 1 : regularisation.rowShare(),
                random.nextLong(),
                spread));
        spread = Math.max(totals.errors() / size, 1e-6);
        rowCurvature = Math.min(totals.curvatures() / size, regularisation.ridge());
        return totals;
    }

    private void finishTree(List<TreePass.Split> tests) {

        double[] leafSums = pass.leafSums(tests);
        double[] steps = constrained(tests, steps(leafSums), leafSums);
        float[] weights = new float[steps.length];
        for (int i = 0; i < weights.length; i++) {
            weights[i] = (float) (options.rate() * steps[i]);
        }
        TreePass.Tree tree = new TreePass.Tree(view(), List.copyOf(tests), weights);
        pass.add(tree);
        binnedTrees.add(tree);
        trees.add(binning.unbinned(tree));
    }

    /** The steps that lower the loss's quadratic model most, of those that keep the features' directions. */
    private double[] constrained(List<TreePass.Split> tests, double[] steps, double[] leafSums) {
        Binning.View view = binning.views().get(view());
        List<Direction> directions =
                tests.stream().map(test -> view.direction(test.slot())).toList();
        if (directions.stream().noneMatch(Direction::isConstrained)) {
            return steps;
        } else if (outputs > 1) {
            throw new IllegalArgumentException("only trees of one output can keep a direction");
        }
        double[] curvatures = new double[steps.length];
        Arrays.setAll(curvatures, leaf -> leafSums[2 * leaf + 1] + regularisation.ridge());
        return MonotoneLeaves.project(directions, steps, curvatures);
    }

    /**
     * The leaves' Newton steps, [leaf, output]. Each leaf also counts one average row that asks for its parent's step. So a row in a
     * leaf with few training rows, or none, still gets what the earlier tests know of it.
     */
    private double[] steps(double[] leafSums) {
        double[] steps = new double[leafSums.length / 2];
        double[] parents = new double[outputs];
        if (steps.length > outputs) {
            double[] merged = new double[steps.length];
            Arrays.setAll(merged, i -> leafSums[i] + leafSums[i + merged.length]);
            parents = steps(merged);
        }
        for (int i = 0; i < steps.length; i++) {
            double step = (rowCurvature * parents[i % parents.length] - leafSums[2 * i])
                    / (leafSums[2 * i + 1] + regularisation.ridge());
            steps[i] = Math.max(-MAX_STEP, Math.min(step, MAX_STEP));
        }
        return steps;
    }
}
