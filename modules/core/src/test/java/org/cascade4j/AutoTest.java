package org.cascade4j;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nd4j.linalg.factory.Nd4j;

/** The default algorithm on awkward tables. The first column decides the class, and the rest are noise. */
class AutoTest {
    private static double[][] rows(int count, int columns, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return Stream.generate(() -> random.doubles(columns, -1, 1).toArray())
                .limit(count)
                .toArray(double[][]::new);
    }

    private static int label(double[] row) {
        return row[0] > 0 ? 1 : 0;
    }

    private static Model fit(Settings settings, double[][] rows, int[] labels) {
        return new Trainer(settings)
                .fit(Examples.classification(Nd4j.createFromArray(rows), Nd4j.createFromArray(labels)));
    }

    private static int[] labels(double[][] rows) {
        return Arrays.stream(rows).mapToInt(AutoTest::label).toArray();
    }

    private static double errorRate(Model model) {
        double[][] unseen = rows(1000, model.inputs(), 2);
        int[] predicted = model.classify(Nd4j.createFromArray(unseen));
        return IntStream.range(0, 1000)
                        .filter(row -> predicted[row] != label(unseen[row]))
                        .count()
                / 1000.0;
    }

    @ParameterizedTest
    @CsvSource({"50, 4, 0.15", "80, 300, 0.3"})
    void learnsFromFewRows(int count, int columns, double worst) {
        double[][] rows = rows(count, columns, 1);
        assertThat(errorRate(fit(Settings.defaults(), rows, labels(rows)))).isLessThan(worst);
    }

    @Test
    void aClassOfTwoRowsKeepsItsOutputAndSpoilsNothing() {
        double[][] rows = rows(200, 3, 1);
        int[] labels = labels(rows);
        Arrays.fill(labels, 0, 2, 2);
        Model model = fit(Settings.defaults(), rows, labels);
        assertThat(model.predict(rows[0])).hasSize(3);
        assertThat(errorRate(model)).isLessThan(0.1);
    }

    @Test
    void oneMemberIsOneNetwork() {
        double[][] rows = rows(200, 3, 1);
        Model model = fit(
                Settings.defaults()
                        .with(Setting.MEMBERS, 1)
                        .with(Setting.MAX_UNITS, 20)
                        .with(Setting.UNIT_PATIENCE, 0),
                rows,
                labels(rows));
        assertThat(model.members()).isEqualTo(1);
        assertThat(model.history()).extracting(GrowthStep::hiddenUnits).containsExactly(0, 16, 20);
    }
}
