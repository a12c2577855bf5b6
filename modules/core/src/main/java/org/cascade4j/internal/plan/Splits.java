package org.cascade4j.internal.plan;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.cascade4j.internal.data.ConcatenatedRows;
import org.cascade4j.internal.data.CopiedRows;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.data.Statistic;
import org.cascade4j.spi.shard.ShardResources;
import org.cascade4j.spi.shard.Shards;
import org.jspecify.annotations.Nullable;

/**
 * How a run's rows are used. It is made once, and the encoders, the boosted trees and the network all keep to it.
 *
 * @param train all the rows, if the members cross-validate
 * @param validation rows set apart, or null
 * @param heldOut whether those came from the training table, so that they are to be learned from in the end
 * @param folds each training row's fold
 * @param trainOnly how many rows at the end of {@code train} no member holds out
 * @param sharded the splits of a table in shards, of which these are a sample; null if these are all the rows
 */
// Tasks travel only between the JVMs of one job, so they may use members that are not public.
@SuppressWarnings({"ArrayRecordComponent", "serial"})
public record Splits(
        Dataset train,
        @Nullable Dataset validation,
        boolean heldOut,
        int[] folds,
        int foldCount,
        int trainOnly,
        @Nullable Sharded sharded) {
    /**
     * The splits of each shard.
     *
     * @param sizes the training and the validation rows of each: [2, shards]
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Sharded(Shards<Splits> shards, int[][] sizes, ShardResources resources) {
        Sharded withTrainOnly(CopiedRows more) {
            int count = shards.count();
            int[] train = IntStream.range(0, count)
                    .map(shard -> sizes[0][shard]
                            + SelectedRows.roundRobin(more, shard, count).size())
                    .toArray();
            return new Sharded(
                    shards.keep((shard, own) -> own.withTrainOnly(SelectedRows.roundRobin(more, shard, count))),
                    new int[][] {train, sizes[1]},
                    resources);
        }
    }

    static final int DEFAULT_FOLDS = 5;

    static Splits of(Dataset all, Holdout holdout, int[] folds, int foldCount) {
        int[] kept = holdout.kept();
        return new Splits(
                all.select(kept),
                all.select(holdout.held()),
                true,
                Arrays.stream(kept).map(row -> folds[row]).toArray(),
                foldCount,
                0,
                null);
    }

    /** The same split with more training rows, which no member holds out. Shards each get a share of them. */
    public Splits withTrainOnly(Rows more) {
        int[] allFolds = Arrays.copyOf(folds, folds.length + more.size());
        Arrays.setAll(allFolds, row -> row < folds.length ? folds[row] : row % foldCount);
        return new Splits(
                train.withRows(new ConcatenatedRows(train.rows(), more)),
                validation,
                heldOut,
                allFolds,
                foldCount,
                trainOnly + more.size(),
                sharded == null ? null : sharded.withTrainOnly(new CopiedRows(more)));
    }

    /** The rows that are here, as if they were the whole table. */
    Splits local() {
        return new Splits(train, validation, heldOut, folds, foldCount, trainOnly, null);
    }

    /** The training rows of the whole table. */
    public int totalTrainRows() {
        return sharded == null
                ? train.size()
                : Arrays.stream(sharded.sizes()[0]).sum();
    }

    public int totalValidationRows() {
        return sharded == null
                ? validationRows()
                : Arrays.stream(sharded.sizes()[1]).sum();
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

    /** Those rows, without their groups and times. */
    public Dataset learnable() {
        return new Dataset(SelectedRows.first(all(), learnableRows()), train.columns(), train.classes());
    }

    /** The statistic of the whole table's training rows, and of those that were held out if they are wanted. */
    <S extends Statistic<S>> S gather(boolean withHeldOut, Shards.Task<Splits, S> empty) {
        Shards.Task<Splits, S> task = (shard, own) ->
                (withHeldOut ? own.learnable() : own.train).rows().gather(() -> empty.run(shard, own));
        return sharded == null
                ? task.run(0, this)
                : sharded.shards().reduce(task, (earlier, later) -> earlier.merge(later));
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
                trainOnly,
                sharded == null
                        ? null
                        : new Sharded(
                                sharded.shards().keep((shard, own) -> own.prepared(transform)),
                                sharded.sizes(),
                                sharded.resources()));
    }
}
