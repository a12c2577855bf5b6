package org.cascade4j.internal.train;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.train.growth.Monitor;
import org.junit.jupiter.api.Test;

class ExtraTrainingTest {
    /** The class follows the first of so many numbers by this slope, under noise. */
    private static int steps(int rows, int columns, double slope) {
        SplittableRandom random = new SplittableRandom(1);
        List<double[]> table = Stream.generate(() -> {
                    double[] row = random.doubles(columns + 1, -1, 1).toArray();
                    row[columns] = slope * row[0] + random.nextGaussian() > 0 ? 1 : 0;
                    return row;
                })
                .limit(rows)
                .toList();
        return new TrainingRun(
                        Settings.defaults()
                                .with(Setting.MAX_UNITS, 1)
                                .with(Setting.MEMBERS, 2)
                                .with(Setting.RULE_TREES, 0),
                        Monitor.NONE)
                .run(MadeUpData.of(table, 2, Collections.nCopies(columns, ColumnSpec.NUMBER)), null)
                .model()
                .settings()
                .get(Setting.STAGE_STEPS);
    }

    @Test
    void itFadesAsATableGrowsOrALineExplainsMore() {
        int usual = steps(1000, 4, 2);
        int most = steps(1000, 4, 0);

        assertThat(most).isGreaterThan(3 * usual);
        // This slope explains about 6%.
        assertThat(steps(2000, 4, 0.56)).isStrictlyBetween(usual, most);
        assertThat(steps(3000, 4, 0)).isStrictlyBetween(usual, most);
        assertThat(steps(1000, 18, 0)).isStrictlyBetween(usual, most);
        assertThat(steps(5000, 4, 0)).isEqualTo(usual);
    }
}
