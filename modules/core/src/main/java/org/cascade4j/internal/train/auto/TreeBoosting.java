package org.cascade4j.internal.train.auto;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.boosting.BinnedFeatures;
import org.cascade4j.internal.boosting.GradientBooster;
import org.cascade4j.internal.boosting.TargetMatrix;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.ObliviousTree;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.train.growth.WorkCounter;

/**
 * Boosts trees for each share of the rows, side by side, until their summed validation loss stops falling. All
 * keep the same number of trees, so no fold's own noise chooses its size.
 */
final class TreeBoosting {
    private static final int MIN_DEPTH = 4;
    private static final int MAX_DEPTH = 7;
    private static final int BINS = 252;

    /** Finer bins of a cross-fitted mean would let a tree tell the folds apart, and read a row's target from that. */
    private static final int LEVEL_TABLE_BINS = 32;

    private static final int TREES_PER_CHECK = 10;
    private static final int PATIENCE = 50;

    /** The most trees that are grown for each share, unless the user says. */
    private static final int MAX_TREES = 500;

    /** The rows times the features and outputs of one share's trees together are at most this, which takes a second or two. */
    private static final double MAX_WORK = 1.5e9;

    /** On more rows than this, the network's embeddings learn what boosted trees would, in less time and memory. */
    private static final int MAX_ROWS = 1_000_000;

    /** Of one share's trees, or of five times as many where there is only one share. */
    private static final int MAX_WEIGHTS = 80_000;

    /** With fewer trees than this for each output, boosted trees do not repay their time. */
    private static final int MIN_TREES = 30;

    /** Each output chooses its own trees' tests, so with many outputs even a number that the user sets must be this. */
    private static final int MIN_TREES_PER_OUTPUT = 10;

    private static final double MIN_RATE = 0.04;
    private static final double RATE_TIMES_TREES = 40;
    private static final double MAX_RATE = 0.3;

    /** Under a time limit, boosted trees may take this share of the time. */
    private static final double TIME_SHARE = 0.3;

    private final BinnedFeatures features;
    private final TargetMatrix targets;
    private final Objective objective;
    private final double[] start;
    private final Settings settings;
    private final WorkCounter work;

    /**
     * The trees of each share, share after share.
     *
     * @param trees those that the model keeps
     * @param validatedTrees the same before any refit, and {@code validationSums}, which they give the share's validation rows
     */
    record Trees(
            List<List<ObliviousTree>> trees, List<List<ObliviousTree>> validatedTrees, List<double[]> validationSums) {
        /** [rows, outputs]. */
        double[] flatValidationSums() {
            return validationSums.stream().flatMapToDouble(Arrays::stream).toArray();
        }

        /** The trees of all the shares, as their mean. */
        List<ObliviousTree> averaged() {
            return trees.stream()
                    .flatMap(List::stream)
                    .map(tree -> tree.times(1.0 / trees.size()))
                    .toList();
        }
    }

    /** The trees start from these sums, [rows, outputs]. */
    TreeBoosting(
            Rows rows,
            int[] maxBins,
            TargetMatrix targets,
            Objective objective,
            double[] start,
            Settings settings,
            WorkCounter work) {
        features = new BinnedFeatures(rows, feature -> maxBins[feature]);
        this.targets = targets;
        this.objective = objective;
        this.start = start;
        this.settings = settings;
        this.work = work;
    }

    /** The trees for each share that a table of this size affords. */
    static int affordableTrees(int rows, int features, int outputs, int shares) {
        double byWork = MAX_WORK / rows / (features + 8.0 * outputs) * (shares == 1 ? 4 : 1);
        double bySize = (double) MAX_WEIGHTS / (outputs << depth(rows)) * (shares == 1 ? 5 : 1);
        int trees = (int) Math.min(MAX_TREES * (shares == 1 ? 2 : 1), Math.min(byWork, bySize));
        return trees < MIN_TREES * Math.max(outputs, 3) || rows > MAX_ROWS ? 0 : trees;
    }

    /** About as many leaves as there are rows in a leaf. */
    private static int depth(int rows) {
        return (int) Math.max(MIN_DEPTH, Math.min(Math.round(Math.log(rows) / Math.log(4)), MAX_DEPTH));
    }

    /** The most bins of each feature. Rules test what the network sees, less the indicators that target means sum up. */
    static int[] maxBins(Preprocessor preprocessor) {
        int[] bins = new int[preprocessor.features()];
        preprocessor.inputs().forEach(input -> bins[input.feature()] = BINS);
        Set<Integer> withMeans = preprocessor.encoders().stream()
                .filter(LevelTable.class::isInstance)
                .map(FeatureEncoder::column)
                .collect(Collectors.toSet());
        int feature = 0;
        for (FeatureEncoder encoder : preprocessor.encoders()) {
            int limit =
                    encoder instanceof LevelTable ? LEVEL_TABLE_BINS : withMeans.contains(encoder.column()) ? 0 : BINS;
            for (int i = 0; i < encoder.width(); i++, feature++) {
                bins[feature] = Math.min(bins[feature], limit);
            }
        }
        return bins;
    }

    boolean isPossible() {
        int outputs = start.length / targets.size();
        return features.count() > 0
                && (outputs <= 3 || settings.get(Setting.RULE_TREES) >= MIN_TREES_PER_OUTPUT * outputs);
    }

    private GradientBooster booster(RowRange train, int index) {
        double rate = Math.max(MIN_RATE, Math.min(RATE_TIMES_TREES / settings.get(Setting.RULE_TREES), MAX_RATE));
        return new GradientBooster(
                features,
                targets,
                objective,
                start,
                train,
                new GradientBooster.Options(depth(train.count()), rate, 31 * settings.get(Setting.SEED) + index));
    }

    Trees boost(List<RowLayout.Fold> shares, int threads) {
        int limit = settings.get(Setting.RULE_TREES);
        double deadline = Double.isFinite(work.secondsLeft()) ? (1 - TIME_SHARE) * work.secondsLeft() : 0;
        List<GradientBooster> boosters = IntStream.range(0, shares.size())
                .mapToObj(i -> booster(shares.get(i).train(), i))
                .toList();
        double[] losses = new double[shares.size()];
        double bestLoss = Double.POSITIVE_INFINITY;
        int bestCount = 0;
        List<double[]> bestSums = List.of();
        try (WorkerPool pool = new WorkerPool(Math.min(threads, shares.size()))) {
            int count = 0;
            do {
                int more = count == 0 ? 1 : Math.min(TREES_PER_CHECK, limit - count);
                pool.run(shares.size(), (thread, share) -> {
                    for (int tree = 0; tree < more; tree++) {
                        boosters.get(share).grow();
                    }
                    losses[share] = boosters.get(share).loss(shares.get(share).validation());
                });
                count += more;
                double loss = Arrays.stream(losses).sum();
                if (bestCount == 0 || loss < bestLoss * (1 - 1e-5) - 1e-6 * targets.size()) {
                    bestLoss = loss;
                    bestCount = count;
                    bestSums = IntStream.range(0, shares.size())
                            .mapToObj(i -> boosters.get(i).sums(shares.get(i).validation()))
                            .toList();
                }
                work.working("boosting trees", (double) count / limit);
            } while (count < limit
                    && count - bestCount < PATIENCE
                    && work.secondsLeft() > deadline
                    && !work.isInterrupted());
        }
        int kept = bestCount;
        List<List<ObliviousTree>> trees = boosters.stream()
                .map(booster -> booster.trees().subList(0, kept))
                .toList();
        return new Trees(trees, trees, bestSums);
    }

    /** As many trees again, on all the rows; the same ones if there is no time. */
    Trees refit(Trees chosen, RowRange all) {
        GradientBooster booster = booster(all, 0);
        int count = chosen.trees().get(0).size();
        while (booster.trees().size() < count) {
            if (work.secondsLeft() < 0 || work.isInterrupted()) {
                return chosen;
            }
            booster.grow();
            work.working(
                    "boosting trees on all the rows", (double) booster.trees().size() / count);
        }
        return new Trees(List.of(booster.trees()), chosen.validatedTrees(), chosen.validationSums());
    }
}
