package org.cascade4j.internal.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.data.ArrayRows;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.train.TrainingRun;
import org.cascade4j.internal.train.growth.Monitor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BackgroundTest {
    private final SplittableRandom random = new SplittableRandom(3);

    /** A skewed number, a near copy of it with a fifth missing, a boolean that is 1 in a quarter, and a category. */
    private final double[][] rows = Stream.generate(() -> {
                double size = random.nextExponential();
                return new double[] {
                    size,
                    random.nextInt(5) == 0 ? Double.NaN : size + 0.05 * random.nextGaussian(),
                    random.nextInt(4) == 0 ? 1 : 0,
                    Math.min(random.nextInt(4), 2)
                };
            })
            .limit(4000)
            .toArray(double[][]::new);

    private Dataset dataset(double[] weights) {
        double[][] targets = Arrays.stream(rows)
                .map(row -> new double[] {row[0] + row[2] + row[3]})
                .toArray(double[][]::new);
        return new Dataset(
                new ArrayRows(rows, targets, weights),
                List.of(ColumnSpec.NUMBER, ColumnSpec.NUMBER, ColumnSpec.NUMBER, ColumnSpec.category(3, -1)),
                List.of());
    }

    private static double mean(Background background, ToDoubleFunction<double[]> measure) {
        return Arrays.stream(background.rows()).mapToDouble(measure).average().orElseThrow();
    }

    private static void assertColumnsAreTypical(Background background) {
        assertThat(mean(background, row -> row[0])).isCloseTo(1, within(0.1));
        assertThat(mean(background, row -> Double.isNaN(row[1]) ? 1 : 0)).isCloseTo(0.2, within(0.03));
        assertThat(mean(background, row -> row[2] == 1 ? 1 : 0)).isCloseTo(0.25, within(0.03));
        assertThat(mean(background, row -> row[2] == 0 ? 1 : 0)).isCloseTo(0.75, within(0.03));
        assertThat(mean(background, row -> row[3] == 2 ? 1 : 0)).isCloseTo(0.5, within(0.03));
    }

    @Test
    void itHasTheColumnsDistributionsAndCorrelations() {
        Background background = Background.of(dataset(null));
        assertColumnsAreTypical(background);
        // Independent columns would be about 1 apart.
        assertThat(mean(background, row -> Double.isNaN(row[1]) ? 0 : Math.abs(row[1] - row[0])))
                .isLessThan(0.25);
    }

    @Test
    void itHonoursWeights() {
        double[] weights =
                Arrays.stream(rows).mapToDouble(row -> 1 + 2 * row[2]).toArray();
        assertThat(mean(Background.of(dataset(weights)), row -> row[2])).isCloseTo(0.5, within(0.03));
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "sdcc"})
    void itIsReconstructedFromAModelsScaling(String algorithm) {
        Settings settings = Settings.defaults()
                .with("algorithm", algorithm)
                .with(Setting.MAX_UNITS, 0)
                .with(Setting.RULE_TREES, 0);
        Cascade model = new TrainingRun(settings, Monitor.NONE)
                .run(dataset(null), null)
                .model()
                .trained()
                .cascade();
        assertColumnsAreTypical(Background.reconstructed(model));
    }
}
