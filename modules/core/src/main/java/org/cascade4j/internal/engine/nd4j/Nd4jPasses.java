package org.cascade4j.internal.engine.nd4j;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cascade4j.Activation;
import org.cascade4j.internal.memory.Arena;
import org.cascade4j.spi.engine.Candidates;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.ErrorSums;
import org.cascade4j.spi.engine.NewtonSchulz;
import org.cascade4j.spi.engine.Objective;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.engine.Rows;
import org.cascade4j.spi.network.Topology;
import org.cascade4j.spi.network.UnitRange;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.api.memory.MemoryWorkspace;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.NDArrayIndex;
import org.nd4j.linalg.ops.transforms.Transforms;

/**
 * Every pass as a few ND4J ops over all rows at once, in place on column-major arrays with one column for each unit.
 * The other engines are tested against this one.
 */
@SuppressWarnings("try") // A workspace scope acts by being open.
public final class Nd4jPasses implements Passes {
    private final Arena arena;
    private final int rows;
    private final int inputs;
    private final int outputs;
    private final double totalWeight;
    private final Nd4jLoss loss;

    /** [N, 1]. */
    private final INDArray rowWeights;
    /** [N, outputs]: the outputs' sums, and then their deltas. */
    private final INDArray deltas;
    /** [N, outputs]. */
    private final INDArray residual;
    /** The bias, the inputs and the installed units. */
    private final GrowableMatrix cached;
    /** The activations of the pool, or of the hidden units in a whole-network pass. */
    private final GrowableMatrix values;
    /** Their deltas. */
    private final GrowableMatrix valueDeltas;
    /** Their slopes. */
    private final GrowableMatrix slopes;

    /** [N + period, 1]: the dropout sequence at {@link #sequenceRate}, once it is needed. */
    private @Nullable INDArray sequence;

    private double sequenceRate;
    private int units;

    /** Copies the rows into arrays of the arena, which {@link #close} closes. */
    public Nd4jPasses(Rows data, Objective objective, Arena arena) {
        this.arena = arena;
        rows = data.size();
        inputs = data.inputs();
        outputs = data.targets();
        totalWeight = data.totalWeight();
        units = 1 + inputs;
        rowWeights = arena.zeros(rows, 1);
        deltas = arena.zeros(rows, outputs);
        residual = arena.zeros(rows, outputs);
        cached = new GrowableMatrix(arena, rows, units);
        values = new GrowableMatrix(arena, rows, 1);
        valueDeltas = new GrowableMatrix(arena, rows, 1);
        slopes = new GrowableMatrix(arena, rows, 1);
        INDArray targets = arena.zeros(rows, outputs);
        loss = new Nd4jLoss(objective, targets, rowWeights, arena);
        try (MemoryWorkspace outside = outsideWorkspaces()) {
            load(data, targets);
        }
    }

    private void load(Rows data, INDArray targets) {
        int batch = Math.max(1, (1 << 18) / (units + outputs));
        double[] input = new double[inputs];
        for (int start = 0; start < rows; start += batch) {
            int count = Math.min(batch, rows - start);
            double[][] x = new double[count][units];
            double[][] t = new double[count][outputs];
            double[][] w = new double[count][1];
            for (int i = 0; i < count; i++) {
                data.read(start + i, input, t[i]);
                x[i][0] = 1;
                System.arraycopy(input, 0, x[i], 1, inputs);
                w[i][0] = data.weight(start + i);
            }
            putRows(cached.first(units), start, x);
            putRows(targets, start, t);
            putRows(rowWeights, start, w);
        }
    }

    private static void putRows(INDArray destination, int start, double[][] batch) {
        try (INDArray source = Nd4j.createFromArray(batch)) {
            destination
                    .get(NDArrayIndex.interval(start, start + batch.length), NDArrayIndex.all())
                    .assign(source);
        }
    }

    @Override
    public ErrorSums outputs(double[] weights, double @Nullable [] gradient) {
        try (MemoryWorkspace outside = outsideWorkspaces()) {
            INDArray x = cached.first(units);
            Nd4j.gemm(x, matrix(weights, 0, outputs, units), deltas, false, false, 1, 0);
            ErrorSums errors = loss.toDeltas(deltas, false);
            if (gradient != null) {
                deltas.muliColumnVector(rowWeights);
                sumProducts(x, deltas, gradient);
            }
            return errors;
        }
    }

    @Override
    public void keepResidual(double[] weights, boolean raw) {
        try (MemoryWorkspace outside = outsideWorkspaces()) {
            Nd4j.gemm(cached.first(units), matrix(weights, 0, outputs, units), deltas, false, false, 1, 0);
            loss.toDeltas(deltas, raw);
            residual.assign(deltas).muliColumnVector(rowWeights);
            if (raw) {
                return;
            }
            INDArray mean = residual.sum(true, 0).divi(totalWeight);
            double q = residual.muli(deltas).sumNumber().doubleValue();
            residual.assign(deltas).subiRowVector(mean).muliColumnVector(rowWeights);
            residual.muli(q > Float.MIN_NORMAL ? 1 / q : 0);
        }
    }

    @Override
    public void candidates(Candidates pool) {
        try (MemoryWorkspace outside = outsideWorkspaces()) {
            int size = pool.size();
            INDArray x = cached.first(units);
            INDArray v = values.first(size);
            INDArray d = valueDeltas.first(size);
            INDArray slope = slopes.first(size);
            Nd4j.gemm(x, matrix(pool.weights(), 0, size, units), v, false, false, 1, 0);
            UnitRange.of(pool.activations(), 0, size).forEach(span -> activate(span, 0, Dropout.NONE));
            sumProducts(residual, v, pool.correlations());
            if (pool.withSquares()) {
                sumProducts(rowWeights, d.assign(v).muli(v), pool.squares());
                d.assign(v).muliColumnVector(rowWeights).muliRowVector(matrix(pool.curvatures(), 0, size, 1));
            }
            Nd4j.gemm(
                    residual,
                    matrix(pool.factors(), 0, size, outputs),
                    d,
                    false,
                    false,
                    -1,
                    pool.withSquares() ? 1 : 0);
            sumProducts(x, d.muli(slope), pool.gradient());
        }
    }

    /** Replaces a span's sums, which stand {@code shift} columns into the values, by activations, and keeps the slopes. */
    private void activate(UnitRange span, int shift, Dropout dropout) {
        INDArray v = values.range(shift + span.start(), shift + span.start() + span.size());
        INDArray slope = slopes.range(span.start(), span.start() + span.size());
        switch (span.activation()) {
            case SIGMOID -> slope.assign(Nd4jLoss.sigmoid(v)).muli(v).rsubi(0.25);
            case GAUSSIAN -> {
                slope.assign(v).muli(-2);
                slope.muli(Transforms.exp(v.muli(v).negi(), false));
            }
            case RELU -> {
                Transforms.max(v, 0, false);
                for (int unit = 0; dropout.rate() > 0 && unit < span.size(); unit++) {
                    int offset = dropout.offsets().get(span.start() + unit);
                    v.get(NDArrayIndex.all(), NDArrayIndex.interval(unit, unit + 1))
                            .muli(sequence(dropout)
                                    .get(NDArrayIndex.interval(offset, offset + rows), NDArrayIndex.all()));
                }
                Transforms.sign(slope.assign(v), false).muli(dropout.scale());
                v.muli(dropout.scale());
            }
        }
    }

    private INDArray sequence(Dropout dropout) {
        if (sequence == null) {
            sequence = arena.zeros((long) rows + Dropout.PERIOD, 1);
        }
        if (sequenceRate != dropout.rate()) {
            try (INDArray source = Nd4j.createFromArray(dropout.sequence(rows + Dropout.PERIOD))) {
                sequence.assign(source.reshape(source.length(), 1));
            }
            sequenceRate = dropout.rate();
        }
        return sequence;
    }

    @Override
    public void install(double[] weights, Activation activation) {
        try (MemoryWorkspace outside = outsideWorkspaces()) {
            INDArray v = values.first(1);
            Nd4j.gemm(cached.first(weights.length), matrix(weights, 0, 1, weights.length), v, false, false, 1, 0);
            activate(new UnitRange(0, 1, activation), 0, Dropout.NONE);
            cached.range(units, units + 1).assign(v);
            units++;
        }
    }

    @Override
    public void orthogonalise(double[] matrix, int count) {
        try (MemoryWorkspace outside = outsideWorkspaces()) {
            INDArray x = matrix(matrix, 0, count, matrix.length / count);
            for (int step = 0; step < NewtonSchulz.STEPS; step++) {
                INDArray gram = Nd4j.gemm(x, x, true, false);
                INDArray polynomial = gram.mmul(gram).muli(NewtonSchulz.C).addi(gram.muli(NewtonSchulz.B));
                x = Nd4j.gemm(x, polynomial, false, false).addi(x.muli(NewtonSchulz.A));
            }
            System.arraycopy(x.data().asDouble(), 0, matrix, 0, matrix.length);
        }
    }

    @Override
    public ErrorSums network(Topology topology, double[] weights, double @Nullable [] gradient, Dropout dropout) {
        try (MemoryWorkspace outside = outsideWorkspaces()) {
            int firstHidden = 1 + inputs;
            INDArray all = values.first(topology.units());
            values.first(firstHidden).assign(cached.first(firstHidden));

            List<INDArray> layerWeights = new ArrayList<>();
            int fanIn = firstHidden;
            int offset = 0;
            for (int size : topology.layers()) {
                INDArray w = matrix(weights, offset, size, fanIn);
                INDArray layer = values.range(fanIn, fanIn + size);
                Nd4j.gemm(values.first(fanIn), w, layer, false, false, 1, 0);
                UnitRange.of(topology.activations(), fanIn - firstHidden, fanIn - firstHidden + size)
                        .forEach(span -> activate(span, firstHidden, dropout));
                layerWeights.add(w);
                offset += size * fanIn;
                fanIn += size;
            }
            INDArray outputWeights = matrix(weights, offset, outputs, fanIn);
            Nd4j.gemm(all, outputWeights, deltas, false, false, 1, 0);
            ErrorSums errors = loss.toDeltas(deltas, false);
            if (gradient == null) {
                return errors;
            }

            deltas.muliColumnVector(rowWeights);
            sumProducts(all, deltas, gradient, offset);
            Nd4j.gemm(deltas, outputWeights, valueDeltas.first(fanIn), false, true, 1, 0);
            for (int index = layerWeights.size() - 1; index >= 0; index--) {
                int size = topology.layers().get(index);
                fanIn -= size;
                offset -= size * fanIn;
                INDArray d = valueDeltas.range(fanIn, fanIn + size);
                d.muli(slopes.range(fanIn - firstHidden, fanIn - firstHidden + size));
                sumProducts(values.first(fanIn), d, gradient, offset);
                Nd4j.gemm(d, layerWeights.get(index), valueDeltas.first(fanIn), false, true, 1, 1);
            }
            return errors;
        }
    }

    /** The weights of {@code count} units as a [fanIn, count] matrix. */
    private INDArray matrix(double[] weights, int offset, int count, int fanIn) {
        return Nd4j.createFromArray(Arrays.copyOfRange(weights, offset, offset + count * fanIn))
                .castTo(deltas.dataType())
                .reshape('f', fanIn, count);
    }

    private static void sumProducts(INDArray a, INDArray b, double[] result) {
        sumProducts(a, b, result, 0);
    }

    /** Writes, for each column of {@code b} in turn, its dot product with each column of {@code a}. */
    private static void sumProducts(INDArray a, INDArray b, double[] result, int offset) {
        try (INDArray products = Nd4j.gemm(a, b, true, false)) {
            double[] flat = products.data().asDouble();
            System.arraycopy(flat, 0, result, offset, flat.length);
        }
    }

    private static MemoryWorkspace outsideWorkspaces() {
        return Nd4j.getMemoryManager().scopeOutOfWorkspaces();
    }

    @Override
    public void close() {
        arena.close();
    }
}
