package org.cascade4j.tabular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Setting;
import org.cascade4j.tabular.internal.Tables;
import org.junit.jupiter.api.Test;

/** A LIBSVM file of many indices trains through one sparse column. */
class WideLibsvmTest {
    private static final TableTrainer TRAINER = new TableTrainer(Tables.SMALL_AUTO.with(Setting.MAX_UNITS, 0));

    /** Index 1 is in every row and adds its value. Five of 600 rare indices, up to 6 × 10^11, each add or take away 1. */
    private static String rows(int count, long seed) {
        return Tables.drawn("", count, seed, (row, random) -> {
            int[] rare = random.ints(1, 601).distinct().limit(5).toArray();
            double common = random.nextInt(100) / 25.0;
            return List.of(
                    common + Arrays.stream(rare).map(index -> index % 2 * 2 - 1).sum() + " 1:" + common
                            + Arrays.stream(rare)
                                    .mapToObj(index -> " " + index + "000000000:1")
                                    .collect(Collectors.joining()));
        });
    }

    @Test
    void commonIndicesAreColumnsAndRareOnesAreLearnedTogether() {
        TableModel model = TRAINER.fit(Tables.source(rows(4000, 1)));
        assertThat(model.columns()).containsExactly("f1", "sparse");
        Evaluation test = model.evaluate(Tables.source(rows(500, 2) + "0 1:0 77:3\n"));
        assertThat(test.metrics().r2()).isGreaterThan(0.95);
        assertThat(test.warnings()).isEmpty();
        assertThat(model.predict(Map.of("f1", 2, "sparse", "1:2 3000000000:1 5000000000:1"))
                        .value())
                .isCloseTo(4, within(0.5));
        assertThat(model.predict(Map.of("f1", 2, "sparse", "3000000000:1e300")).value())
                .isBetween(2.0, 12.0);
        assertThatThrownBy(() -> model.predict(Map.of("f1", 2, "sparse", "3 4")))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("index:value");
        assertThatThrownBy(() -> model.evaluate(Tables.source("label,f1,sparse\n1,2,3:x\n")))
                .hasMessageContaining("line 2")
                .hasMessageContaining("index:value");
    }

    @Test
    void anIgnoredOrConstrainedIndexDoesNotGetInThroughTheSparseColumn() {
        for (TableTrainer trainer : List.of(TRAINER.withIgnored("f1"), TRAINER.withDecreasing("f1"))) {
            TableModel model = trainer.fit(Tables.source(rows(1000, 1)));
            assertThat(model.predict(Map.of("f1", 3, "sparse", "1:3")).value())
                    .isLessThanOrEqualTo(
                            model.predict(Map.of("f1", 1, "sparse", "1:1")).value());
        }
    }

    @Test
    void aFileThatWidensLateKeepsItsIndicesPastTheLastColumn() {
        String narrow = Tables.csv("", 1500, row -> row % 9 + " 1:" + row % 9 + " # " + "-".repeat(100));
        TableModel model = TRAINER.fit(Tables.source(narrow + rows(3000, 1)));
        assertThat(model.columns()).hasSize(258).endsWith("sparse");
        assertThat(model.evaluate(Tables.source(rows(500, 2))).metrics().r2()).isGreaterThan(0.85);
    }
}
