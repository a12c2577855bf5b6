package org.cascade4j.internal.preprocess;

import java.util.Arrays;
import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.spi.data.ConcatenatedRows;
import org.cascade4j.spi.data.Dataset;
import org.cascade4j.spi.data.Holdout;
import org.cascade4j.spi.data.Splitter;
import org.cascade4j.spi.engine.Rows;
import org.cascade4j.spi.shard.ShardResources;
import org.cascade4j.spi.shard.Shards;
import org.jspecify.annotations.Nullable;

/**
 * How a run's rows are used. It is made once, and the encoders, the rule units and the network all keep to it.
 *
 * @param train all the rows, if the members cross-validate
 * @param validation rows set apart, or null
 * @param heldOut whether those came from the training table, so that they are to be learned from in the end
 * @param folds each training row's fold
 * @param whole the splits of a table in shards, of which these are a sample; null if these are all the rows
 */
@SuppressWarnings("ArrayRecordComponent") // One entry for each row.
public record Splits(
        Dataset train,
        @Nullable Dataset validation,
        boolean heldOut,
        int[] folds,
        int foldCount,
        @Nullable Whole whole) {
    /**
     * The splits of each shard.
     *
     * @param sizes the training and the validation rows of each: [2, shards]
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Whole(Shards<Splits> shards, int[][] sizes, ShardResources resources) {}

    static final int DEFAULT_FOLDS = 5;
    private static final double DEFAULT_FRACTION = 0.2;

    /** Past this many rows, auto grows one network, and chooses its size on a share that falls with the rows. */
    private static final int MAX_ROWS_TO_CROSS_VALIDATE = 60_000;

    private static final double VALIDATION_ROWS_PER_ROOT = 30;

    public static boolean isLarge(int rows) {
        return rows > MAX_ROWS_TO_CROSS_VALIDATE;
    }

    /** The share of a table that auto holds out, where it does not cross-validate. */
    static double heldOutShare(int rows) {
        return Math.min(DEFAULT_FRACTION, VALIDATION_ROWS_PER_ROOT / Math.sqrt(rows));
    }

    public static Splits of(Dataset all, @Nullable Dataset given, Settings settings, boolean version1) {
        Splitter splitter = version1 ? Splitter.ofSingleRows(all) : Splitter.of(all);
        boolean auto = settings.get(Setting.ALGORITHM) == Algorithm.AUTO;
        long seed = settings.get(Setting.SEED);
        double fraction = settings.get(Setting.VALIDATION_FRACTION);
        if (fraction == 0 && auto && !version1 && (all.times() != null || isLarge(all.size()))) {
            fraction = heldOutShare(all.size());
        }
        int wanted =
                Math.max(DEFAULT_FOLDS, auto ? settings.find(Setting.MEMBERS).orElse(1) : 1);
        int foldCount = splitter.units() < 2 * wanted ? 1 : wanted;
        int[] folds = splitter.foldOfEachRow(foldCount, seed);
        Holdout holdout = splitter.holdout(given == null ? fraction : 0, seed);
        return holdout.held().length == 0
                ? new Splits(all, given, false, folds, foldCount, null)
                : of(all, holdout, folds, foldCount);
    }

    static Splits of(Dataset all, Holdout holdout, int[] folds, int foldCount) {
        int[] kept = holdout.kept();
        return new Splits(
                all.select(kept),
                all.select(holdout.held()),
                true,
                Arrays.stream(kept).map(row -> folds[row]).toArray(),
                foldCount,
                null);
    }

    /** The training rows of the whole table. */
    public int totalTrainRows() {
        return whole == null ? train.size() : Arrays.stream(whole.sizes()[0]).sum();
    }

    public int totalValidationRows() {
        return whole == null
                ? validationRows()
                : Arrays.stream(whole.sizes()[1]).sum();
    }

    public int totalLearnableRows() {
        return totalTrainRows() + (heldOut ? totalValidationRows() : 0);
    }

    public int validationRows() {
        return validation == null ? 0 : validation.size();
    }

    /** The training rows, and then the validation rows. */
    public Rows all() {
        return validation == null ? train.rows() : new ConcatenatedRows(train.rows(), validation.rows());
    }

    /** The first rows of {@link #all}: those that the finished model may have learned from. */
    public int learnableRows() {
        return train.size() + (heldOut ? validationRows() : 0);
    }

    /** The fold of one of {@link #all} rows. The validation rows are one more fold. */
    public int foldOf(int row) {
        return row < folds.length ? folds[row] : foldCount;
    }

    /** The same split, with every part's targets prepared. */
    public Splits prepared(TargetTransform transform) {
        return new Splits(
                transform.apply(train),
                validation == null ? null : transform.apply(validation),
                heldOut,
                folds,
                foldCount,
                whole == null
                        ? null
                        : new Whole(
                                whole.shards().keep((shard, own) -> own.prepared(transform)),
                                whole.sizes(),
                                whole.resources()));
    }
}
