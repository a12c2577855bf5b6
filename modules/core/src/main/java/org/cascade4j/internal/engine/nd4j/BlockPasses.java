package org.cascade4j.internal.engine.nd4j;

import java.util.ArrayList;
import java.util.List;
import org.cascade4j.Activation;
import org.cascade4j.internal.engine.common.Arena;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.model.network.UnitRange;
import org.cascade4j.spi.engine.Candidates;
import org.cascade4j.spi.engine.ErrorSums;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.NDArrayIndex;
import org.nd4j.linalg.ops.transforms.Transforms;

/**
 * Every pass over one {@link RowBlock} as a few ND4J ops, in place on column-major arrays with a column for each unit. An
 * instance serves blocks of one size. Gradients and other sums are added to their arrays.
 */
final class BlockPasses {
    private final int outputs;
    private final Nd4jLoss loss;

    /** [rows, outputs]: the outputs' sums, and then their deltas. */
    private final INDArray deltas;

    /** The activations of the pool, or of every unit in a whole-network pass. */
    private final GrowableMatrix values;

    private final GrowableMatrix valueDeltas;
    private final GrowableMatrix slopes;

    BlockPasses(Objective objective, int rows, int outputs, Arena arena) {
        this.outputs = outputs;
        loss = new Nd4jLoss(objective, rows, outputs, arena);
        deltas = arena.zeros(rows, outputs);
        values = new GrowableMatrix(arena, rows, 1);
        valueDeltas = new GrowableMatrix(arena, rows, 1);
        slopes = new GrowableMatrix(arena, rows, 1);
    }

    /** The outputs' deltas of the last pass. */
    INDArray deltas() {
        return deltas;
    }

    /** Leaves the deltas without the rows' weights, unless there is a gradient. If raw, they lack a sigmoid's slope. */
    ErrorSums outputs(RowBlock block, double[] weights, double @Nullable [] gradient, boolean raw) {
        INDArray x = block.columns().first(weights.length / outputs);
        return outputLayer(block, x, matrix(weights, 0, outputs, x.columns()), gradient, 0, raw);
    }

    /** The outputs' gradient starts at the offset. */
    private ErrorSums outputLayer(
            RowBlock block, INDArray x, INDArray weights, double @Nullable [] gradient, int offset, boolean raw) {
        Nd4j.gemm(x, weights, deltas, false, false, 1, 0);
        ErrorSums errors = loss.toDeltas(deltas, block, raw);
        if (gradient != null) {
            Ops.addProducts(x, deltas.muliColumnVector(block.weights()), gradient, offset);
        }
        return errors;
    }

    void candidates(RowBlock block, INDArray residual, Candidates pool) {
        int size = pool.size();
        INDArray x = block.columns().first(pool.weights().length / size);
        INDArray v = values.first(size);
        INDArray d = valueDeltas.first(size);
        INDArray slope = slopes.first(size);
        Nd4j.gemm(x, matrix(pool.weights(), 0, size, x.columns()), v, false, false, 1, 0);
        UnitRange.of(pool.activations(), 0, size).forEach(span -> activate(span, 0, null));
        Ops.addProducts(residual, v, pool.correlations(), 0);
        if (pool.withSquares()) {
            Ops.addProducts(block.weights(), d.assign(v).muli(v), pool.squares(), 0);
            d.assign(v).muliColumnVector(block.weights()).muliRowVector(matrix(pool.curvatures(), 0, size, 1));
        }
        Nd4j.gemm(residual, matrix(pool.factors(), 0, size, outputs), d, false, false, -1, pool.withSquares() ? 1 : 0);
        Ops.addProducts(x, d.muli(slope), pool.gradient(), 0);
    }

    /** Writes a new unit's activations to a column of the block. */
    void install(RowBlock block, double[] weights, Activation activation, int column) {
        INDArray v = values.first(1);
        Nd4j.gemm(block.columns().first(weights.length), matrix(weights, 0, 1, weights.length), v, false, false, 1, 0);
        activate(new UnitRange(0, 1, activation), 0, null);
        block.columns().range(column, column + 1).assign(v);
    }

    /** Where the bias and the inputs go before a whole-network pass. */
    INDArray sources(Topology topology) {
        values.first(topology.units());
        return values.first(1 + topology.inputs());
    }

    /** Some of the sources' deltas, after a whole-network pass with a gradient. */
    INDArray sourceDeltas(int from, int to) {
        return valueDeltas.range(from, to);
    }

    /**
     * The whole-network pass from the {@link #sources}.
     *
     * @param masks [rows, hidden], dropout's factors on the ReLU units; or null
     */
    ErrorSums network(
            RowBlock block,
            Topology topology,
            double[] weights,
            double @Nullable [] gradient,
            @Nullable INDArray masks) {
        int firstHidden = 1 + topology.inputs();
        INDArray all = values.first(topology.units());
        List<INDArray> layerWeights = new ArrayList<>();
        int fanIn = firstHidden;
        int offset = 0;
        for (int size : topology.layers()) {
            INDArray w = matrix(weights, offset, size, fanIn);
            Nd4j.gemm(values.first(fanIn), w, values.range(fanIn, fanIn + size), false, false, 1, 0);
            UnitRange.of(topology.activations(), fanIn - firstHidden, fanIn - firstHidden + size)
                    .forEach(span -> activate(span, firstHidden, masks));
            layerWeights.add(w);
            offset += size * fanIn;
            fanIn += size;
        }
        INDArray outputWeights = matrix(weights, offset, outputs, fanIn);
        ErrorSums errors = outputLayer(block, all, outputWeights, gradient, offset, false);
        if (gradient == null) {
            return errors;
        }

        Nd4j.gemm(deltas, outputWeights, valueDeltas.first(fanIn), false, true, 1, 0);
        for (int index = layerWeights.size() - 1; index >= 0; index--) {
            int size = topology.layers().get(index);
            fanIn -= size;
            offset -= size * fanIn;
            INDArray d = valueDeltas.range(fanIn, fanIn + size);
            d.muli(slopes.range(fanIn - firstHidden, fanIn - firstHidden + size));
            Ops.addProducts(values.first(fanIn), d, gradient, offset);
            Nd4j.gemm(d, layerWeights.get(index), valueDeltas.first(fanIn), false, true, 1, 1);
        }
        return errors;
    }

    /** Replaces a span's sums, which stand {@code shift} columns into the values, by activations, and keeps the slopes. */
    private void activate(UnitRange span, int shift, @Nullable INDArray masks) {
        int end = span.start() + span.size();
        INDArray v = values.range(shift + span.start(), shift + end);
        INDArray slope = slopes.range(span.start(), end);
        switch (span.activation()) {
            case SIGMOID -> slope.assign(Nd4jLoss.sigmoid(v)).muli(v).rsubi(0.25);
            case TANH -> slope.assign(Transforms.tanh(v, false)).muli(v).rsubi(1);
            case GAUSSIAN -> {
                slope.assign(v).muli(-2);
                slope.muli(Transforms.exp(v.muli(v).negi(), false));
            }
            case RELU -> {
                Transforms.sign(Transforms.max(slope.assign(v), 0, false), false);
                if (masks != null) {
                    slope.muli(masks.get(NDArrayIndex.all(), NDArrayIndex.interval(span.start(), end)));
                }
                v.muli(slope);
            }
        }
    }

    private INDArray matrix(double[] weights, int offset, int count, int fanIn) {
        return Ops.matrix(deltas.dataType(), weights, offset, count, fanIn);
    }
}
