package org.cascade4j.internal.engine;

import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Function;
import org.cascade4j.Engine;
import org.cascade4j.Precision;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.engine.common.Arena;
import org.cascade4j.internal.engine.cpu.CpuBatchRows;
import org.cascade4j.internal.engine.cpu.CpuForward;
import org.cascade4j.internal.engine.cpu.CpuPasses;
import org.cascade4j.internal.engine.cpu.KernelLibrary;
import org.cascade4j.internal.engine.nd4j.Nd4jBatchRows;
import org.cascade4j.internal.engine.nd4j.Nd4jPasses;
import org.cascade4j.internal.engine.nd4j.Nd4jRuntime;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.spi.engine.Accelerator;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.BinnedRows;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Forward;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.engine.TreePass;
import org.cascade4j.spi.engine.Workload;

/** Says which engines can run here, and gives them rows. {@link EngineSession} chooses one for training. */
public final class Engines {
    private static final Optional<Accelerator> CUDA = ServiceLoader.load(
                    Accelerator.class, Engines.class.getClassLoader())
            .findFirst();

    private Engines() {}

    /** Why an engine cannot run here, if it cannot. Starts ND4J or the GPU's driver. */
    public static Optional<String> whyUnavailable(Engine engine) {
        if (engine == Engine.CUDA) {
            return CUDA.map(Accelerator::whyUnavailable).orElse(Optional.of("not built in; docs/gpu.md says how"));
        }
        Nd4jRuntime nd4j = Nd4jRuntime.get();
        return Optional.ofNullable(
                nd4j.failure() == null && engine == Engine.CPU && nd4j.onGpu()
                        ? "ND4J keeps its arrays on a GPU"
                        : nd4j.failure());
    }

    /** Loads the cpu engine's libraries, ND4J and the native kernels, and says why one of them cannot run, if it cannot. */
    public static Optional<String> startCpu() {
        return whyUnavailable(Engine.CPU).or(KernelLibrary::whyUnavailable);
    }

    static Optional<String> whyUnavailable(Engine engine, Workload job) {
        return whyUnavailable(engine).or(() -> engine == Engine.CUDA ? obstacleOnCard(0, job) : Optional.empty());
    }

    /** The cuda engine must be built in. */
    static Optional<String> obstacleOnCard(int number, Workload job) {
        Accelerator card = CUDA.orElseThrow().card(number);
        return card.whyUnavailable().or(() -> card.whyUnavailable(job));
    }

    static boolean hasCuda() {
        return CUDA.isPresent();
    }

    /** Where an engine that can run does this kind of work. */
    public static String device(Engine engine, Workload.Kind kind) {
        return switch (engine) {
            case CUDA -> deviceOfCard(0, kind);
            case ND4J -> Nd4jRuntime.get().device();
            default -> "on the CPU";
        };
    }

    /** Where one of the GPUs does this kind of work. It must be able to run. */
    static String deviceOfCard(int number, Workload.Kind kind) {
        return CUDA.orElseThrow().card(number).describe(kind);
    }

    /** The engine to predict with; never {@code AUTO}. */
    public static Engine choose(Engine wanted, Workload job) {
        return EngineChoice.of(wanted, job, engine -> whyUnavailable(engine, job), hasCuda())
                .engine();
    }

    /** Copies the rows into an engine that can run. */
    public static Passes open(Engine engine, Rows rows, Objective objective, EngineOptions options) {
        return engine == Engine.CUDA
                ? CUDA.orElseThrow().card(options.card()).open(rows, objective, options)
                : inArena(
                        options.precision(),
                        arena -> engine == Engine.CPU
                                ? new CpuPasses(rows, objective, options.threads(), arena)
                                : new Nd4jPasses(rows, objective, arena));
    }

    /** Copies the rows into an engine that can run, for passes through a whole network. */
    public static BatchRows openBatches(Engine engine, Rows rows, Objective objective, EngineOptions options) {
        return engine == Engine.CUDA
                ? CUDA.orElseThrow().card(options.card()).openBatches(rows, objective, options)
                : inArena(
                        options.precision(),
                        arena -> engine == Engine.CPU
                                ? new CpuBatchRows(rows, objective, options.precision(), options.threads(), arena)
                                : new Nd4jBatchRows(rows, objective, options.precision(), arena));
    }

    /** Copies binned rows to one of the GPUs, which must be able to run. */
    public static TreePass openTreesOnCard(int number, BinnedRows rows) {
        return CUDA.orElseThrow().card(number).openTrees(rows);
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
