package org.cascade4j.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.cascade4j.Engine;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.internal.data.ArrayRows;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.internal.model.EmbeddingIndex;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.Scale;
import org.cascade4j.internal.model.ScaledInput;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.network.Embedding;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.plan.PreprocessedRows;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.EngineOptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Inputs that the card makes from features, beside the same inputs made by the host. */
class CudaEncodingTest {
    private static final double DAY = 20_000;

    @BeforeAll
    static void assumeADriver() {
        Accelerators.assumeADriver();
    }

    /** The features are one that nothing reads, a date that float32 cannot hold, a level, and a number that falls on edges. */
    static PreprocessedRows rows(int size, int ramps) {
        SplittableRandom random = new SplittableRandom(1);
        double[][] features = new double[size][];
        Arrays.setAll(
                features, row -> new double[] {
                    row, DAY + random.nextDouble(1e-3), random.nextDouble(-1, 7), random.nextInt(-8, 9) / 2.0
                });
        double[][] targets = new double[size][];
        Arrays.setAll(targets, row -> new double[] {random.nextGaussian()});
        double[] weights = random.doubles(size, 0.5, 2).toArray();
        List<ScaledInput> inputs = new ArrayList<>(List.of(
                ScaledInput.unbounded(3, new Scale(0.3, 1.7)),
                new ScaledInput(1, DAY + 2e-4, DAY + 7e-4, new Scale(DAY, 3e-4))));
        for (int ramp = 0; ramp < ramps; ramp++) {
            double low = 6.0 * ramp / ramps - 3;
            inputs.add(new ScaledInput(3, low, low + 6.0 / ramps, new Scale(low, 6.0 / ramps)));
        }
        return new PreprocessedRows(
                new ArrayRows(features, targets, weights),
                new Preprocessor(
                        4,
                        IntStream.range(0, 4)
                                .<FeatureEncoder>mapToObj(column -> new FeatureEncoder.Imputed(column, 0))
                                .toList(),
                        inputs,
                        List.of(
                                new EmbeddingIndex.Bins(1, new double[] {DAY + 5e-4}),
                                new EmbeddingIndex.Level(2, 5),
                                new EmbeddingIndex.Bins(3, new double[] {-3, -1.2, 0, 0.5, 2, 3.5})),
                        new TargetCoding(
                                List.of(new Scale(0.5, 2)),
                                List.of(),
                                Output.LINEAR,
                                TargetCoding.Link.IDENTITY,
                                TargetCoding.NO_EXPOSURE)));
    }

    /** The widest rows take two uploads. */
    @ParameterizedTest
    @CsvSource({"1, 0, FLOAT32", "300, 5, FLOAT32", "300, 5, FLOAT64", "2100, 2000, FLOAT32"})
    void theCardMakesExactlyTheHostsInputs(int size, int ramps, Precision precision) {
        PreprocessedRows rows = rows(size, ramps);
        Topology topology = new Topology(
                2 + ramps + 3,
                List.of(),
                List.of(),
                1,
                List.of(new Embedding(2, 1), new Embedding(5, 1), new Embedding(7, 1)));
        Rows madeByTheHost = new SelectedRows(rows, IntStream.range(0, size).toArray());
        double[] expected = gradient(madeByTheHost, topology, precision);
        assertThat(gradient(rows, topology, precision)).isEqualTo(expected);
        assertThat(expected[topology.outputOffset() + 1]).isFinite().isNotZero();
    }

    private static double[] gradient(Rows rows, Topology topology, Precision precision) {
        double[] weights = Vectors.uniform(topology.parameters(), 1, new SplittableRandom(2));
        double[] gradient = new double[weights.length];
        try (BatchRows loaded = Engines.openBatches(
                        Engine.CUDA, rows, new Objective(Output.LINEAR, 0), new EngineOptions(precision, 2));
                BatchPass pass = loaded.newPass(1)) {
            pass.run(topology, weights, gradient, new RowRange(0, rows.size()), Dropout.NONE);
        }
        return gradient;
    }
}
