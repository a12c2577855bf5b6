package org.cascade4j.internal.engine.predict;

import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.cascade4j.Engine;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.data.Chunk;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.spi.EnginePrediction;
import org.cascade4j.spi.engine.Workload;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.concurrency.AffinityManager;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** Predicts a matrix of features in float32 on an engine. */
public final class EnginePredictor implements EnginePrediction {
    /** Each task copies the weights to the engine. */
    private static final int MIN_ROWS_PER_TASK = 4096;
    /** Nothing for the nd4j engine, which has no fast way to. */
    @Override
    public Optional<INDArray> predict(Cascade cascade, INDArray features, Engine wanted) {
        int rows = features.rows();
        Engine engine = Engines.choose(wanted, Workload.prediction(rows, cascade.topology()));
        if (engine == Engine.ND4J) {
            return Optional.empty();
        }
        // Anything wider than float32 is centred before it is rounded, or a timestamp would lose its last minutes.
        DataType type = features.dataType() == DataType.FLOAT ? DataType.FLOAT : DataType.DOUBLE;
        boolean plain = features.dataType() == type
                && !features.isView()
                && features.stride(0) == features.columns()
                && features.stride(1) == 1;
        INDArray predictions = Nd4j.createUninitializedDetached(
                DataType.FLOAT, 'c', rows, cascade.targets().predictions());
        try (EngineTile tile = new EngineTile(cascade, engine, rows);
                INDArray copy = plain
                        ? null
                        : Nd4j.createUninitializedDetached(type, 'c', features.shape())
                                .assign(features)) {
            ByteBuffer bytes = hostMemory(copy == null ? features : copy);
            FloatBuffer floats = bytes.asFloatBuffer();
            DoubleBuffer doubles = bytes.asDoubleBuffer();
            FloatBuffer results = hostMemory(predictions).asFloatBuffer();
            for (int done = 0; done < rows; done += tile.width()) {
                int count = Math.min(tile.width(), rows - done);
                if (type == DataType.FLOAT) {
                    tile.load(floats, count);
                } else {
                    tile.load((into, row) -> doubles.get(into), count);
                }
                tile.writePredictions(results, count);
            }
            return Optional.of(predictions);
        } catch (RuntimeException failure) {
            predictions.close();
            throw failure;
        } finally {
            Reference.reachabilityFence(features);
        }
    }

    /** The outputs' sums for rows of features, on the cpu or the cuda engine. */
    public static List<double[]> sums(Cascade cascade, Rows features, Engine engine) {
        double[][] sums = new double[features.size()][];
        Parallel.forRanges(sums.length, MIN_ROWS_PER_TASK, (from, to) -> {
            double[] targets = new double[features.targets()];
            try (EngineTile tile = new EngineTile(cascade, engine, to - from)) {
                for (int first = from; first < to; first += tile.width()) {
                    Chunk chunk = features.chunk(IntStream.range(first, Math.min(first + tile.width(), to))
                            .toArray());
                    tile.load((into, row) -> chunk.read(row, into, targets), chunk.size());
                    float[][] own = tile.sums();
                    for (int row = 0; row < chunk.size(); row++) {
                        sums[first + row] = new double[own.length];
                        for (int output = 0; output < own.length; output++) {
                            sums[first + row][output] = own[output][row];
                        }
                    }
                }
            }
        });
        return Arrays.asList(sums);
    }

    /** The memory of a plain array, which may be read and written. */
    private static ByteBuffer hostMemory(INDArray array) {
        if (array.length() > Integer.MAX_VALUE / array.dataType().width()) {
            throw new InvalidInputException("an engine predicts from and into at most 2 GiB at a time; split the rows");
        }
        Nd4j.getAffinityManager().ensureLocation(array, AffinityManager.Location.HOST);
        Nd4j.getAffinityManager().tagLocation(array, AffinityManager.Location.HOST);
        return array.data().pointer().asByteBuffer().order(ByteOrder.nativeOrder());
    }
}
