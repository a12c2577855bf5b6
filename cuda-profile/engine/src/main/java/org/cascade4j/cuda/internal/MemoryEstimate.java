package org.cascade4j.cuda.internal;

import org.cascade4j.Activation;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.spi.engine.Workload;

/** The most device memory that a job's arrays can take. */
final class MemoryEstimate {
    /** An allowance for what the driver and cuBLAS take: compiled kernels, graphs and a workspace. */
    static final long RESERVE_BYTES = 384L << 20;

    /** Auto's layers grow from a quarter of this size. */
    private static final int LAYER = 64;

    /** Growth ends long before this, whatever max_units allows. */
    private static final int MAX_NETWORK_UNITS = 1024;

    private MemoryEstimate() {}

    static long bytes(Workload job, long chunkBytes) {
        int width = Session.width(job.precision());
        Topology start = job.start();
        int rows = (int) Math.min(job.rows(), Integer.MAX_VALUE);
        int columns = start.denseInputs() + start.embeddings().size();
        int cached = job.kind() == Workload.Kind.CANDIDATES ? job.maxUnits() : 0;
        long table = DeviceTable.numbers(rows, columns, start.outputs(), cached) * width;
        return switch (job.kind()) {
            case PREDICTION -> 2 * chunkBytes;
            case STAGES -> table + CudaStage.bytes(largest(job), job.members(), rows, width, chunkBytes);
            case CANDIDATES, WHOLE_NETWORK -> {
                // The training and the validation rows each have their own, and the pool has a chunk too.
                long pass = BatchedNetwork.bytes(new WeightLayout(largest(job)), 1, rows, true, width, chunkBytes);
                yield table + 2 * pass + FusedLauncher.MAX_BYTES + (cached == 0 ? 0 : chunkBytes);
            }
        };
    }

    private static Topology largest(Workload job) {
        Topology topology = job.start();
        int units = Math.min(job.maxUnits(), MAX_NETWORK_UNITS);
        while (topology.hidden() < units) {
            int hidden = topology.hidden();
            int size = Math.min(Math.max(LAYER / 4, Math.min(hidden, LAYER)), units - hidden);
            topology = topology.withLayer(size, Activation.RELU);
        }
        return topology;
    }
}
