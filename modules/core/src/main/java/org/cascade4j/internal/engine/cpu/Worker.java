package org.cascade4j.internal.engine.cpu;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cascade4j.Activation;
import org.cascade4j.internal.engine.common.Arena;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.model.network.UnitRange;
import org.cascade4j.spi.engine.Candidates;
import org.cascade4j.spi.engine.Dropout;
import org.jspecify.annotations.Nullable;

/** One thread's scratch space, and each pass's arithmetic on a partition or a tile. The first tile overwrites the sums. */
final class Worker {
    private final Blas blas = new Blas();
    private final Kernels kernels;
    private final DropoutMasks masks;
    private final int width;
    private final int outputs;
    private NativeBuffer valueBlock;
    private NativeBuffer deltaBlock;
    /** The scratch tiles of activations and of deltas, from each unit's row on. */
    private Matrix[] values = {};

    private Matrix[] deltas = {};

    Worker(Arena arena, Objective objective, int outputs, int width) {
        this.width = width;
        this.outputs = outputs;
        masks = new DropoutMasks(width);
        valueBlock = new NativeBuffer(arena, 0);
        deltaBlock = new NativeBuffer(arena, 0);
        kernels = valueBlock.holdsFloats()
                ? KernelLibrary.widest()
                        .<Kernels>map(set -> new NativeKernels(set, arena, objective, outputs, width))
                        .orElseGet(() -> new FloatKernels(objective, outputs, width))
                : new DoubleKernels(objective, outputs, width);
    }

    /** Makes room for a tile of this many units. */
    void reserve(int units) {
        if (units > values.length) {
            valueBlock = valueBlock.atLeast((long) units * width);
            deltaBlock = deltaBlock.atLeast((long) units * width);
            values = new Matrix[units];
            deltas = new Matrix[units];
            Arrays.setAll(values, unit -> valueBlock.matrix(unit * width, width));
            Arrays.setAll(deltas, unit -> deltaBlock.matrix(unit * width, width));
        }
    }

    /** Leaves the gradient, [outputs, units], in the partition's sums. */
    void outputs(RowPartition partition, Matrix weights, int units, boolean withGradient) {
        Matrix gradient = partition.sums().matrix(0, units);
        partition.errorSums().clear();
        for (int tile = 0; tile < partition.tiles(); tile++) {
            Matrix x = partition.units(tile);
            blas.multiply(weights, x, deltas[0], outputs, width, units, false);
            kernels.toDeltas(deltas[0], partition.targets(tile), partition.errorSums(), false);
            if (withGradient) {
                blas.multiply(deltas[0], x.transposed(), gradient, outputs, units, width, tile > 0);
            }
        }
    }

    /** Leaves the weighted output deltas in the partition's residual. */
    void deltas(RowPartition partition, Matrix weights, int units, boolean raw) {
        for (int tile = 0; tile < partition.tiles(); tile++) {
            blas.multiply(weights, partition.units(tile), partition.residual(tile), outputs, width, units, false);
            kernels.toDeltas(partition.residual(tile), partition.targets(tile), partition.errorSums(), raw);
        }
    }

    /**
     * Leaves the gradient, [units, pool], the correlations, [outputs, pool], and the squares in the partition's sums. The pool lies
     * along their rows because it usually fills whole vectors. With squares, it needs room for twice the pool.
     */
    void candidates(
            RowPartition partition,
            Matrix weights,
            Matrix negatedFactors,
            Candidates candidates,
            UnitRange[] spans,
            int units) {
        int pool = candidates.size();
        Matrix gradient = partition.sums().matrix(0, pool);
        Matrix correlations = partition.sums().matrix(pool * units, pool);
        Matrix squares = partition.sums().matrix(pool * (units + outputs), 1);
        masks.use(Dropout.NONE);
        for (int tile = 0; tile < partition.tiles(); tile++) {
            Matrix x = partition.units(tile);
            Matrix residual = partition.residual(tile);
            partition.prefetch(tile, units);
            blas.multiply(weights, x, values[0], pool, width, units, false);
            activate(spans);
            blas.multiply(residual, values[0].transposed(), correlations, outputs, pool, width, tile > 0);
            blas.multiply(negatedFactors, residual, deltas[0], pool, width, outputs, false);
            if (candidates.withSquares()) {
                kernels.addCurvature(
                        deltas[0], values[0], partition.weights(tile), candidates.curvatures(), values[pool]);
                blas.multiply(values[pool], partition.weights(tile).transposed(), squares, pool, 1, width, tile > 0);
            }
            applySlopes(spans);
            blas.multiply(x, deltas[0].transposed(), gradient, units, pool, width, tile > 0);
        }
    }

    private void activate(UnitRange[] spans) {
        for (UnitRange span : spans) {
            kernels.activate(values[span.start()], span, masks);
        }
    }

    private void applySlopes(UnitRange[] spans) {
        for (UnitRange span : spans) {
            kernels.applySlopes(deltas[span.start()], values[span.start()], span, masks);
        }
    }

    void install(RowPartition partition, Matrix weights, int fanIn, int unit, Activation activation) {
        UnitRange span = new UnitRange(0, 1, activation);
        masks.use(Dropout.NONE);
        for (int tile = 0; tile < partition.tiles(); tile++) {
            Matrix column = partition.units(tile).from(unit, 0);
            blas.multiply(weights, partition.units(tile), column, 1, width, fanIn, false);
            kernels.activate(column, span, masks);
        }
    }

    /**
     * Takes a tile through a network and, if there is a gradient, back again.
     *
     * @param position of the tile's first row in dropout's sequence
     * @param weights [hidden + outputs, U], of which only the network's connections are read
     * @param layers the hidden layers, and last the outputs
     * @param gradient overwritten
     */
    void network(
            BatchTile tile,
            int position,
            Dropout dropout,
            Matrix weights,
            int firstHidden,
            Layer[] layers,
            @Nullable Gradient gradient,
            ErrorAccumulator errors) {
        int hidden = layers[layers.length - 1].start();
        int all = hidden + outputs;
        Matrix x = tile.units();
        masks.use(dropout);
        masks.moveTo(position);
        kernels.toDeltas(forward(x, weights, firstHidden, layers), tile.targets(), errors, false);
        if (gradient == null) {
            return;
        }
        valueBlock.copyTo(hidden * width, deltaBlock, hidden * width, outputs * width);
        for (int index = layers.length - 2; index >= 0; index--) {
            Layer layer = layers[index];
            int end = layer.start() + layer.size();
            blas.multiply(layer.outgoing(), deltas[end], deltas[layer.start()], layer.size(), width, all - end, false);
            applySlopes(layer.spans());
        }
        blas.multiply(deltas[0], x.transposed(), gradient.matrix(), all, firstHidden, width, false);
        for (Band band : gradient.bands()) {
            blas.multiply(
                    deltas[band.start()],
                    values[0].transposed(),
                    band.gradient(),
                    band.size(),
                    band.seen(),
                    width,
                    false);
        }
    }

    /** After {@link #network} with a gradient, writes the deltas, [count, width], of the inputs with these weights. */
    void inputDeltas(Matrix outgoing, int count, int units, Matrix into) {
        blas.multiply(outgoing, deltas[0], into, count, width, units, false);
    }

    /** Takes a tile of the bias and the inputs through a network, and returns the outputs' sums. */
    Matrix forward(Matrix x, Matrix weights, int firstHidden, Layer[] layers) {
        int hidden = layers[layers.length - 1].start();
        blas.multiply(weights, x, values[0], hidden + outputs, width, firstHidden, false);
        for (Layer layer : layers) {
            int start = layer.start();
            if (start > 0) {
                blas.multiply(layer.incoming(), values[0], values[start], layer.size(), width, start, true);
            }
            activate(layer.spans());
        }
        return values[hidden];
    }

    /** Some hidden units, or the outputs, with their hidden-to-hidden weights.
     *
     * @param incoming [size, start]: from the hidden units before
     * @param outgoing [size, the hidden units and outputs after]
     */
    @SuppressWarnings("ArrayRecordComponent") // A loop over a list would allocate for every tile.
    record Layer(int start, int size, Matrix incoming, Matrix outgoing, UnitRange[] spans) {
        /** The layers of a network whose weights are a [hidden + outputs, U] matrix. */
        static Layer[] of(Topology topology, Matrix weights) {
            Layer[] layers = new Layer[topology.layers().size() + 1];
            int firstHidden = 1 + topology.inputs();
            int start = 0;
            for (int index = 0; index < layers.length; index++) {
                int size = index < layers.length - 1 ? topology.layers().get(index) : topology.outputs();
                Matrix outgoing =
                        weights.from(start + size, firstHidden + start).transposed();
                UnitRange[] spans = UnitRange.of(
                                topology.activations(), start, Math.min(start + size, topology.hidden()))
                        .toArray(UnitRange[]::new);
                layers[index] = new Layer(start, size, weights.from(start, firstHidden), outgoing, spans);
                start += size;
            }
            return layers;
        }
    }

    /** A gradient in the shape of the weights. Its entries where the network has no connection mean nothing. */
    @SuppressWarnings("ArrayRecordComponent") // A loop over a list would allocate for every tile.
    record Gradient(Matrix matrix, Band[] bands) {
        static Gradient of(Matrix matrix, int firstHidden, Layer[] layers) {
            return new Gradient(matrix, Band.of(layers, matrix.from(0, firstHidden)));
        }
    }

    /**
     * Neighbouring layers whose hidden-to-hidden gradient is one product. Narrow layers share one, and waste a corner of it.
     *
     * @param seen the hidden units that the last of them sees
     */
    record Band(int start, int size, int seen, Matrix gradient) {
        private static final int NARROW = 16;

        static Band[] of(Layer[] layers, Matrix lateralGradient) {
            List<Band> bands = new ArrayList<>();
            int start = layers[0].size();
            for (int index = 1; index < layers.length; index++) {
                int end = layers[index].start() + layers[index].size();
                if (end - start >= NARROW || index == layers.length - 1) {
                    bands.add(new Band(start, end - start, layers[index].start(), lateralGradient.from(start, 0)));
                    start = end;
                }
            }
            return bands.toArray(Band[]::new);
        }
    }
}
