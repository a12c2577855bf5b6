package org.cascade4j.internal.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cascade4j.internal.train.MadeUpData.predict;
import static org.cascade4j.internal.train.MadeUpData.r2;
import static org.cascade4j.internal.train.MadeUpData.table;
import static org.cascade4j.internal.train.MadeUpData.train;

import java.util.List;
import org.cascade4j.Algorithm;
import org.cascade4j.Loss;
import org.cascade4j.Model;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.model.Background;
import org.cascade4j.internal.model.LearnedRows;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.train.growth.Monitor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WarmStartTest {
    private static final Settings QUICK =
            Settings.defaults().with(Setting.STAGE_STEPS, 60).with(Setting.RULE_TREES, 60);

    private static Dataset shops(int rows, int shops, long seed) {
        return table(rows, seed, 0, List.of(ColumnSpec.NUMBER, ColumnSpec.category(shops, -1)), random -> {
            double x = random.nextDouble(-2, 2);
            int shop = random.nextInt(shops);
            return new double[] {x, shop, x * x + (shop == 3 ? 5 : shop) + 0.1 * random.nextGaussian()};
        });
    }

    private static TrainedModel saved(Model model) {
        return model.trained().withCalibration(Background.of(shops(500, 3, 1)), LearnedRows.NONE, List.of());
    }

    @ParameterizedTest
    @EnumSource(
            value = Algorithm.class,
            names = {"AUTO", "SDCC", "CASPER"})
    void aSavedModelLearnsANewLevel(Algorithm algorithm) {
        Settings first =
                QUICK.with(Setting.ALGORITHM, algorithm).with(Setting.MAX_UNITS, algorithm == Algorithm.AUTO ? 32 : 5);
        Model initial = train(first, shops(1000, 3, 1)).model();
        Model grown = new TrainingRun(QUICK, Monitor.NONE)
                .startingFrom(saved(initial))
                .run(shops(600, 4, 2), null)
                .model();
        assertThat(grown.settings().get(Setting.ALGORITHM)).isEqualTo(algorithm);
        assertThat(grown.history().get(0).hiddenUnits()).isEqualTo(initial.hiddenUnits());
        assertThat(r2(initial, shops(500, 4, 3))).isLessThan(0.7);
        assertThat(r2(grown, shops(500, 4, 3))).isGreaterThan(0.97);
    }

    @Test
    void aFewNoisyRowsDoNotReplaceItByLuck() {
        Model initial = train(QUICK.with(Setting.MAX_UNITS, 16), noisy(3000, 1)).model();
        Dataset later = noisy(3000, 2);

        for (int seed = 3; seed < 11; seed++) {
            Model after = new TrainingRun(QUICK, Monitor.NONE)
                    .startingFrom(initial.trained()
                            .withCalibration(Background.of(noisy(500, 1)), LearnedRows.NONE, List.of()))
                    .run(noisy(60, seed), null)
                    .model();
            assertThat(r2(after, later)).isGreaterThan(r2(initial, later) - 0.01);
        }
    }

    private static Dataset noisy(int rows, long seed) {
        return table(rows, seed, 0, List.of(ColumnSpec.NUMBER, ColumnSpec.NUMBER), random -> {
            double[] x = random.doubles(2, -2, 2).toArray();
            return new double[] {x[0], x[1], x[0] * x[1] + random.nextGaussian()};
        });
    }

    @Test
    void itIsKeptIfGrowthDoesNotHelp() {
        Model initial =
                train(QUICK.with(Setting.MAX_UNITS, 32), shops(3000, 3, 1)).model();
        Settings ruinous = QUICK.with(Setting.RULE_TREES, 0)
                .with(Setting.LEARNING_RATE, 1.0)
                .with(Setting.SPARSITY, 1.0);
        Model after = new TrainingRun(ruinous, Monitor.NONE)
                .startingFrom(saved(initial))
                .run(shops(60, 3, 2), null)
                .model();
        assertThat(predict(after, 1.3, 2)).isEqualTo(predict(initial, 1.3, 2));
        assertThatThrownBy(() -> new TrainingRun(QUICK.with(Setting.LOSS, Loss.HUBER), Monitor.NONE)
                        .startingFrom(saved(initial))
                        .run(shops(60, 3, 2), null))
                .hasMessageContaining("cannot change");
    }
}
