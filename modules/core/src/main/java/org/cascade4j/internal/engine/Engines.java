package org.cascade4j.internal.engine;

import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import java.util.function.Function;
import org.cascade4j.Engine;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Precision;
import org.cascade4j.internal.engine.cpu.CpuBatchRows;
import org.cascade4j.internal.engine.cpu.CpuForward;
import org.cascade4j.internal.engine.cpu.CpuPasses;
import org.cascade4j.internal.engine.nd4j.Nd4jPasses;
import org.cascade4j.internal.memory.Arena;
import org.cascade4j.spi.engine.Accelerator;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.Forward;
import org.cascade4j.spi.engine.Objective;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.engine.Rows;
import org.cascade4j.spi.engine.Workload;
import org.cascade4j.spi.network.Network;
import org.cascade4j.spi.text.Names;
import org.nd4j.linalg.factory.Nd4j;

/** Chooses an engine and gives it rows. */
public final class Engines {
    /**
     * A pass on a GPU has a fixed cost of some tens of microseconds in launches and copies, which the cpu engine
     * spends on about a tenth of this many input cells. It is an estimate, and has not been tuned on a GPU.
     */
    private static final long MIN_CELLS_FOR_GPU = 2_000_000;

    private static final Optional<Accelerator> CUDA = ServiceLoader.load(
                    Accelerator.class, Engines.class.getClassLoader())
            .findFirst();

    private Engines() {}

    /** The engine to run; never {@code AUTO}. The listener hears why {@code AUTO} became what it did. */
    public static Engine choose(Engine wanted, Workload job, Consumer<String> why) {
        if (wanted != Engine.AUTO) {
            Optional<String> obstacle = obstacle(wanted, job);
            if (obstacle.isPresent()) {
                throw new InvalidInputException("the " + Names.of(wanted) + " engine cannot run: " + obstacle.get());
            }
            return wanted;
        }
        boolean small = !job.repeated() || job.rows() * job.inputs() < MIN_CELLS_FOR_GPU;
        Optional<String> against =
                CUDA.isPresent() && small ? Optional.of("the job is too small to gain") : obstacle(Engine.CUDA, job);
        Engine engine = against.isEmpty()
                ? Engine.CUDA
                : obstacle(Engine.CPU).isEmpty() ? Engine.CPU : choose(Engine.ND4J, job, why);
        why.accept("Engine: " + Names.of(engine)
                + against.map(reason -> " (not cuda: " + reason + ")").orElse(""));
        return engine;
    }

    private static Optional<String> obstacle(Engine engine, Workload job) {
        return obstacle(engine)
                .or(() -> CUDA.filter(cuda -> engine == Engine.CUDA).flatMap(cuda -> cuda.obstacle(job)));
    }

    /** Why an engine cannot run here, if it cannot. Starts ND4J or the GPU's driver. */
    public static Optional<String> obstacle(Engine engine) {
        if (engine == Engine.CUDA) {
            return CUDA.map(Accelerator::obstacle).orElse(Optional.of("not built in; docs/gpu.md says how"));
        }
        try {
            boolean onCpu = Nd4j.getEnvironment().isCPU();
            return engine == Engine.CPU && !onCpu ? Optional.of("ND4J keeps its arrays on a GPU") : Optional.empty();
        } catch (LinkageError failure) {
            Throwable cause = failure;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            return Optional.of("ND4J's native libraries did not load: " + cause);
        }
    }

    /** Copies the rows into an engine that {@link #choose} returned. */
    public static Passes open(Engine engine, Rows rows, Objective objective, Precision precision, int threads) {
        return engine == Engine.CUDA
                ? CUDA.orElseThrow().open(rows, objective, precision)
                : inArena(
                        precision,
                        arena -> engine == Engine.CPU
                                ? new CpuPasses(rows, objective, threads, arena)
                                : new Nd4jPasses(rows, objective, arena));
    }

    /** Copies auto's rows into an engine that {@link #choose} returned. */
    public static BatchRows openBatches(
            Engine engine, Rows rows, Objective objective, Precision precision, int threads) {
        if (engine != Engine.CPU) {
            throw new InvalidInputException("auto needs the cpu engine");
        }
        return inArena(precision, arena -> new CpuBatchRows(rows, objective, precision, threads, arena));
    }

    /** Copies a network into the cpu or the cuda engine, to predict this many rows. */
    public static Forward forward(Engine engine, Network network, int rows) {
        return engine == Engine.CUDA
                ? CUDA.orElseThrow().forward(network, rows)
                : inArena(Precision.FLOAT32, arena -> new CpuForward(network, arena));
    }

    private static <T> T inArena(Precision precision, Function<Arena, T> owner) {
        Arena arena = new Arena(precision);
        try {
            return owner.apply(arena);
        } catch (RuntimeException | Error failure) {
            arena.close();
            throw failure;
        }
    }
}
