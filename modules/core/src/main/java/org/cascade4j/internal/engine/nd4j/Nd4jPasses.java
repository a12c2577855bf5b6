package org.cascade4j.internal.engine.nd4j;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cascade4j.Activation;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.engine.common.Arena;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.spi.engine.Candidates;
import org.cascade4j.spi.engine.DeltaMoments;
import org.cascade4j.spi.engine.ErrorSums;
import org.cascade4j.spi.engine.Passes;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.api.memory.MemoryWorkspace;
import org.nd4j.linalg.api.ndarray.INDArray;

/** Cascade-Correlation's passes as sums of {@link BlockPasses}. The other engines are tested against this one. */
@SuppressWarnings("try") // A workspace scope acts by being open.
public final class Nd4jPasses implements Passes {
    /** A block, whose columns go on with the installed units, and its residual, [rows, outputs]. */
    private record Part(RowBlock block, INDArray residual, BlockPasses passes) {}

    private final Arena arena;
    private final int outputs;
    private final double totalWeight;
    private final List<Part> parts = new ArrayList<>();
    private int units;

    /** Copies the rows into arrays of the arena, which {@link #close} closes. */
    public Nd4jPasses(Rows data, Objective objective, Arena arena) {
        this.arena = arena;
        outputs = data.targets();
        totalWeight = data.totalWeight();
        units = 1 + data.inputs();
        Map<Integer, BlockPasses> bySize = new HashMap<>();
        try (MemoryWorkspace outside = Ops.outsideWorkspaces()) {
            for (RowBlock block : RowBlock.load(data, arena)) {
                parts.add(new Part(
                        block,
                        arena.zeros(block.rows(), outputs),
                        bySize.computeIfAbsent(
                                block.rows(), rows -> new BlockPasses(objective, rows, outputs, arena))));
            }
        }
    }

    @Override
    public ErrorSums outputs(double[] weights, double @Nullable [] gradient) {
        if (gradient != null) {
            Arrays.fill(gradient, 0);
        }
        try (MemoryWorkspace outside = Ops.outsideWorkspaces()) {
            return parts.stream()
                    .map(part -> part.passes().outputs(part.block(), weights, gradient, false))
                    .reduce(ErrorSums::plus)
                    .orElseThrow();
        }
    }

    @Override
    public DeltaMoments keepDeltas(double[] weights, boolean raw) {
        try (MemoryWorkspace outside = Ops.outsideWorkspaces()) {
            double[] totals = new double[outputs];
            double q = 0;
            for (Part part : parts) {
                part.passes().outputs(part.block(), weights, null, raw);
                INDArray deltas = part.passes().deltas();
                part.residual().assign(deltas);
                Ops.addProducts(deltas, part.block().weights(), totals, 0);
                q += deltas.muli(deltas)
                        .muliColumnVector(part.block().weights())
                        .sumNumber()
                        .doubleValue();
            }
            if (raw) {
                parts.forEach(
                        part -> part.residual().muliColumnVector(part.block().weights()));
            }
            Vectors.scale(totals, 1 / totalWeight);
            return new DeltaMoments(totals, q, totalWeight);
        }
    }

    @Override
    public void centreResidual(DeltaMoments moments) {
        try (MemoryWorkspace outside = Ops.outsideWorkspaces()) {
            for (Part part : parts) {
                INDArray means = Ops.matrix(part.residual().dataType(), moments.means(), 0, outputs, 1);
                part.residual()
                        .subiRowVector(means)
                        .muli(moments.scale())
                        .muliColumnVector(part.block().weights());
            }
        }
    }

    @Override
    public void candidates(Candidates pool) {
        List.of(pool.gradient(), pool.correlations(), pool.squares()).forEach(sums -> Arrays.fill(sums, 0));
        try (MemoryWorkspace outside = Ops.outsideWorkspaces()) {
            parts.forEach(part -> part.passes().candidates(part.block(), part.residual(), pool));
        }
    }

    @Override
    public void install(double[] weights, Activation activation) {
        try (MemoryWorkspace outside = Ops.outsideWorkspaces()) {
            parts.forEach(part -> part.passes().install(part.block(), weights, activation, units));
        }
        units++;
    }

    @Override
    public void close() {
        arena.close();
    }
}
