package org.cascade4j.cuda.internal;

import java.nio.DoubleBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.cascade4j.cuda.internal.Multiplier.Operand;
import org.cascade4j.cuda.internal.Multiplier.Shape;
import org.cascade4j.cuda.internal.WeightLayout.Layer;
import org.cascade4j.internal.model.Objective;

/**
 * The whole-network pass as matrix products, each of which serves every member. Its weights, ranges, gradient and
 * tallies are all on the device, and a pass only queues work, so it can be part of a {@link Graph}.
 */
final class BatchedNetwork {
    /**
     * Dropout on the device.
     *
     * @param factors from {@link DropoutMasks}
     * @param offsets the address of 16-bit numbers, [members, hidden]
     */
    record Masks(Fields factors, long offsets) {
        static final Masks NONE = new Masks(DropoutMasks.NONE, 0);
    }

    private final Session session;
    private final Multiplier multiplier;
    private final DeviceTable table;
    private final WeightLayout layout;
    private final ChunkShape shape;
    private final boolean training;
    private final BatchedEmbeddings embeddings;
    private final long activations;
    private final long values;
    private final long deltas;
    private final long fromLater;
    private final long partials;
    private final long gradient;
    private final long tallies;

    /** Only a network that is made for training finds a gradient. */
    BatchedNetwork(Session session, DeviceTable table, WeightLayout layout, int members, int rows, boolean training) {
        this.session = session;
        multiplier = session.multiplier();
        this.table = table;
        this.layout = layout;
        this.training = training;
        shape = shape(layout, members, rows, training, session.chunkBytes() / session.width());
        embeddings = new BatchedEmbeddings(session, layout, shape, training);
        session.packet().integers(layout.topology().activations().stream().mapToLong(Codes::of));
        activations = session.store();
        values = session.zeros(shape.cells() * layout.column(layout.units()));
        deltas = session.zeros(shape.cells() * deltaLines(layout, training));
        fromLater = session.zeros(training ? shape.cells() * fromLaterLines(layout) : 0);
        partials = session.zeros(training ? members * layout.matrixSize() * shape.slices() : 0);
        gradient = session.zeros(training ? members * layout.size() : 0);
        tallies = session.zeroBytes(tallyBytes());
    }

    private static int deltaLines(WeightLayout layout, boolean training) {
        return training ? layout.units() : layout.topology().outputs();
    }

    private static int fromLaterLines(WeightLayout layout) {
        return Math.max(layout.largestLayer(), layout.topology().embeddedInputs());
    }

    private static long lines(WeightLayout layout, boolean training) {
        return (long) layout.column(layout.units())
                + deltaLines(layout, training)
                + (training ? fromLaterLines(layout) : 0);
    }

    private static ChunkShape shape(WeightLayout layout, int members, int rows, boolean training, long maxNumbers) {
        return ChunkShape.of(members, rows, lines(layout, training), layout.matrixSize(), maxNumbers);
    }

    /** The memory of the large arrays. */
    static long bytes(WeightLayout layout, int members, int rows, boolean training, int width, long chunkBytes) {
        ChunkShape shape = shape(layout, members, rows, training, chunkBytes / width);
        long forGradient = (layout.matrixSize() * shape.slices() + layout.size()) * width
                + (long) layout.embeddingWeights() * Long.BYTES;
        return shape.cells() * lines(layout, training) * width + (training ? members * forGradient : 0);
    }

    ChunkShape shape() {
        return shape;
    }

    /** Laid out as the weights are. */
    long gradient() {
        return gradient;
    }

    /** Where a chunk's outputs' sums are, [outputs, members, rows]. */
    long outputSums() {
        return line(values, layout.outputLayer().columns());
    }

    /** Adds to the tallies, and overwrites the gradient if there is one. */
    void run(long weights, Ranges ranges, Masks masks, Objective objective, Residual residual) {
        long outputDeltas = line(deltas, training ? layout.topology().hidden() : 0);
        for (long first = 0; first < ranges.longest(); first += shape.rows()) {
            Fields chunk = shape.fields(table, ranges, first);
            forward(weights, chunk, masks);
            session.launch(
                    Kernel.OUTPUT_DELTAS,
                    (long) shape.members() * talliesPerMember(),
                    Tally.SHARED_BYTES,
                    new Fields()
                            .add(chunk)
                            .add(Codes.of(objective, residual == Residual.RAW_DELTAS))
                            .add(outputSums(), outputDeltas)
                            .add(residual != Residual.UNCHANGED)
                            .add(tallies));
            if (training) {
                backward(weights, chunk);
                addToGradient(first > 0);
            }
        }
    }

    /** Takes one chunk as far as the outputs' sums. */
    void forward(long weights, Fields chunk, Masks masks) {
        session.forEach(
                Kernel.GATHER,
                layout.sources() * shape.cells(),
                new Fields()
                        .add(chunk)
                        .add(embeddings.lookups())
                        .add(session.at(weights, layout.matrixSize()), layout.size(), values));
        for (Layer layer : layout.hiddenLayers()) {
            sumInputs(weights, layer);
            session.forEach(
                    Kernel.ACTIVATE,
                    layer.size() * shape.cells() / 4,
                    new Fields()
                            .add(chunk)
                            .add(line(values, layer.columns()), training ? line(deltas, layer.start()) : 0)
                            .add(activations + (long) layer.start() * Long.BYTES)
                            .add(masks.factors())
                            .add(masks.offsets() + (long) layer.start() * Short.BYTES)
                            .add(layout.topology().hidden()));
        }
        sumInputs(weights, layout.outputLayer());
    }

    private void sumInputs(long weights, Layer layer) {
        multiplier.multiply(
                new Shape(shape.members(), shape.rows(), layer.size(), layer.columns()),
                shape.byMember(values),
                weightsFrom(weights, layer.start(), 0),
                shape.byMember(line(values, layer.columns())),
                false);
    }

    private void backward(long weights, Fields chunk) {
        for (int index = layout.hiddenLayers().size() - 1; index >= 0; index--) {
            Layer layer = layout.hiddenLayers().get(index);
            sumLaterDeltas(weights, layer.columns(), layer.size(), layer.start() + layer.size());
            session.forEach(
                    Kernel.HIDDEN_DELTAS,
                    layer.size() * shape.cells() / 4,
                    new Fields().add(line(deltas, layer.start()), fromLater));
        }
        if (embeddings.lines() > 0) {
            sumLaterDeltas(weights, embeddings.firstLine(), embeddings.lines(), 0);
            embeddings.scatter(chunk, fromLater);
        }
    }

    /** Takes the deltas of the units from {@code firstUnit} on back through some columns of their weights. */
    private void sumLaterDeltas(long weights, int firstColumn, int columns, int firstUnit) {
        multiplier.multiply(
                new Shape(shape.members(), shape.rows(), columns, layout.units() - firstUnit),
                shape.byMember(line(deltas, firstUnit)),
                weightsFrom(weights, firstUnit, firstColumn).transpose(),
                shape.byMember(fromLater),
                false);
    }

    /** One product serves all layers. Its entries that are no connection are never read. */
    private void addToGradient(boolean accumulate) {
        multiplier.multiply(
                shape.dotProducts(layout.outputLayer().columns(), layout.units()),
                shape.bySlice(values).transpose(),
                shape.bySlice(deltas),
                new Operand(partials, layout.pitch(), layout.matrixSize()),
                false);
        session.forEach(
                Kernel.COLLECT_GRADIENT,
                shape.members() * layout.size(),
                new Fields()
                        .add(partials, shape.slices(), layout.matrixSize())
                        .add(embeddings.sums())
                        .add(gradient, layout.size())
                        .add(accumulate));
    }

    /** Waits for each member's sums over the passes since the last call. */
    List<Tally> takeTallies() {
        DoubleBuffer sums = session.receive(tallies, tallyBytes()).bytes().asDoubleBuffer();
        clearTallies();
        return Stream.generate(() -> Tally.sum(sums, talliesPerMember()))
                .limit(shape.members())
                .toList();
    }

    void clearTallies() {
        session.device().zero(tallies, tallyBytes());
    }

    private int talliesPerMember() {
        return (int) Sizes.parts(shape.rows(), Device.THREADS);
    }

    private long tallyBytes() {
        return (long) shape.members() * talliesPerMember() * Tally.BYTES;
    }

    private long line(long matrix, int number) {
        return session.at(matrix, number * shape.cells());
    }

    private Operand weightsFrom(long weights, int unit, int column) {
        return new Operand(session.at(weights, (long) unit * layout.pitch() + column), layout.pitch(), layout.size());
    }
}
