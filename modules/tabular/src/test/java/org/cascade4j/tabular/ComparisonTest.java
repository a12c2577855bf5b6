package org.cascade4j.tabular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.tabular.comparison.ComparisonResult;
import org.cascade4j.tabular.comparison.RunMeasure;
import org.cascade4j.tabular.comparison.RunResult;
import org.cascade4j.tabular.comparison.VariantResult;
import org.cascade4j.tabular.internal.Tables;
import org.junit.jupiter.api.Test;

class ComparisonTest {
    private static final Settings LINEAR = Tables.ALL_ROWS.with(Setting.MAX_UNITS, 0);

    private static ComparisonResult compare(int threads) {
        SplittableRandom random = new SplittableRandom(1);
        String rings = Tables.csv("x,y", 200, row -> {
            double x = random.nextGaussian();
            return x + (Math.abs(x) > 0.7 ? ",out" : ",in");
        });
        return new Comparison(new TableTrainer())
                .withVariant("linear", LINEAR.with(Setting.THREADS, threads))
                .withVariant("grown", LINEAR.with(Setting.MAX_UNITS, 4))
                .withFolds(3)
                .withRuns(2)
                .run(Tables.source(rings));
    }

    @Test
    void variantsShareTheirSplitsOnAnyNumberOfThreads() {
        ComparisonResult result = compare(1);
        VariantResult grown = result.variant("grown");
        assertThat(grown.runs().stream().map(run -> run.seed() + "/" + run.fold()))
                .containsExactly("1/0", "1/1", "1/2", "2/0", "2/1", "2/2");
        assertThat(grown.spread(RunMeasure.AUC).mean()).isGreaterThan(0.9);
        assertThat(result.pValue(grown, RunMeasure.AUC).orElseThrow()).isLessThan(0.01);
        assertThat(result.pValue(result.variant("linear"), RunMeasure.AUC)).isEmpty();
        assertThat(compare(3).variant("grown").values(RunMeasure.LOG_LOSS))
                .containsExactly(grown.values(RunMeasure.LOG_LOSS));
    }

    @Test
    void valuesMakeEveryCombinationThatHasAnEffect() {
        String table = Tables.drawn("x,y", 60, 1, (row, random) -> List.of(row, random.nextDouble()));
        Comparison both = new Comparison(new TableTrainer())
                .withValues("max_units", "0", "1")
                .withVariant("cascor", LINEAR.with(Setting.ALGORITHM, Algorithm.CASCOR))
                .withVariant("sdcc", LINEAR.with(Setting.ALGORITHM, Algorithm.SDCC))
                .withRuns(1);
        assertThat(both.withValues("lambda", "1", "auto")
                        .run(Tables.source(table))
                        .variants())
                .extracting(variant -> variant.name() + " " + variant.values(RunMeasure.HIDDEN_UNITS)[0])
                .containsExactly(
                        "cascor/max_units=0 0.0",
                        "cascor/max_units=1 1.0",
                        "sdcc/max_units=0/lambda=1 0.0",
                        "sdcc/max_units=0/lambda=auto 0.0",
                        "sdcc/max_units=1/lambda=1 1.0",
                        "sdcc/max_units=1/lambda=auto 1.0");
        assertThatThrownBy(() -> both.withValues("alpha", "1", "2").run(Tables.source(table)))
                .hasMessageContaining("no effect on cascor or sdcc");
        assertThatThrownBy(() -> both.withValues("max_units", "2", "3")).hasMessageContaining("given twice");
        assertThatThrownBy(() -> both.withValues("lambda", "1", "1.0")).hasMessageContaining("'1.0' twice");
        assertThatThrownBy(() -> both.withValues("lambda", "1")).hasMessageContaining("at least two");
        assertThatThrownBy(() -> both.withValues("seed", "1", "2")).hasMessageContaining("each run itself");
    }

    private static VariantResult variant(double... errors) {
        return new VariantResult(
                "v",
                Arrays.stream(errors)
                        .mapToObj(error -> new RunResult(1, 0, Map.of(RunMeasure.RMSE, error), List.of()))
                        .toList());
    }

    @Test
    void theTestIsPaired() {
        VariantResult base = variant(10, 20, 30);
        // The differences 1, 2 and 3 give t = 2√3, and with 2 degrees of freedom p = 1 - t / √(t² + 2).
        assertThat(variant(11, 22, 33).pairedPValue(RunMeasure.RMSE, base).orElseThrow())
                .isCloseTo(1 - Math.sqrt(12.0 / 14), within(1e-12));
        assertThat(base.pairedPValue(RunMeasure.RMSE, base)).hasValue(1);
        assertThat(variant(1).pairedPValue(RunMeasure.RMSE, variant(2))).isEmpty();
    }

    @Test
    void whatCannotBeComparedIsRefused() {
        Comparison tested = new Comparison(new TableTrainer().withTest(Tables.source("")));
        assertThatThrownBy(() -> tested.withFolds(3)).hasMessageContaining("cannot go together");
        assertThatThrownBy(() -> tested.withRuns(0)).hasMessageContaining("from 1");
        assertThatThrownBy(() -> new TableTrainer(LINEAR).crossValidate(Tables.source("x,y\n1,1.5\n2,2.5\n3,2\n"), 5))
                .hasMessageContaining("too few rows");
    }
}
