package org.cascade4j.cuda.internal;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.cascade4j.Algorithm;
import org.cascade4j.Engine;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Victory;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.internal.engine.Sample;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.train.growth.CandidatePool;
import org.cascade4j.internal.train.growth.EngineRows;
import org.cascade4j.internal.train.optimise.Rprop;
import org.cascade4j.internal.train.optimise.UpdateRule;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Passes;

/** The GPU check's benchmark. It prints each case's name and median seconds for an epoch, update included. */
public final class EpochTimes {
    private static final int INPUTS = 127;
    private static final int UNITS = 32;
    private static final int OUTPUTS = 10;

    private EpochTimes() {}

    /** The one argument is the number of rows. */
    public static void main(String[] arguments) {
        int rows = Integer.parseInt(arguments[0]);
        SplittableRandom random = new SplittableRandom(1);
        Objective objective = new Objective(Output.SOFTMAX, 0);
        // The time does not depend on the values, so a few thousand rows are repeated.
        Rows distinct = new Sample(4099, INPUTS, OUTPUTS, objective).rows();
        Rows data = new Dataset(distinct, List.of())
                .select(IntStream.range(0, rows)
                        .map(row -> row % distinct.size())
                        .toArray())
                .rows();
        EngineOptions options =
                new EngineOptions(Precision.FLOAT32, Runtime.getRuntime().availableProcessors());
        try (Passes passes = Engines.open(Engine.CUDA, data, objective, options)) {
            Topology empty = new Topology(INPUTS, List.of(), OUTPUTS);
            passes.keepResidual(Vectors.uniform(empty.connections(), 0.1, random), false);
            Settings settings = Settings.defaults()
                    .with(Setting.ALGORITHM, Algorithm.CASCOR)
                    .with(Setting.VICTORY, Victory.BITS)
                    .with(Setting.POOL, UNITS);
            time(
                    "candidates",
                    new CandidatePool(new EngineRows(passes, rows, rows, OUTPUTS), empty, settings, random)::epoch);
        }
        try (BatchRows loaded = Engines.openBatches(Engine.CUDA, data, objective, options);
                BatchPass pass = loaded.newPass(1)) {

            Topology topology = new Topology(INPUTS, List.of(UNITS / 2, UNITS / 2), OUTPUTS);
            double[] weights = Vectors.uniform(topology.connections(), 0.1, random);
            double[] gradient = new double[weights.length];
            UpdateRule rule = new Rprop(Vectors.filled(weights.length, 0.001), 0, Rprop.Noise.NONE);
            time("network", () -> {
                pass.run(topology, weights, gradient, new RowRange(0, rows), Dropout.NONE);
                rule.step(weights, gradient);
            });
        }
    }

    /** The median of the later half of the epochs, so that the earlier ones warm it. */
    private static void time(String name, Runnable epoch) {
        double[] seconds = new double[100];
        for (int index = 0; index < seconds.length; index++) {
            long start = System.nanoTime();
            epoch.run();
            seconds[index] = (System.nanoTime() - start) * 1e-9;
        }
        Arrays.sort(seconds, 50, 100);
        System.out.println(name + " " + seconds[75]);
    }
}
