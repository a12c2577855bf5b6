package org.cascade4j.benchmarks;

import java.util.Arrays;
import java.util.Collections;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.cascade4j.Activation;
import org.cascade4j.Algorithm;
import org.cascade4j.Engine;
import org.cascade4j.Optimiser;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Victory;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.train.growth.CandidatePool;
import org.cascade4j.internal.train.growth.EngineRows;
import org.cascade4j.internal.train.optimise.Sarprop;
import org.cascade4j.internal.train.optimise.UpdateRule;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Passes;
import org.nd4j.linalg.dataset.DataSet;

/**
 * A size of problem, with random data and epochs on it by the code that training runs.
 *
 * @param units the pool's size, or the cascade's hidden units
 */
record Shape(int rows, int inputs, int units, int outputs) {
    /** Inputs within ±1 and one-hot targets, made as they are read. */
    Rows data() {
        return new Rows() {
            @Override
            public int size() {
                return rows;
            }

            @Override
            public int inputs() {
                return inputs;
            }

            @Override
            public int targets() {
                return outputs;
            }

            @Override
            public void read(int row, double[] x, double[] t) {
                SplittableRandom random = new SplittableRandom(row).split();
                int label = random.nextInt(Math.max(outputs, 2));
                Arrays.setAll(x, input -> random.nextDouble(-1, 1));
                Arrays.setAll(t, output -> output == label ? 1 : 0);
            }

            @Override
            public double weight(int row) {
                return 1;
            }
        };
    }

    /** The inputs and the targets, in float32. */
    DataSet dataSet() {
        double[][] x = new double[rows][inputs];
        double[][] t = new double[rows][outputs];
        Rows data = data();
        IntStream.range(0, rows).forEach(row -> data.read(row, x[row], t[row]));
        return new DataSet(Dl4jMlp.floats(x), Dl4jMlp.floats(t));
    }

    BatchRows openBatches(Output output, int threads) {
        return Engines.openBatches(
                Engine.CPU, data(), new Objective(output, 0), new EngineOptions(Precision.FLOAT32, threads));
    }

    Passes open(Output output, int threads) {
        return Engines.open(
                Engine.CPU, data(), new Objective(output, 0), new EngineOptions(Precision.FLOAT32, threads));
    }

    /** Phases are about as long as real ones, but short where FANN needs a third of a second for each epoch. */
    int epochs() {
        return rows > 10_000 ? 3 : 100;
    }

    /** Cascade2's candidate epochs of a fresh pool, which sees the inputs and this many installed units. */
    Stopwatch candidateEpochs(Passes passes, int installed) {
        SplittableRandom random = new SplittableRandom(1);
        for (int unit = 0; unit < installed; unit++) {
            passes.install(Vectors.uniform(1 + inputs + unit, 0.5, random), Activation.SIGMOID);
        }
        Topology topology = new Topology(inputs, Collections.nCopies(installed, 1), outputs);
        Settings settings = Settings.defaults()
                .with(Setting.ALGORITHM, Algorithm.CASCADE2)
                .with(Setting.POOL, units)
                .with(Setting.VICTORY, Victory.BITS)
                .with(Setting.OPTIMISER, Optimiser.RPROP);
        passes.keepResidual(Vectors.uniform(outputs * topology.units(), 0.1, random), true);
        return phases(() ->
                new CandidatePool(new EngineRows(passes, rows, rows, outputs), topology, settings, random)::epoch);
    }

    /** Casper epochs of a fresh cascade. */
    Stopwatch networkEpochs(BatchPass pass) {
        SplittableRandom random = new SplittableRandom(1);
        Topology topology = new Topology(inputs, Collections.nCopies(units, 1), outputs);
        double[] gradient = new double[topology.connections()];
        return phases(() -> {
            double[] weights = Vectors.uniform(gradient.length, 0.7, random);
            UpdateRule rule = new Sarprop(topology, 0.01, random);
            return () -> {
                pass.run(topology, weights, gradient, new RowRange(0, rows), Dropout.NONE);
                rule.step(weights, gradient);
            };
        });
    }

    /** A sample is the mean of several phases, so that it is not much shorter than a peer's. */
    private Stopwatch phases(Supplier<Runnable> phase) {
        return () -> IntStream.range(0, rows > 100_000 ? 1 : 5)
                .mapToDouble(i -> Stopwatch.time(phase.get(), epochs()))
                .average()
                .orElseThrow();
    }
}
