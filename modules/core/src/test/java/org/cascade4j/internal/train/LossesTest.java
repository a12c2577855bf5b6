package org.cascade4j.internal.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.cascade4j.internal.train.MadeUpData.QUICK;
import static org.cascade4j.internal.train.MadeUpData.numbers;
import static org.cascade4j.internal.train.MadeUpData.predict;
import static org.cascade4j.internal.train.MadeUpData.r2;
import static org.cascade4j.internal.train.MadeUpData.table;
import static org.cascade4j.internal.train.MadeUpData.train;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import org.cascade4j.Algorithm;
import org.cascade4j.Model;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Warning;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.train.growth.Checkpoint;
import org.cascade4j.internal.train.growth.Monitor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LossesTest {
    private static Settings settings(Algorithm algorithm, String loss) {
        return (algorithm == Algorithm.AUTO
                        ? QUICK
                        : Settings.defaults().with(Setting.ALGORITHM, algorithm).with(Setting.MAX_UNITS, 2))
                .with("loss", loss);
    }

    /** The target is 2x plus noise that is exponential with mean 1. */
    private static Dataset skewed() {
        return table(4000, 1, 0, numbers(1), random -> {
            double x = random.nextDouble();
            return new double[] {x, 2 * x + random.nextExponential()};
        });
    }

    @ParameterizedTest
    @CsvSource({
        "AUTO, squared, 2",
        "AUTO, absolute, 1.693",
        "AUTO, quantile:0.9, 3.303",
        "AUTO, quantile:0.1, 1.105",
        "AUTO, poisson, 2",
        "AUTO, tweedie, 2",
        "SDCC, absolute, 1.693",
        "SDCC, poisson, 2",
        "ACASPER, quantile:0.9, 3.303"
    })
    void eachLossEstimatesItsOwnStatistic(Algorithm algorithm, String loss, double expected) {
        assertThat(predict(train(settings(algorithm, loss), skewed()).model(), 0.5)[0])
                .isCloseTo(expected, within(0.08 * expected));
    }

    @Test
    void theLogarithmOfTheTargetGivesItsGeometricMean() {
        Dataset data = table(2000, 1, 0, numbers(1), random -> {
            double x = random.nextDouble();
            return new double[] {x, Math.exp(6 * x + 0.5 * random.nextGaussian())};
        });
        Model model = train(QUICK.with(Setting.LOG_TARGET, true), data).model();
        assertThat(Math.log(predict(model, 0.5)[0])).isCloseTo(3, within(0.12));
    }

    @ParameterizedTest
    @ValueSource(strings = {"poisson", "tweedie:1.2"})
    void theExposureMultipliesTheRate(String loss) {
        Dataset data = table(4000, 1, 0, List.of(ColumnSpec.NUMBER, ColumnSpec.EXPOSURE), random -> {
            double risky = random.nextInt(2);
            double years = random.nextDouble(0.1, 3);
            int claims = 0;
            for (double waited = random.nextExponential();
                    waited < years * (0.5 + risky);
                    waited += random.nextExponential()) {
                claims++;
            }
            return new double[] {risky, years, claims};
        });
        Model model = train(settings(Algorithm.AUTO, loss), data).model();
        assertThat(predict(model, 1, 2)[0])
                .isCloseTo(3, within(0.2))
                .isCloseTo(20 * predict(model, 1, 0.1)[0], within(1e-9));
        assertThat(predict(model, 0, 2)[0]).isCloseTo(1, within(0.1));
    }

    @Test
    void oneWildTargetIsNamedAndDoesNotSpoilTheDefault() {
        SplittableRandom random = new SplittableRandom(1);
        Function<SplittableRandom, double[]> clean = own -> {
            double x = own.nextDouble();
            return new double[] {x, 5 * x + 0.1 * own.nextGaussian()};
        };
        List<double[]> rows =
                Stream.generate(() -> clean.apply(random)).limit(400).toList();
        rows.get(7)[1] = 10_000;
        List<Warning> warnings = new ArrayList<>();
        Monitor listener = new Monitor() {
            @Override
            public void sizeTrained(Checkpoint checkpoint) {}

            @Override
            public void warn(Warning warning) {
                warnings.add(warning);
            }
        };
        Dataset data = MadeUpData.of(rows, 0, numbers(1));
        Dataset test = table(400, 2, 0, numbers(1), clean);
        assertThat(r2(new TrainingRun(QUICK, listener).run(data, null).model(), test))
                .isGreaterThan(0.95);
        assertThat(warnings).singleElement().asString().contains("10000");
        assertThat(r2(train(settings(Algorithm.AUTO, "huber"), data).model(), test))
                .isGreaterThan(0.95);
    }

    @Test
    void aLossThatCannotFitTheTargetIsRefused() {
        Dataset signed =
                table(50, 1, 0, numbers(1), random -> random.doubles(2, -1, 1).toArray());
        assertThatThrownBy(() -> train(settings(Algorithm.AUTO, "poisson"), signed))
                .hasMessageContaining("0 or more");
        Dataset classes = table(50, 1, 2, numbers(1), random -> new double[] {random.nextDouble(), random.nextInt(2)});
        assertThatThrownBy(() -> train(settings(Algorithm.AUTO, "huber"), classes))
                .hasMessageContaining("for regression");
        assertThatThrownBy(() -> Settings.defaults().with("loss", "quantile")).hasMessageContaining("quantile:0.9");
    }
}
