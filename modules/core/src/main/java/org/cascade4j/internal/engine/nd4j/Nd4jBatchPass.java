package org.cascade4j.internal.engine.nd4j;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.engine.common.Arena;
import org.cascade4j.internal.engine.common.NewtonSchulz;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Embedding;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.ErrorSums;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.memory.MemoryWorkspace;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.impl.scatter.ScatterUpdate;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.NDArrayIndex;

/** The pass over a range of rows, which it copies to a block of its own, one block's worth at a time. */
@SuppressWarnings("try") // A workspace scope acts by being open.
final class Nd4jBatchPass implements BatchPass {
    private record Batch(RowBlock block, BlockPasses passes) {}

    private final List<RowBlock> blocks;
    private final int rows;
    private final Objective objective;
    private final Arena arena;
    private final DataType type;
    private final Nd4jDropout dropoutMasks;

    /** By their rows. A stage's batches and validation rows have few sizes. */
    private final Map<Integer, Batch> batches = new HashMap<>();

    Nd4jBatchPass(List<RowBlock> blocks, Objective objective, Arena arena) {
        this.blocks = blocks;
        this.objective = objective;
        this.arena = arena;
        rows = blocks.stream().mapToInt(RowBlock::rows).sum();
        type = blocks.get(0).weights().dataType();
        dropoutMasks = new Nd4jDropout(type);
    }

    @Override
    public ErrorSums run(
            Topology topology, double[] weights, double @Nullable [] gradient, RowRange range, Dropout dropout) {
        if (gradient != null) {
            Arrays.fill(gradient, 0);
        }
        int maxRows = RowBlock.maxRows((long) topology.units() + topology.outputs());
        ErrorSums errors = ErrorSums.ZERO;
        try (MemoryWorkspace outside = Ops.outsideWorkspaces()) {
            for (int position = 0, count; position < range.count(); position += count) {
                count = Math.min(maxRows, range.count() - position);
                Batch batch = copy(topology, new RowRange(range.row(position, rows), count));
                boolean dropping = dropout.rate() > 0 && topology.hidden() > 0;
                try (INDArray kept = dropping ? dropoutMasks.masks(dropout, position, count) : null) {
                    INDArray masks = kept == null
                            ? null
                            : kept.muli(dropout.scale())
                                    .reshape('c', topology.hidden(), -1)
                                    .transpose()
                                    .get(NDArrayIndex.interval(0, count), NDArrayIndex.all());
                    errors = errors.plus(run(batch, topology, weights, gradient, masks));
                }
            }
        }
        return errors;
    }

    private Batch copy(Topology topology, RowRange range) {
        int columns = topology.denseInputs() + topology.embeddings().size();
        Batch batch = batches.computeIfAbsent(
                range.count(),
                count -> new Batch(
                        RowBlock.empty(arena, count, columns, topology.outputs()),
                        new BlockPasses(objective, count, topology.outputs(), arena)));
        int blockRows = blocks.get(0).rows();
        for (int position = 0, count; position < range.count(); position += count) {
            int row = range.row(position, rows);
            RowBlock from = blocks.get(row / blockRows);
            count = Math.min(range.count() - position, from.rows() - row % blockRows);
            batch.block().copy(from, row % blockRows, count, 1 + columns, position);
        }
        return batch;
    }

    private ErrorSums run(
            Batch batch, Topology topology, double[] weights, double @Nullable [] gradient, @Nullable INDArray masks) {
        RowBlock block = batch.block();
        INDArray sources = batch.passes().sources(topology);
        int dense = 1 + topology.denseInputs();
        columns(sources, 0, dense).assign(block.columns().first(dense));
        List<INDArray> indices = new ArrayList<>();
        int source = dense;
        int offset = topology.connections();
        for (Embedding embedding : topology.embeddings()) {
            int column = dense + indices.size();
            INDArray own = Nd4j.createUninitialized(DataType.INT32, block.rows());
            indices.add(own.assign(block.columns().first(column + 1).getColumn(column)));
            try (INDArray flat =
                            Nd4j.createFromArray(Arrays.copyOfRange(weights, offset, offset + embedding.weights()));
                    INDArray vectors = Ops.lookUp(flat.reshape('c', embedding.size(), embedding.width()), own)) {
                columns(sources, source, embedding.width()).assign(vectors);
            }
            source += embedding.width();
            offset += embedding.weights();
        }
        ErrorSums errors = batch.passes().network(block, topology, weights, gradient, masks);
        if (gradient != null) {
            addEmbeddingGradients(batch.passes(), topology, indices, gradient);
        }
        indices.forEach(INDArray::close);
        return errors;
    }

    // What DL4J's embedding layer calls. The newer scatter op takes a view for each row.
    @SuppressWarnings("deprecation")
    private void addEmbeddingGradients(
            BlockPasses passes, Topology topology, List<INDArray> indices, double[] gradient) {
        int source = 1 + topology.denseInputs();
        int offset = topology.connections();
        for (int index = 0; index < indices.size(); index++) {
            Embedding embedding = topology.embeddings().get(index);
            try (INDArray sums = Nd4j.create(type, new long[] {embedding.size(), embedding.width()}, 'c');
                    INDArray deltas = passes.sourceDeltas(source, source + embedding.width())
                            .dup('c')) {
                Nd4j.scatterUpdate(ScatterUpdate.UpdateOp.ADD, sums, indices.get(index), deltas, 1);
                Ops.addTo(sums, gradient, offset);
            }
            source += embedding.width();
            offset += embedding.weights();
        }
    }

    private static INDArray columns(INDArray matrix, int start, int count) {
        return matrix.get(NDArrayIndex.all(), NDArrayIndex.interval(start, start + count));
    }

    @Override
    public void orthogonalise(double[] matrix, int count) {
        try (MemoryWorkspace outside = Ops.outsideWorkspaces()) {
            INDArray x = Ops.matrix(type, matrix, 0, count, matrix.length / count);
            for (int step = 0; step < NewtonSchulz.STEPS; step++) {
                try (INDArray gram = Nd4j.gemm(x, x, true, false);
                        INDArray polynomial = Nd4j.gemm(gram, gram, false, false);
                        INDArray before = x.dup('f')) {
                    polynomial.muli(NewtonSchulz.C).addi(gram.muli(NewtonSchulz.B));
                    Nd4j.gemm(before, polynomial, x, false, false, 1, NewtonSchulz.A);
                }
            }
            System.arraycopy(x.data().asDouble(), 0, matrix, 0, matrix.length);
        }
    }

    @Override
    public void close() {
        dropoutMasks.close();
        arena.close();
    }
}
