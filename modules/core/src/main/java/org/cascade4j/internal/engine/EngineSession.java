package org.cascade4j.internal.engine;

import java.io.UncheckedIOException;
import java.util.Optional;
import org.cascade4j.Engine;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Warning;
import org.cascade4j.internal.engine.nd4j.Nd4jRuntime;
import org.cascade4j.spi.data.SelectedRows;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.DeviceMemoryException;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Objective;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.engine.Rows;
import org.cascade4j.spi.engine.Workload;
import org.cascade4j.spi.growth.Monitor;
import org.cascade4j.spi.text.Names;
import org.jspecify.annotations.Nullable;

/**
 * The engine of one training run. A GPU is used only once it has agreed with the CPU on a sample of the run's rows, and
 * if its memory runs out, the run goes on on the cpu engine from where it was.
 */
public final class EngineSession {
    private static final int SAMPLE_ROWS = 384;

    private final Objective objective;
    private final EngineOptions options;
    private final Monitor monitor;
    private Engine engine;

    /**
     * Chooses the engine, and tells the monitor.
     *
     * @param requested has the engine, the threads and TF32
     * @param rows as the network takes them
     * @throws InvalidInputException if the requested engine cannot run the job
     */
    public EngineSession(Settings requested, Workload job, Rows rows, Objective objective, Monitor monitor) {
        this.objective = objective;
        this.monitor = monitor;
        options = new EngineOptions(
                job.precision(),
                requested.find(Setting.THREADS).orElse(Runtime.getRuntime().availableProcessors()),
                requested.get(Setting.TF32));
        Engine wanted = requested.get(Setting.ENGINE);
        EngineChoice choice = EngineChoice.of(
                wanted,
                job,
                candidate -> Engines.obstacle(candidate, job)
                        .or(() -> candidate == Engine.CUDA ? disagreement(job, rows, wanted) : Optional.empty()),
                Engines.hasCuda());
        engine = choice.engine();
        if (wanted != Engine.CPU) {
            announce(job, choice.whyNotCuda());
        }
    }

    private void announce(Workload job, @Nullable String whyNotCuda) {
        String device = engine == Engine.CPU ? "" : " " + Engines.device(engine, job.kind());
        boolean gpuFailed = engine == Engine.ND4J && Nd4jRuntime.get().gpuFailure() != null;
        monitor.engineChosen("Engine: " + Names.of(engine) + (gpuFailed ? "" : device)
                + (whyNotCuda == null ? "" : " (not cuda: " + whyNotCuda + ")"));
        if (gpuFailed) {
            monitor.warn(new Warning("the nd4j engine runs" + device));
        }
    }

    private Optional<String> disagreement(Workload job, Rows rows, Engine wanted) {
        monitor.working("checking the GPU, whose driver compiles the kernels on first use", 0);
        Optional<String> found;
        try {
            found = Trial.before(job, SelectedRows.sample(rows, SAMPLE_ROWS), objective)
                    .compare(Engine.CUDA, new EngineOptions(options.precision(), 1))
                    .failure();
        } catch (UncheckedIOException failure) {
            found = Optional.of(String.valueOf(failure.getMessage()));
        }
        if (found.isPresent() && wanted == Engine.AUTO) {
            monitor.warn(new Warning("the GPU is not used, as it failed its check: " + found.get()));
        }
        return found;
    }

    /** The engine that runs now. */
    public Engine engine() {
        return engine;
    }

    public Passes open(Rows rows) {
        return engine == Engine.CUDA
                ? new FailoverPasses(
                        new Failover<>(this, on -> Engines.open(on, rows, objective, options), Passes::close))
                : Engines.open(engine, rows, objective, options);
    }

    public BatchRows openBatches(Rows rows) {
        return engine == Engine.CUDA
                ? new FailoverBatchRows(this, on -> Engines.openBatches(on, rows, objective, options))
                : Engines.openBatches(engine, rows, objective, options);
    }

    /** Leaves the GPU for the cpu engine, or throws the failure if that cannot run. */
    void leaveGpu(DeviceMemoryException failure) {
        if (Engines.obstacle(Engine.CPU).isPresent()) {
            throw failure;
        }
        if (engine != Engine.CPU) {
            engine = Engine.CPU;
            monitor.warn(new Warning(
                    "the GPU ran out of memory, so training goes on with the cpu engine: " + failure.getMessage()));
        }
    }
}
