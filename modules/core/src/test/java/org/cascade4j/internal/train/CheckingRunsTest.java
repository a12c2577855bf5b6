package org.cascade4j.internal.train;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.cascade4j.Algorithm;
import org.cascade4j.Model;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.data.ArrayRows;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.train.forecast.Backtest;
import org.cascade4j.internal.train.growth.Checkpoint;
import org.cascade4j.internal.train.growth.Monitor;
import org.cascade4j.internal.util.Vectors;
import org.junit.jupiter.api.Test;

/** The runs that only check another: a backtest, and the validation of an update. */
class CheckingRunsTest {
    private final List<String> phases = new ArrayList<>();
    private final Monitor monitor = new Monitor() {
        @Override
        public void sizeTrained(Checkpoint checkpoint) {}

        @Override
        public void phase(String name) {
            phases.add(name);
        }
    };

    /** The target is a step in the second column, and the first is the time. */
    private static Dataset steps(int rows) {
        SplittableRandom random = new SplittableRandom(1);
        double[][] inputs = new double[rows][];
        double[][] targets = new double[rows][];
        for (int row = 0; row < rows; row++) {
            inputs[row] = new double[] {row, random.nextDouble()};
            targets[row] = new double[] {inputs[row][1] > 0.5 ? 1 : 0};
        }
        return new Dataset(new ArrayRows(inputs, targets, Vectors.filled(rows, 1)), List.of());
    }

    @Test
    void aLargeTablesBacktestHasTheModelsSettingsAndNoPhasesOfItsOwn() {
        Dataset data = steps(12_500);
        Settings chosen = Settings.defaults()
                .with(Setting.MEMBERS, 1)
                .with(Setting.VALIDATION_FRACTION, 0.01)
                .with(Setting.MAX_UNITS, 1)
                .with(Setting.RULE_TREES, 0)
                .with(Setting.BINS, 3)
                .with(Setting.SPARSITY, 0.01)
                .with(Setting.STAGE_STEPS, 4)
                .with(Setting.CHECK_INTERVAL, 7)
                .with(Setting.BATCH_SIZE, 4096);
        Model model = new TrainingRun(chosen, Monitor.NONE).run(data, null).model();

        // A resumed run need not repeat the settings.
        Backtester backtester = Backtester.of(data, model, Settings.defaults(), monitor);
        assertThat(backtester.settings().toMap())
                .containsAllEntriesOf(chosen.with(Setting.BATCH_SIZE, 512).given());
        Backtest latest = backtester.byTime(0, Backtester.column(data, 0)).orElseThrow();
        assertThat(latest.heldOut().models().get(0).boostedTrees()).isEmpty();
        assertThat(phases).isEmpty();
    }

    @Test
    void theSecondRunOfAnUpdateTellsOfItsPhases() {
        Dataset data = steps(100);
        Settings settings =
                Settings.defaults().with(Setting.ALGORITHM, Algorithm.CASCOR).with(Setting.MAX_UNITS, 1);
        Model first = new TrainingRun(settings, Monitor.NONE).run(data, null).model();
        new TrainingRun(settings, monitor).startingFrom(first.trained()).run(data, null);
        assertThat(phases).containsExactly("plan", "grow", "finish", "plan", "grow", "finish");
    }
}
