package org.cascade4j.cuda.internal;

import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.Activation;
import org.cascade4j.spi.engine.Candidates;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.ErrorSums;
import org.cascade4j.spi.engine.Objective;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.engine.Rows;
import org.cascade4j.spi.network.Topology;
import org.jspecify.annotations.Nullable;

/** The passes on a GPU. The rows go there once; after that only weights and sums cross. */
final class CudaPasses implements Passes {
    private final Session session;
    private final Tiles tiles;
    private final Reducer reducer;
    private final NetworkPass networkPass;
    private final int outputs;
    private final double totalWeight;
    private int units;

    /** Copies the rows into arrays of the session, which {@link #close} closes. */
    CudaPasses(Session session, Rows rows, Objective objective) {
        this.session = session;
        outputs = rows.targets();
        totalWeight = rows.totalWeight();
        tiles = new Tiles(session, rows.size(), rows.inputs(), outputs);
        reducer = new Reducer(session, tiles);
        networkPass = new NetworkPass(session, reducer, objective);
        units = tiles.inputLines();
        tiles.load(rows);
    }

    /** A network with no hidden unit, which takes the cached units as inputs. */
    private Topology overCache() {
        return new Topology(units - 1, List.of(), outputs);
    }

    @Override
    public ErrorSums outputs(double[] weights, double @Nullable [] gradient) {
        return network(overCache(), weights, gradient);
    }

    @Override
    public void keepResidual(double[] weights, boolean raw) {
        double[] gradient = new double[weights.length];
        double q = networkPass
                .run(overCache(), weights, gradient, Dropout.NONE, tiles.residual(), raw)
                .squaredDeltas();
        if (!raw) {
            // The gradient of an output's bias is the sum of its deltas.
            session.packet()
                    .numbers(IntStream.range(0, outputs)
                            .mapToDouble(output -> gradient[output * units] / totalWeight)
                            .toArray());
            session.forEach(
                    "centre",
                    tiles.rows(),
                    Codes.join(tiles.fields(), session.send(), Codes.of(q > Float.MIN_NORMAL ? 1 / q : 0)));
        }
    }

    @Override
    public void candidates(Candidates pool) {
        int size = pool.size();
        Packet packet = session.packet();
        packet.weights(size, units, (candidate, source) -> pool.weights()[candidate * units + source]);
        long factors =
                packet.weights(size, outputs, (candidate, output) -> pool.factors()[candidate * outputs + output]);
        long curvatures = packet.numbers(pool.curvatures());
        long activations = packet.integers(pool.activations().stream().mapToLong(Codes::of));
        long base = session.send();
        int squares = pool.withSquares() ? size : 0;
        reducer.run(
                "candidates",
                units + 2L * size + outputs + 1,
                (long) size * (units + outputs) + squares,
                units,
                size,
                base,
                base + factors,
                base + curvatures,
                base + activations,
                Codes.of(pool.withSquares()));
        reducer.sums(0, pool.gradient(), 0, size * units);
        reducer.sums(size * units, pool.correlations(), 0, size * outputs);
        reducer.sums(size * (units + outputs), pool.squares(), 0, squares);
    }

    @Override
    public void install(double[] weights, Activation activation) {
        int cached = units - tiles.inputLines();
        tiles.reserveCache(cached + 1);
        session.packet().numbers(weights);
        session.forEach(
                "install",
                tiles.rows(),
                Codes.join(tiles.fields(), session.send(), weights.length, Codes.of(activation), cached));
        units++;
    }

    @Override
    public ErrorSums network(Topology topology, double[] weights, double @Nullable [] gradient, Dropout dropout) {
        return networkPass.run(topology, weights, gradient, dropout, 0, false).errors();
    }

    @Override
    public void orthogonalise(double[] matrix, int rows) {
        DeviceOrthogonaliser.orthogonalise(session, matrix, rows);
    }

    @Override
    public void close() {
        session.close();
    }
}
