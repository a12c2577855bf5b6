package org.cascade4j.cuda.internal;

import java.nio.DoubleBuffer;
import java.util.List;
import org.cascade4j.cuda.internal.Multiplier.Operand;
import org.cascade4j.cuda.internal.Multiplier.Shape;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.spi.engine.Candidates;

/** The candidate pass as matrix products, for a pool that is too wide for {@link FusedCandidates}. */
final class BatchedCandidates {
    private final Session session;
    private final DeviceTable table;
    private final Session.Array lines;
    private final Session.Array partials;
    private final Session.Array totals;

    BatchedCandidates(Session session, DeviceTable table) {
        this.session = session;
        this.table = table;
        lines = session.array();
        partials = session.array();
        totals = session.array();
    }

    void run(Candidates pool, int sources) {
        int size = pool.size();
        int outputs = table.outputs();
        int rows = table.paddedRows();
        // The gradient, and then the products of the values and their squares with the residual and the rows' weights.
        int gradientSums = size * sources;
        int sums = gradientSums + 2 * size * (outputs + 1);
        long lineCount = sources + outputs + 1 + 3L * size;
        ChunkShape shape = ChunkShape.of(1, rows, lineCount, sums, session.chunkBytes() / session.width());
        long inputs = lines.reserve(lineCount * shape.rows() * session.width());
        long residual = session.at(inputs, sources * shape.cells());
        long rowWeights = session.at(residual, outputs * shape.cells());
        long values = session.at(rowWeights, shape.cells());
        long squares = session.at(values, size * shape.cells());
        long deltas = session.at(squares, size * shape.cells());
        partials.reserve((long) shape.slices() * sums * session.width());
        totals.reserve((long) sums * Double.BYTES);

        Packet packet = session.packet();
        packet.numbers(pool.weights());
        long factors = packet.numbers(pool.factors());
        long curvatures = packet.numbers(pool.withSquares() ? pool.curvatures() : new double[size]);
        long activations = packet.integers(pool.activations().stream().mapToLong(Codes::of));
        long range = Ranges.write(packet, List.of(new RowRange(0, rows)), rows);
        long base = session.send();

        Multiplier multiplier = session.multiplier();
        for (long first = 0; first < rows; first += shape.rows()) {
            Fields chunk = shape.fields(table, new Ranges(base + range, rows, rows), first);
            session.forEach(
                    Kernel.GATHER,
                    sources * shape.cells(),
                    new Fields().add(chunk).add(sources, 0, 0, 0, inputs));
            session.forEach(Kernel.GATHER_RESIDUAL, (outputs + 1) * shape.cells(), chunk.add(residual));
            multiplier.multiply(
                    new Shape(1, shape.rows(), size, sources),
                    shape.byMember(inputs),
                    new Operand(base, sources, 0),
                    shape.byMember(values),
                    false);
            multiplier.multiply(
                    new Shape(1, shape.rows(), size, outputs),
                    shape.byMember(residual),
                    new Operand(base + factors, outputs, 0),
                    shape.byMember(deltas),
                    false);
            session.forEach(
                    Kernel.CANDIDATE_DELTAS,
                    size * shape.cells(),
                    new Fields()
                            .add(shape.rows(), values, squares, deltas, rowWeights)
                            .add(base + curvatures, base + activations));
            multiplier.multiply(
                    shape.dotProducts(sources, size),
                    shape.bySlice(inputs).transpose(),
                    shape.bySlice(deltas),
                    new Operand(partials.address(), sources, sums),
                    first > 0);
            multiplier.multiply(
                    shape.dotProducts(outputs + 1, 2 * size),
                    shape.bySlice(residual).transpose(),
                    shape.bySlice(values),
                    new Operand(session.at(partials.address(), gradientSums), outputs + 1L, sums),
                    first > 0);
        }
        collect(pool, sums, shape.slices());
    }

    private void collect(Candidates pool, int sums, int slices) {
        session.forEach(Kernel.ADD_UP, sums, new Fields().add(partials.address(), sums, slices, totals.address()));
        DoubleBuffer products = session.receive(totals.address(), (long) sums * Double.BYTES)
                .bytes()
                .asDoubleBuffer()
                .get(pool.gradient())
                .slice();
        int outputs = table.outputs();
        for (int candidate = 0; candidate < pool.size(); candidate++) {
            products.get(candidate * (outputs + 1), pool.correlations(), candidate * outputs, outputs);
            if (pool.withSquares()) {
                pool.squares()[candidate] = products.get((pool.size() + candidate) * (outputs + 1) + outputs);
            }
        }
    }
}
