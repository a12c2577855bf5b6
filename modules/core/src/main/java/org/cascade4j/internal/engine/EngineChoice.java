package org.cascade4j.internal.engine;

import java.util.Optional;
import java.util.function.Function;
import org.cascade4j.Engine;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.util.Names;
import org.cascade4j.spi.engine.Workload;
import org.jspecify.annotations.Nullable;

/**
 * The engine for a job.
 *
 * @param engine never {@code AUTO}
 * @param whyNotCuda why {@code AUTO} passed the cuda engine over, or null
 */
record EngineChoice(Engine engine, @Nullable String whyNotCuda) {
    /**
     * Below this many input cells, opening a GPU and its fixed cost of tens of microseconds a step outweigh its speed.
     * It is an estimate, and has not been tuned on a GPU.
     */
    private static final long MIN_CELLS_FOR_GPU = 2_000_000;

    /**
     * For {@code AUTO}, the order is cuda, cpu, nd4j; but a small job goes to the cpu engine first.
     *
     * @param obstacles says why an engine cannot take the job, and is asked about the cuda engine only if need be
     * @throws InvalidInputException if the wanted engine cannot run, or none can
     */
    static EngineChoice of(Engine wanted, Workload job, Function<Engine, Optional<String>> obstacles, boolean hasCuda) {
        if (wanted != Engine.AUTO) {
            return new EngineChoice(required(wanted, obstacles), null);
        }
        boolean small = job.kind() == Workload.Kind.PREDICTION
                || job.rows() * job.start().inputs() < MIN_CELLS_FOR_GPU;
        boolean cpu = obstacles.apply(Engine.CPU).isEmpty();
        Optional<String> against =
                hasCuda && small && cpu ? Optional.of("the job is too small to gain") : obstacles.apply(Engine.CUDA);
        return against.isEmpty()
                ? new EngineChoice(Engine.CUDA, null)
                : new EngineChoice(cpu ? Engine.CPU : required(Engine.ND4J, obstacles), against.get());
    }

    private static Engine required(Engine engine, Function<Engine, Optional<String>> obstacles) {
        obstacles.apply(engine).ifPresent(reason -> {
            throw new InvalidInputException("the " + Names.of(engine) + " engine cannot run: " + reason);
        });
        return engine;
    }
}
