package org.cascade4j.internal.plan;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.Preprocessor;

/**
 * How auto's trees are boosted. Their number is a setting.
 *
 * @param depth the most tests in a tree
 * @param rate the share of its Newton step that a tree takes
 * @param batchRows the most rows that a tree learns from
 * @param networkShare the share of the network's sums that boosting starts from
 */
public record TreePlan(int depth, double rate, int batchRows, double networkShare) {
    static final int BATCH_ROWS = 50_000;
    private static final int MIN_DEPTH = 5;
    private static final int MAX_DEPTH = 8;
    private static final int BINS = 252;

    /** Finer bins of a cross-fitted mean would let a tree tell the folds apart, and read a row's target from that. */
    private static final int LEVEL_TABLE_BINS = 32;

    /** The most trees that are grown for each of five folds, unless the user says. Fewer folds each have a larger share of these limits. */
    private static final int MAX_TREES = 330;

    /** The rows times the features and outputs of one fold's trees together are at most this, which takes a second or two. */
    private static final double MAX_WORK = 1.2e9;

    /** A table is never too long for this many. Each learns from one batch, so they leave the rest of a vast table alone. */
    private static final int LONG_TABLE_TREES = 100;

    /** Of one fold's trees. */
    private static final int MAX_WEIGHTS = 160_000;

    /** With fewer trees than this for each output, boosted trees do not repay their time. */
    private static final int MIN_TREES = 30;

    private static final double MIN_RATE = 0.04;
    private static final double RATE_TIMES_TREES = 40;
    private static final double MAX_RATE = 0.3;
    /**
     * From part of the network, the trees need fewer steps to follow what is smooth. From all of it they would inherit its overfitting, and
     * the blend would have little to average. A long table gains nothing, and is spared a prediction of every row.
     */
    private static final double NETWORK_SHARE = 0.35;

    public static TreePlan of(Splits splits, Settings settings) {
        int rows = splits.totalTrainRows();
        int heldOut = splits.validation() == null && splits.foldCount() > 1 ? rows / splits.foldCount() : 0;
        int trees = Math.max(1, settings.find(Setting.RULE_TREES).orElse(0));
        return new TreePlan(
                depth(rows - heldOut),
                Math.max(MIN_RATE, Math.min(RATE_TIMES_TREES / trees, MAX_RATE)),
                BATCH_ROWS,
                new TableLength(rows).fading(NETWORK_SHARE));
    }

    /** The trees for each fold that a table of this size affords. */
    static int affordableTrees(int rows, Preprocessor preprocessor, int folds) {
        long features =
                Arrays.stream(maxBins(preprocessor)).filter(bins -> bins > 0).count();
        int outputs = preprocessor.targets().outputs();
        double share = Math.max(1, (double) Splits.DEFAULT_FOLDS / folds);
        double work = share * MAX_WORK / ((double) features + 8.0 * outputs);
        double byWork = Math.max(work / rows, Math.min(work / Math.min(rows, BATCH_ROWS), LONG_TABLE_TREES));
        double bySize = share * MAX_WEIGHTS / (outputs << depth(rows));
        int trees = (int) Math.min(MAX_TREES * Math.cbrt(share), Math.min(byWork, bySize));
        return trees < MIN_TREES * Math.max(outputs, 3) ? 0 : trees;
    }

    /** About four times as many leaves as there are rows in a leaf. */
    private static int depth(int rows) {
        return (int) Math.max(MIN_DEPTH, Math.min(1 + Math.round(Math.log(rows) / Math.log(4)), MAX_DEPTH));
    }

    /** The most bins of each feature. Trees test what the network sees, less the indicators that target means sum up. */
    public static int[] maxBins(Preprocessor preprocessor) {
        BitSet seen = new BitSet();
        preprocessor.inputs().forEach(input -> seen.set(input.feature()));
        return maxBins(preprocessor.encoders(), seen::get);
    }

    /** The same for trees that may test some features. */
    public static int[] maxBins(List<FeatureEncoder> encoders, IntPredicate mayTest) {
        int[] bins = IntStream.range(0, Preprocessor.width(encoders))
                .map(feature -> mayTest.test(feature) ? BINS : 0)
                .toArray();
        Set<Integer> withMeans = encoders.stream()
                .filter(LevelTable.class::isInstance)
                .map(FeatureEncoder::column)
                .collect(Collectors.toSet());
        int feature = 0;
        for (FeatureEncoder encoder : encoders) {
            int limit =
                    encoder instanceof LevelTable ? LEVEL_TABLE_BINS : withMeans.contains(encoder.column()) ? 0 : BINS;
            for (int i = 0; i < encoder.width(); i++, feature++) {
                bins[feature] = Math.min(bins[feature], limit);
            }
        }
        return bins;
    }
}
