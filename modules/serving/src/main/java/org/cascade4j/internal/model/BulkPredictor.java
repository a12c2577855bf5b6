package org.cascade4j.internal.model;

import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.data.Chunk;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.network.Network;

/** Predicts many rows in float64, a tile to a thread. It keeps its threads' tiles for the next call. */
public final class BulkPredictor {
    private static final int MAX_TILE_CELLS = 1 << 20;
    private final IntFunction<TilePredictor> newTile;
    private final Queue<TilePredictor> idle = new ConcurrentLinkedQueue<>();

    private BulkPredictor(IntFunction<TilePredictor> newTile) {
        this.newTile = newTile;
    }

    /** For rows that have one number for each column. */
    public static BulkPredictor ofColumns(Cascade model) {
        return new BulkPredictor(model::columnPredictor);
    }

    public static BulkPredictor ofFeatures(Cascade model) {
        return new BulkPredictor(model::featurePredictor);
    }

    /** Each row's prediction, as {@link TargetCoding#decode} gives it. */
    public double[][] predict(Rows rows) {
        return run(rows, true);
    }

    /** Each row's outputs' sums. */
    public double[][] sums(Rows rows) {
        return run(rows, false);
    }

    private double[][] run(Rows rows, boolean decoded) {
        double[][] results = new double[rows.size()][];
        int width = Math.max(1, Math.min(Network.TILE, MAX_TILE_CELLS / rows.inputs()));
        Parallel.forEach((rows.size() + width - 1) / width, tile -> {
            int first = tile * width;
            Chunk chunk = rows.chunk(IntStream.range(first, first + Math.min(width, rows.size() - first))
                    .toArray());
            TilePredictor predictor =
                    Optional.ofNullable(idle.poll()).orElseGet(() -> newTile.apply(Math.min(width, rows.size())));
            double[] targets = new double[chunk.targets()];
            ObjIntConsumer<double[]> reader = (into, row) -> chunk.read(row, into, targets);
            TilePredictor.Sink sink = (row, result) -> results[first + row] = result;
            if (decoded) {
                predictor.predict(chunk.size(), reader, sink);
            } else {
                predictor.sums(chunk.size(), reader, sink);
            }
            idle.add(predictor);
        });
        return results;
    }
}
