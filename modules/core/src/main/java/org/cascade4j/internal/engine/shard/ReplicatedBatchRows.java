package org.cascade4j.internal.engine.shard;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.Stage;
import org.cascade4j.spi.engine.StagePlan;
import org.cascade4j.spi.shard.Shards;

/**
 * Several engines that each hold all the rows, and share out an ensemble's members. The result is that of one engine, but for
 * rounding: a GPU cuts its sums by the number of members that it has.
 */
// Tasks travel only between the JVMs of one job, so they may use members that are not public.
@SuppressWarnings("serial")
public final class ReplicatedBatchRows implements BatchRows {
    private final List<BatchRows> copies = new ArrayList<>();

    /** Opens this many copies, by their number. */
    public ReplicatedBatchRows(int count, IntFunction<BatchRows> opener) {
        try {
            IntStream.range(0, count).mapToObj(opener).forEachOrdered(copies::add);
        } catch (RuntimeException | Error failure) {
            close();
            throw failure;
        }
    }

    @Override
    public BatchPass newPass(int threads) {
        return copies.get(0).newPass(threads);
    }

    @Override
    public Stage startStage(StagePlan plan, List<double[]> weights, int threads) {
        int count = Math.min(copies.size(), weights.size());
        Shards<Part> parts = new LocalShards<>(copies.subList(0, count)).keep((index, rows) -> {
            int from = index * weights.size() / count;
            int to = (index + 1) * weights.size() / count;
            return new Part(rows.startStage(
                    plan.part(0, plan.steps(), plan.members().subList(from, to), plan.batchRows()),
                    weights.subList(from, to),
                    Math.max(1, threads / count)));
        });
        return new SharedStage(parts);
    }

    @Override
    public void close() {
        copies.forEach(BatchRows::close);
    }

    private record Part(Stage stage) implements Shards.Resource {
        @Override
        public void close() {
            stage.close();
        }
    }

    private record SharedStage(Shards<Part> parts) implements Stage {
        @Override
        public void advance(int steps) {
            var unused = parts.collect((index, part) -> {
                part.stage().advance(steps);
                return steps;
            });
        }

        @Override
        public List<Check> check() {
            return parts.collect((index, part) -> part.stage().check()).stream()
                    .flatMap(List::stream)
                    .toList();
        }

        @Override
        public List<double[]> keptWeights() {
            return parts.collect((index, part) -> part.stage().keptWeights()).stream()
                    .flatMap(List::stream)
                    .toList();
        }

        @Override
        public void close() {
            parts.close();
        }
    }
}
