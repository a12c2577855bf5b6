package org.cascade4j.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.engine.shard.LocalShards;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.shard.Shards;
import org.cascade4j.tabular.Task;
import org.junit.jupiter.api.Test;

class ShardedPassesTest extends PassesContract {
    @Override
    protected Passes open(Rows rows, Objective objective, Precision precision, int threads) {
        return Sharding.passes(Sharding.here(), rows, objective, precision);
    }

    /** Shards that are made anew for every task, as if each had been lost. */
    private record Forgetful<S>(IntFunction<S> maker) implements Shards<S> {
        @Override
        public int count() {
            return 4;
        }

        @Override
        public <R> R reduce(Task<S, R> task, Merge<R> merge) {
            try (Shards<S> made = new LocalShards<>(
                    IntStream.range(0, count()).mapToObj(maker).toList())) {
                return made.reduce(task, merge);
            }
        }

        @Override
        public <N> Shards<N> keep(Task<S, N> task) {
            return new Forgetful<>(shard -> task.run(shard, maker.apply(shard)));
        }

        @Override
        public void close() {}
    }

    @Test
    void shardsThatAreLostCatchUpExactly() {
        Sample sample = new Sample(90, 3, 2, new Objective(Output.SOFTMAX, 0));
        try (Passes steady = open(sample.rows(), sample.objective(), Precision.FLOAT32, 1);
                Passes lossy = Sharding.passes(
                        new Forgetful<>(shard -> shard), sample.rows(), sample.objective(), Precision.FLOAT32)) {
            assertThat(sample.everyPass(lossy)).containsExactlyElementsOf(sample.everyPass(steady));
        }
    }
}
