package org.cascade4j.papers.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.cascade4j.Setting;
import org.cascade4j.tabular.DataSummary;
import org.cascade4j.tabular.TableTrainer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeneratorsTest {
    @Test
    void theFunctionsHaveTheirKnownValues() {
        assertThat(new double[] {Generators.cadd(0.25, 0.75), Generators.cif(0.25, 0.75), Generators.harm(0.25, 0.75)})
                .containsExactly(new double[] {3.032295, 1.575390, 3.899299}, within(1e-6));
    }

    @Test
    void theSpiralsStartOppositeEachOther() {
        List<double[]> rows = Generators.spirals(2).rows();
        assertThat(rows).hasSize(194);
        assertThat(rows.get(0)).containsExactly(0, 6.5, 1);
        assertThat(rows.get(1)).containsExactly(new double[] {0, -6.5, 0}, within(1e-12));
    }

    @Test
    void everyCrossGridHasTheSamePixelsOnAndAThirdArePositive() {
        List<double[]> rows = Generators.crosses(7, 13, new SplittableRandom(1)).rows();
        assertThat(rows)
                .allMatch(row ->
                        Arrays.stream(row, 0, 49).filter(pixel -> pixel > 0).count() == 13);
        assertThat(rows.stream().mapToDouble(row -> row[49]).average().orElseThrow())
                .isBetween(0.30, 0.37);
    }

    @ParameterizedTest
    @CsvSource({
        "parity12,1024,3072",
        "parity10-256,256,768",
        "checkerboard-125,125,2875",
        "cross-6x6,1000,1500",
        "harm,225,10000"
    })
    void anExampleBringsItsSplit(String name, int train, int test) {
        Example example = Example.named(name);
        DataSummary data = new TableTrainer(
                        example.settings(null).with(Setting.MAX_UNITS, 0).with(Setting.MAX_EPOCHS, 1))
                .train(example.source(1))
                .data();
        assertThat(data.rows()).isEqualTo(train);
        assertThat(data.testRows()).isEqualTo(test);
    }
}
