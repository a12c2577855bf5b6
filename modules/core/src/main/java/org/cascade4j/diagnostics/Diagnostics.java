package org.cascade4j.diagnostics;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.cascade4j.Activation;
import org.cascade4j.Engine;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.internal.engine.EngineVerifier;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.internal.engine.GeneratedRows;
import org.cascade4j.internal.engine.cpu.KernelLibrary;
import org.cascade4j.internal.engine.nd4j.Nd4jRuntime;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Embedding;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Names;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Workload;
import org.nd4j.linalg.factory.Nd4j;

/** Finds out what this machine can run. Any method may start ND4J or the GPU's driver. */
public final class Diagnostics {
    private static final int SAMPLE_ROWS = 384;
    private static final int OUTPUTS = 4;

    private Diagnostics() {}

    /** Returns the name of the ND4J backend that started, if one did. */
    public static Optional<String> backend() {
        return Optional.of(Engine.ND4J)
                .filter(engine -> Engines.whyUnavailable(engine).isEmpty())
                .map(engine -> Nd4j.getBackend().getClass().getSimpleName());
    }

    /** Returns the name of ND4J's BLAS, if ND4J started. */
    public static Optional<String> blas() {
        return backend().map(backend -> Nd4j.factory().blas().getBlasVendor().name());
    }

    /** Returns the instruction set of the cpu engine's native kernels, or why it has only ND4J's BLAS and Java, which are slower. */
    public static EngineStatus kernels() {
        return Engines.startCpu()
                .map(reason -> new EngineStatus(false, reason))
                .orElseGet(() ->
                        new EngineStatus(true, "on " + KernelLibrary.widest().orElseThrow()));
    }

    /**
     * Returns whether ND4J's CUDA backend is on the class path, but was not tried because the environment variable {@code
     * BACKEND_PRIORITY_GPU} ranks it below the CPU backend. ND4J starts once, so only another process can try it.
     */
    public static boolean hasUntriedGpuBackend() {
        return Nd4jRuntime.get().gpuUntried();
    }

    /**
     * Returns whether an engine can run, and where. The cuda engine must first agree with the CPU on a small pass.
     *
     * @throws InvalidInputException for {@link Engine#AUTO}, which depends on the job
     */
    public static EngineStatus status(Engine engine) {
        if (engine == Engine.AUTO) {
            throw new InvalidInputException("which engine auto takes depends on the job; ask about one of the others");
        }
        Optional<String> unavailable = Engines.whyUnavailable(engine);
        if (unavailable.isEmpty() && engine == Engine.CUDA) {
            unavailable = Engines.whyUnavailable(Engine.ND4J)
                    .or(() -> Optional.ofNullable(run(
                                    new Work("", Workload.Kind.STAGES, network(4, List.of(8), true)), engine, 0)
                            .failure()));
        }
        return unavailable
                .map(reason -> new EngineStatus(false, reason))
                .orElseGet(() -> new EngineStatus(true, Engines.device(engine, Workload.Kind.STAGES)));
    }

    /**
     * Runs each kind of training in float32 on generated rows. It compares the engine's results on a sample with the cpu
     * engine's, or the cpu engine's with the nd4j engine's, and times it on all the rows with every processor.
     *
     * @param rows to time on; a narrow row has 32 inputs and a wide one 512
     * @throws InvalidInputException if the engine cannot run
     */
    public static List<EngineCheck> check(Engine engine, int rows) {
        EngineStatus status = status(engine);
        if (!status.available()) {
            throw new InvalidInputException("the " + Names.of(engine) + " engine cannot run: " + status.detail());
        }
        if (rows < 1) {
            throw new InvalidInputException("a check needs at least one row, not " + rows);
        }
        List<Integer> layers = List.of(16, 16, 32, 64, 64);
        return List.of(
                        new Work("candidate epoch, narrow", Workload.Kind.CANDIDATES, network(32, List.of(16), false)),
                        new Work("candidate epoch, wide", Workload.Kind.CANDIDATES, network(512, List.of(16), false)),
                        new Work(
                                "network epoch, narrow",
                                Workload.Kind.WHOLE_NETWORK,
                                network(32, List.of(8, 8), false)),
                        new Work(
                                "network epoch, wide", Workload.Kind.WHOLE_NETWORK, network(512, List.of(8, 8), false)),
                        new Work("auto step, 2 members of 192 units", Workload.Kind.STAGES, network(200, layers, true)))
                .stream()
                .map(work -> run(work, engine, rows))
                .toList();
    }

    private record Work(String name, Workload.Kind kind, Topology topology) {
        EngineVerifier on(int rows) {
            return new EngineVerifier(
                    kind, topology, new GeneratedRows(rows, topology), new Objective(Output.SOFTMAX, 0));
        }
    }

    private static Topology network(int inputs, List<Integer> layers, boolean auto) {
        List<Embedding> embeddings = auto ? List.of(new Embedding(100, 4)) : List.of();
        Topology topology = new Topology(inputs, List.of(), List.of(), OUTPUTS, embeddings);
        for (int size : layers) {
            topology = topology.withLayer(size, auto ? Activation.RELU : Activation.SIGMOID);
        }
        return topology;
    }

    /** With no rows, nothing is timed. */
    private static EngineCheck run(Work work, Engine engine, int timedRows) {
        EngineOptions options =
                new EngineOptions(Precision.FLOAT32, Runtime.getRuntime().availableProcessors());
        try {
            EngineVerifier.Comparison comparison = work.on(
                            timedRows == 0 ? SAMPLE_ROWS : Math.min(timedRows, SAMPLE_ROWS))
                    .compare(engine, options);
            boolean timed = timedRows > 0 && comparison.failure().isEmpty();
            return new EngineCheck(
                    work.name(),
                    comparison.difference(),
                    timed ? work.on(timedRows).time(engine, options) : Double.NaN,
                    comparison.failure().orElse(null));
        } catch (UncheckedIOException failure) {
            return new EngineCheck(work.name(), Double.NaN, Double.NaN, String.valueOf(failure.getMessage()));
        }
    }
}
