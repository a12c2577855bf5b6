package org.cascade4j.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Engine;
import org.cascade4j.Model;
import org.cascade4j.Precision;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.data.ArrayRows;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.Direction;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.train.TrainingRun;
import org.cascade4j.internal.train.growth.Monitor;
import org.cascade4j.internal.util.Names;
import org.junit.jupiter.api.Test;

/** A run with an increasing column, whose targets both rise and fall along it. */
class ConstrainedRunTest {
    @Test
    void everyEngineGrowsTheSameMonotoneModel() {
        Accelerators.assumeADriver();
        double[] onCpu = sweep(Engine.CPU);
        assertThat(onCpu[onCpu.length - 1]).isGreaterThan(onCpu[0]);
        for (Engine engine : List.of(Engine.CUDA, Engine.ND4J)) {
            assertThat(sweep(engine)).isSorted().containsExactly(onCpu, within(1e-6));
        }
    }

    private static double[] sweep(Engine engine) {
        SplittableRandom random = new SplittableRandom(1);
        double[][] x = Stream.generate(() -> random.doubles(2, -1, 1).toArray())
                .limit(120)
                .toArray(double[][]::new);
        double[][] y = Arrays.stream(x)
                .map(row -> new double[] {row[0] + Math.sin(6 * row[0]) + 3 * row[1] * row[1]})
                .toArray(double[][]::new);
        Settings settings = Settings.defaults()
                .with(Setting.ENGINE, engine)
                .with(Setting.PRECISION, Precision.FLOAT64)
                .with(Setting.MEMBERS, 1)
                .with(Setting.MAX_UNITS, 8)
                .with(Setting.BINS, 4)
                .with(Setting.STAGE_STEPS, 10)
                .with(Setting.RULE_TREES, 3);
        Model model = new TrainingRun(settings, Monitor.NONE)
                .run(
                        new Dataset(
                                new ArrayRows(x, y, null),
                                List.of(ColumnSpec.NUMBER.with(Direction.INCREASING), ColumnSpec.NUMBER),
                                List.of()),
                        null)
                .model();
        assertThat(model.provenance().engine()).isEqualTo(Names.of(engine));
        Cascade cascade = model.trained().cascade();
        return IntStream.rangeClosed(-15, 15)
                .mapToDouble(step -> cascade.predict(cascade.encode(new double[] {step / 10.0, 0.5}))[0])
                .toArray();
    }
}
