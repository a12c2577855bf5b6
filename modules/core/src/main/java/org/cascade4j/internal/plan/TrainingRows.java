package org.cascade4j.internal.plan;

import java.util.List;
import java.util.function.IntPredicate;
import org.cascade4j.Settings;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.spi.shard.ShardedDataset;
import org.cascade4j.spi.shard.Shards;
import org.jspecify.annotations.Nullable;

/** The rows that a run is given, in this process or in shards, with any validation rows. */
public interface TrainingRows {
    List<Integer> classes();

    /** It depends on the rows alone, not on how they are split. */
    String sha256();

    SplitPlan planSplit(Settings settings);

    /** The plan must have been made for rows of the same hash. */
    Splits split(SplitPlan plan);

    /** Rows in this process, of which those that fail the test are never held out. */
    record Local(
            Dataset data, IntPredicate mayHoldOut, @Nullable Dataset validation) implements TrainingRows {
        @Override
        public List<Integer> classes() {
            return data.classes();
        }

        @Override
        public String sha256() {
            return DataHash.join(List.of(DataHash.of(data), DataHash.of(validation)));
        }

        @Override
        public SplitPlan planSplit(Settings settings) {
            return RowAssignment.of(data, mayHoldOut, validation != null, settings);
        }

        @Override
        public Splits split(SplitPlan plan) {
            return ((RowAssignment) plan).apply(data, validation);
        }
    }

    record Sharded(ShardedDataset data, @Nullable Dataset validation) implements TrainingRows {
        @Override
        public List<Integer> classes() {
            return data.sample().classes();
        }

        @Override
        public String sha256() {
            String shards = DataHash.join(hashes(data.shards()));
            return DataHash.join(List.of(shards, DataHash.of(validation)));
        }

        @SuppressWarnings("serial") // Tasks travel only between the JVMs of one job.
        private static List<String> hashes(Shards<Dataset> shards) {
            return shards.collect((shard, own) -> DataHash.of(own));
        }

        @Override
        public SplitPlan planSplit(Settings settings) {
            return ShardSplitter.plan(data, validation != null, settings);
        }

        @Override
        public Splits split(SplitPlan plan) {
            return ShardSplitter.split(data, validation, (HashSplitter) plan);
        }
    }
}
