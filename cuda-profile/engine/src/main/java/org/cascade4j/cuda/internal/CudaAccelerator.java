package org.cascade4j.cuda.internal;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.cascade4j.Precision;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.util.Names;
import org.cascade4j.spi.engine.Accelerator;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.BinnedRows;
import org.cascade4j.spi.engine.DeviceMemoryException;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Forward;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.engine.TreePass;
import org.cascade4j.spi.engine.Workload;
import org.jspecify.annotations.Nullable;

/** The cuda engine as core finds it. The driver is not touched until the engine is first asked about. */
public final class CudaAccelerator implements Accelerator {
    private final Gpu.Setup setup;
    private final int number;
    private final Map<Integer, Accelerator> otherCards = new ConcurrentHashMap<>();
    private @Nullable Gpu gpu;
    private @Nullable String reason;

    /** For {@link java.util.ServiceLoader}. */
    public CudaAccelerator() {
        this(Gpu.Setup.usual());
    }

    CudaAccelerator(Gpu.Setup setup) {
        this(setup, 0);
    }

    private CudaAccelerator(Gpu.Setup setup, int number) {
        this.setup = setup;
        this.number = number;
    }

    @Override
    public Accelerator card(int wanted) {
        return wanted == number ? this : otherCards.computeIfAbsent(wanted, other -> new CudaAccelerator(setup, other));
    }

    @Override
    public synchronized Optional<String> whyUnavailable() {
        if (gpu == null && reason == null) {
            try {
                gpu = new Gpu(setup, number);
            } catch (UnsatisfiedLinkError absent) {
                reason = "no NVIDIA driver: " + setup.driver() + " did not load";
            } catch (DeviceException failure) {
                reason = failure.getMessage();
            } catch (DeviceMemoryException failure) {
                // Another program may free the memory, so this is not remembered.
                return Optional.of(String.valueOf(failure.getMessage()));
            }
        }
        return Optional.ofNullable(reason);
    }

    private synchronized Gpu gpu() {
        whyUnavailable().ifPresent(reason -> {
            throw new DeviceException(reason);
        });
        return requireNonNull(gpu);
    }

    @Override
    public Optional<String> whyUnavailable(Workload job) {
        long needed = MemoryEstimate.bytes(job, setup.chunkBytes()) + MemoryEstimate.RESERVE_BYTES;
        long free;
        try {
            free = gpu().device().freeBytes();
        } catch (DeviceException failure) {
            return Optional.of(String.valueOf(failure.getMessage()));
        }
        return needed <= free
                ? Optional.empty()
                : Optional.of("the job needs " + Names.size(needed)
                        + (job.maxUnits() == 0 ? "" : " at max_units " + job.maxUnits())
                        + (job.members() == 1 ? "" : " with " + job.members() + " members")
                        + ", and the " + gpu().device().card().name() + " has " + Names.size(free) + " free");
    }

    @Override
    public String describe(Workload.Kind kind) {
        return "on the " + gpu().device().card().name() + (kind == Workload.Kind.STAGES ? ", " + gpu().products() : "");
    }

    @Override
    public Passes open(Rows rows, Objective objective, EngineOptions options) {
        return new Session(gpu(), options).handTo(session -> new CudaPasses(session, rows, objective));
    }

    @Override
    public BatchRows openBatches(Rows rows, Objective objective, EngineOptions options) {
        return new Session(gpu(), options).handTo(session -> new CudaBatchRows(session, rows, objective));
    }

    @Override
    public TreePass openTrees(BinnedRows rows) {
        return new Session(gpu(), new EngineOptions(Precision.FLOAT64, 1))
                .handTo(session -> new CudaTreePass(session, rows));
    }

    @Override
    public Forward forward(Network network, int rows) {
        return new Session(gpu(), new EngineOptions(Precision.FLOAT32, 1))
                .handTo(session -> new CudaForward(session, network, rows));
    }
}
