package org.cascade4j.internal.engine;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.cascade4j.Engine;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Warning;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.engine.nd4j.Nd4jRuntime;
import org.cascade4j.internal.engine.shard.LocalSharing;
import org.cascade4j.internal.engine.shard.ReplicatedBatchRows;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.ScaledRows;
import org.cascade4j.internal.util.Names;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.BinnedRows;
import org.cascade4j.spi.engine.DeviceMemoryException;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.engine.TreePass;
import org.cascade4j.spi.engine.Workload;
import org.cascade4j.spi.shard.ShardResources;
import org.jspecify.annotations.Nullable;

/**
 * The engine of one training run. A GPU is used only once it has agreed with the CPU on a sample of the run's rows, and
 * if its memory runs out, the run goes on on the cpu engine from where it was.
 */
public final class EngineSession {
    private static final int SAMPLE_ROWS = 384;

    private final Objective objective;
    private final EngineOptions options;
    private final EngineListener listener;
    private final int cards;
    /** The GPUs that it may take, by their numbers among the visible ones. */
    private final List<Integer> cardNumbers;

    /** Whether the cards each take some members and all the rows, rather than some of the rows. */
    private final boolean sharesMembers;

    private final GpuTrees gpuTrees;
    private Engine engine;

    /**
     * Chooses the engine, and tells the listener.
     *
     * @param requested has the engine, the threads and TF32
     * @param rows as the network takes them
     * @throws InvalidInputException if the requested engine cannot run the job
     */
    public EngineSession(Settings requested, Workload job, Rows rows, Objective objective, EngineListener listener) {
        this(requested, job, rows, objective, listener, List::of);
    }

    /** The same for work that a scheduler may have given some GPUs. It touches no other. */
    public EngineSession(
            Settings requested,
            Workload job,
            Rows rows,
            Objective objective,
            EngineListener listener,
            ShardResources.Gpus gpus) {
        this.objective = objective;
        this.listener = listener;
        options = new EngineOptions(
                job.precision(),
                requested.find(Setting.THREADS).orElse(Runtime.getRuntime().availableProcessors()),
                requested.get(Setting.TF32));
        cards = requested.get(Setting.GPUS);
        sharesMembers = job.kind() == Workload.Kind.STAGES && job.members() >= cards;
        Engine wanted = requested.get(Setting.ENGINE);
        boolean mayTakeGpu = Engines.hasCuda() && (wanted == Engine.CUDA || wanted == Engine.AUTO);
        List<Integer> assigned = mayTakeGpu ? gpus.assigned() : List.of();
        cardNumbers = assigned.isEmpty() ? IntStream.range(0, cards).boxed().toList() : assigned;
        gpuTrees = new GpuTrees(binned -> Engines.openTreesOnCard(cardNumbers.get(0), binned), listener);
        EngineChoice choice = EngineChoice.of(
                wanted,
                job,
                candidate -> candidate == Engine.CUDA && mayTakeGpu
                        ? obstacleOnAnyCard(job, rows, wanted)
                        : Engines.whyUnavailable(candidate, job),
                Engines.hasCuda());
        engine = choice.engine();
        if (wanted != Engine.CPU) {
            announce(job, choice.whyNotCuda());
        }
    }

    private Optional<String> obstacleOnAnyCard(Workload job, Rows rows, Engine wanted) {
        if (cardNumbers.size() < cards) {
            return Optional.of("gpus is " + cards + ", and the task was given " + cardNumbers.size());
        }
        Workload share = new Workload(
                job.kind(),
                sharesMembers ? job.rows() : (job.rows() - 1) / cards + 1,
                job.start(),
                job.maxUnits(),
                sharesMembers ? (job.members() - 1) / cards + 1 : job.members(),
                job.precision());
        for (int index = 0; index < cards; index++) {
            int card = cardNumbers.get(index);
            Optional<String> found =
                    Engines.obstacleOnCard(card, share).or(() -> disagreement(job, rows, wanted, card));
            if (found.isPresent()) {
                return Optional.of((cards == 1 ? "" : "GPU " + (index + 1) + " of " + cards + ": ") + found.get());
            }
        }
        return Optional.empty();
    }

    private void announce(Workload job, @Nullable String whyNotCuda) {
        String device =
                switch (engine) {
                    case CPU -> "";
                    case CUDA -> " " + Engines.deviceOfCard(cardNumbers.get(0), job.kind());
                    default -> " " + Engines.device(engine, job.kind());
                };
        boolean gpuFailed = engine == Engine.ND4J && Nd4jRuntime.get().gpuFailure() != null;
        listener.engineChosen("Engine: " + Names.of(engine) + (gpuFailed ? "" : device)
                + (engine == Engine.CUDA && cards > 1
                        ? "; " + cards + " GPUs share the " + (sharesMembers ? "members" : "rows")
                        : "")
                + (whyNotCuda == null ? "" : " (not cuda: " + whyNotCuda + ")"));
        if (gpuFailed) {
            listener.warn(new Warning("the nd4j engine runs" + device));
        }
    }

    private Optional<String> disagreement(Workload job, Rows rows, Engine wanted, int card) {
        listener.working("checking the GPU, whose driver compiles the kernels on first use", 0);
        Optional<String> found;
        try {
            found = EngineVerifier.before(job, sample(rows), objective)
                    .compare(Engine.CUDA, new EngineOptions(options.precision(), 1).onCard(card))
                    .failure();
        } catch (UncheckedIOException failure) {
            found = Optional.of(String.valueOf(failure.getMessage()));
        }
        if (found.isPresent() && wanted == Engine.AUTO) {
            listener.warn(new Warning("the GPU is not used, as it failed its check: " + found.get()));
        }
        return found;
    }

    /** It goes to the card in the way that all the rows will. */
    private static Rows sample(Rows rows) {
        return ScaledRows.select(rows, all -> SelectedRows.sample(all, SAMPLE_ROWS));
    }

    /** The engine that runs now. */
    public Engine engine() {
        return engine;
    }

    public Passes open(Rows rows) {
        return engine == Engine.CUDA
                ? new FailoverPasses(new Failover<>(this, on -> open(on, rows), Passes::close))
                : open(engine, rows);
    }

    private Passes open(Engine on, Rows rows) {
        return on == Engine.CUDA && cards > 1
                ? LocalSharing.passes(rows, on, cards, (card, own) -> Engines.open(on, own, objective, onCard(card)))
                : Engines.open(on, rows, objective, onCard(0));
    }

    public BatchRows openBatches(Rows rows) {
        return engine == Engine.CUDA
                ? new FailoverBatchRows(this, on -> openBatches(on, rows))
                : openBatches(engine, rows);
    }

    private BatchRows openBatches(Engine on, Rows rows) {
        if (on != Engine.CUDA || cards == 1) {
            return Engines.openBatches(on, rows, objective, onCard(0));
        }
        BiFunction<Integer, Rows, BatchRows> opener =
                (card, own) -> Engines.openBatches(on, own, objective, onCard(card));
        return sharesMembers
                ? new ReplicatedBatchRows(cards, card -> opener.apply(card, rows))
                : LocalSharing.batches(rows, on, cards, opener);
    }

    /** A booster's pass: on the first GPU if that is the engine and the rows are many, and otherwise the host's. */
    public TreePass openTrees(BinnedRows rows, Function<BinnedRows, TreePass> host) {
        return engine == Engine.CUDA ? gpuTrees.open(rows, host) : host.apply(rows);
    }

    /** The options for one of the session's GPUs, counted from 0. */
    private EngineOptions onCard(int index) {
        return options.onCard(cardNumbers.get(index));
    }

    /** Leaves the GPU for the cpu engine, or throws the failure if that cannot run. */
    void leaveGpu(DeviceMemoryException failure) {
        if (Engines.whyUnavailable(Engine.CPU).isPresent()) {
            throw failure;
        }
        if (engine != Engine.CPU) {
            engine = Engine.CPU;
            listener.warn(new Warning(
                    "the GPU ran out of memory, so training goes on with the cpu engine: " + failure.getMessage()));
        }
    }
}
