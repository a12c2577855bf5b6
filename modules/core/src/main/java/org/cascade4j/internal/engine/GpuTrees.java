package org.cascade4j.internal.engine;

import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Function;
import org.cascade4j.Warning;
import org.cascade4j.spi.engine.BinnedRows;
import org.cascade4j.spi.engine.DeviceMemoryException;
import org.cascade4j.spi.engine.TreePass;

/**
 * Opens a run's tree passes on a GPU, if they are large enough to gain and the GPU agrees with the host. Once it has failed, or
 * run out of memory, they stay on the host. The networks keep the GPU, since they were sized and checked apart.
 */
final class GpuTrees {
    /**
     * Below this many bins in a table, the host counts a level in about the time that a GPU's launches and copy take. It is an
     * estimate, and has not been tuned on a GPU.
     */
    private static final long MIN_CELLS = 2_000_000;

    private final Function<BinnedRows, TreePass> gpu;
    private final EngineListener listener;
    private boolean checked;
    private boolean refused;

    GpuTrees(Function<BinnedRows, TreePass> gpu, EngineListener listener) {
        this.gpu = gpu;
        this.listener = listener;
    }

    TreePass open(BinnedRows rows, Function<BinnedRows, TreePass> host) {
        long cells = (long) rows.size() * rows.blocks().get(0)[0].length * BinnedRows.GROUP;
        if (cells < MIN_CELLS || refused || !passesCheck(rows, host)) {
            return host.apply(rows);
        }
        Function<DeviceMemoryException, TreePass> leave = failure -> {
            refuse("the GPU ran out of memory, so trees are boosted on the CPU: " + failure.getMessage());
            return host.apply(rows);
        };
        try {
            return new FailoverTreePass(gpu.apply(rows), leave);
        } catch (DeviceMemoryException failure) {
            return leave.apply(failure);
        }
    }

    private boolean passesCheck(BinnedRows rows, Function<BinnedRows, TreePass> host) {
        if (!checked) {
            checked = true;
            Optional<String> found;
            try {
                found = new TreeVerifier(rows).disagreement(gpu, host);
            } catch (UncheckedIOException failure) {
                found = Optional.of(String.valueOf(failure.getMessage()));
            }
            found.ifPresent(cause -> refuse("trees are boosted on the CPU, as the GPU failed their check: " + cause));
        }
        return !refused;
    }

    private void refuse(String warning) {
        refused = true;
        listener.warn(new Warning(warning));
    }
}
