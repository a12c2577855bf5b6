package org.cascade4j.internal.train.fit;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Engine;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.engine.EngineSession;
import org.cascade4j.internal.engine.common.MemoryBudget;
import org.cascade4j.internal.engine.shard.ShardLayout;
import org.cascade4j.internal.engine.shard.ShardedBatchRows;
import org.cascade4j.internal.engine.shard.ShardedPasses;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.plan.Encoding;
import org.cascade4j.internal.plan.PreprocessedRows;
import org.cascade4j.internal.plan.Splits;
import org.cascade4j.internal.train.growth.Monitor;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.engine.Workload;
import org.cascade4j.spi.shard.ShardResources;
import org.cascade4j.spi.shard.Shards;

/** Puts a run's shards on engines, each where it is. Every shard chooses its own, as a run on one machine does. */
// Tasks travel only between the JVMs of one job, so they may use members that are not public.
@SuppressWarnings("serial")
public final class ShardEngines {
    private final Splits.Sharded sharded;
    private final Recipe recipe;

    /** All that a shard needs to open its engine. */
    private record Recipe(
            Encoding encoding,
            Preprocessor preprocessor,
            Topology empty,
            Objective objective,
            Map<String, String> settings,
            ShardResources resources)
            implements Serializable {
        Settings parsed() {
            Settings parsed = Settings.defaults().with(Setting.THREADS, resources.threads());
            for (Map.Entry<String, String> entry : settings.entrySet()) {
                parsed = parsed.with(entry.getKey(), entry.getValue());
            }
            return parsed;
        }

        /** To be asked where the shard is. */
        long availableBytes() {
            return resources.memoryBytes() > 0 ? resources.memoryBytes() : MemoryBudget.available();
        }

        Rows networkRows(Splits own, int[] order) {
            return new PreprocessedRows(new SelectedRows(encoding.features(own), order), preprocessor);
        }

        Rows inOrder(Splits own, boolean withHeldOut) {
            int count = withHeldOut ? own.learnableRows() : own.train().size();
            return networkRows(own, IntStream.range(0, count).toArray());
        }

        ShardedBatchRows.Shard batches(Workload.Kind kind, Rows rows) {
            if (rows.size() == 0) {
                return new ShardedBatchRows.Shard(null, Engine.AUTO, 1);
            }
            EngineSession session = session(kind, rows);
            BatchRows opened = Parallel.on(resources.threads(), () -> session.openBatches(rows));
            return new ShardedBatchRows.Shard(opened, session.engine(), resources.threads());
        }

        EngineSession session(Workload.Kind kind, Rows rows) {
            Settings parsed = parsed();
            Workload job = new Workload(
                    kind, rows.size(), empty, parsed.get(Setting.MAX_UNITS), 1, parsed.get(Setting.PRECISION));
            return new EngineSession(parsed, job, rows, objective, Monitor.NONE, resources.gpus());
        }
    }

    /** Rows on the shards' engines, and the first shard's engine. */
    public record Opened<T>(T rows, Engine engine) {}

    public ShardEngines(TrainingProblem problem, Splits.Sharded sharded) {
        this.sharded = sharded;
        Map<String, String> settings = new HashMap<>();
        Stream.of(Setting.MAX_UNITS, Setting.MEMBERS, Setting.PRECISION)
                .forEach(setting -> settings.put(
                        setting.key(), problem.settings().get(setting).toString()));
        Stream.of(Setting.ENGINE, Setting.TF32, Setting.GPUS)
                .forEach(setting -> settings.put(
                        setting.key(), problem.requested().get(setting).toString()));
        recipe = new Recipe(
                problem.encoding(),
                problem.preprocessor(),
                problem.empty(),
                problem.objective(),
                settings,
                sharded.resources());
    }

    /** The weight of the training rows, and that of the validation rows. */
    public double[] weights() {
        return sharded.shards()
                .reduce(
                        (shard, own) -> new double[] {
                            own.train().rows().totalWeight(),
                            requireNonNull(own.validation()).rows().totalWeight()
                        },
                        (earlier, later) -> new double[] {earlier[0] + later[0], earlier[1] + later[1]});
    }

    /** How many units' activations every shard has room for. */
    int unitsThatFit() {
        Recipe sent = recipe;
        return sharded.shards()
                .reduce(
                        (shard, own) -> inShard(
                                shard,
                                () -> MemoryBudget.unitsThatFit(
                                        Math.max(1, own.learnableRows()),
                                        sent.empty(),
                                        sent.parsed().get(Setting.PRECISION),
                                        sent.availableBytes())),
                        Math::min);
    }

    /** The training rows, with or without those that were held out. */
    Opened<Passes> openPasses(boolean withHeldOut) {
        Recipe sent = recipe;
        return open(
                sharded.shards().keep((shard, own) -> {
                    Rows rows = sent.inOrder(own, withHeldOut);
                    if (rows.size() == 0) {
                        return new ShardedPasses.Shard(null, Engine.AUTO);
                    }
                    EngineSession session = sent.session(Workload.Kind.CANDIDATES, rows);
                    return new ShardedPasses.Shard(session.open(rows), session.engine());
                }),
                (shard, own) -> own.engine(),
                (shards, engine) -> new ShardedPasses(shards));
    }

    /** The same rows, for passes through a whole network. */
    Opened<BatchRows> openInOrder(boolean withHeldOut) {
        Recipe sent = recipe;
        return asBatches(
                sharded.shards()
                        .keep((shard, own) ->
                                sent.batches(Workload.Kind.WHOLE_NETWORK, sent.inOrder(own, withHeldOut))),
                Arrays.copyOf(sharded.sizes(), withHeldOut ? 2 : 1));
    }

    /** The training rows, shuffled in each shard, and then the validation rows. */
    public Opened<BatchRows> openBatches(Topology largest, long seed) {
        Recipe sent = recipe;
        return asBatches(
                sharded.shards().keep((shard, own) -> {
                    int[] order = shuffledOrder(shard, own, seed);

                    Rows rows = inShard(shard, () -> {
                        MemoryBudget.requireRoomForBatches(
                                order.length,
                                sent.preprocessor().networkRowWidth(),
                                largest,
                                sent.parsed(),
                                sent.availableBytes());
                        return sent.networkRows(own, order);
                    });
                    return sent.batches(Workload.Kind.STAGES, rows);
                }),
                sharded.sizes());
    }

    /** A shard's training rows, shuffled, and then its validation rows. */
    public static int[] shuffledOrder(int shard, Splits own, long seed) {
        int train = own.train().size();
        return IntStream.concat(
                        Arrays.stream(Vectors.permutation(train, new SplittableRandom(seed + shard).split())),
                        IntStream.range(train, train + own.validationRows()))
                .toArray();
    }

    private static Opened<BatchRows> asBatches(Shards<ShardedBatchRows.Shard> opened, int[][] sizes) {
        return open(
                opened,
                (shard, own) -> own.engine(),
                (shards, engine) -> new ShardedBatchRows(
                        shards,
                        new ShardLayout(sizes, ShardedBatchRows.RUN_ROWS),
                        ShardedBatchRows.largeStepRows(engine)));
    }

    private static <S, T> Opened<T> open(
            Shards<S> shards, Shards.Task<S, Engine> engine, BiFunction<Shards<S>, Engine, T> wrapper) {
        Engine first = shards.reduce(engine, (earlier, later) -> earlier == Engine.AUTO ? later : earlier);
        return new Opened<>(wrapper.apply(shards, first), first);
    }

    private static <T> T inShard(int shard, Supplier<T> check) {
        try {
            return check.get();
        } catch (InvalidInputException refusal) {
            throw new InvalidInputException(
                    "shard " + (shard + 1) + " does not fit: " + refusal.problem() + "; cut the table into more shards",
                    refusal);
        }
    }
}
