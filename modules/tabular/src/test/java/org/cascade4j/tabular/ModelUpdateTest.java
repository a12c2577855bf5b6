package org.cascade4j.tabular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.cascade4j.tabular.internal.Tables.drawn;
import static org.cascade4j.tabular.internal.Tables.source;

import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.tabular.internal.Tables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A model that goes on growing forgets nothing. */
class ModelUpdateTest {
    private static TableModel updated(Algorithm algorithm, String first, String second) {
        TableTrainer trainer = new TableTrainer(Settings.defaults().with(Setting.ALGORITHM, algorithm));
        TableModel saved = TableModel.load(new ByteArrayInputStream(Tables.bytes(trainer.fit(source(first)))));
        return TableModel.load(new ByteArrayInputStream(
                Tables.bytes(trainer.withInitialModel(saved).fit(source(second)))));
    }

    private static double effect(int shop) {
        return 10 * Math.sin(1.7 * shop);
    }

    private static String shops(int from, int to, int rows) {
        return drawn("shop,x,y", rows, from, (row, random) -> {
            int shop = from + row % (to - from);
            double x = random.nextGaussian();
            return List.of("s" + shop, x, effect(shop) + x + 0.1 * random.nextGaussian());
        });
    }

    @ParameterizedTest
    @CsvSource({"AUTO, 1, 1", "AUTO, 4, 1", "AUTO, 60, 45", "SDCC, 4, 1", "ACASPER, 4, 1"})
    void levelsThatTheNewRowsLackKeepTheirEffect(Algorithm algorithm, int shops, int lacking) {
        TableModel model = updated(algorithm, shops(0, shops, 200 + 20 * shops), shops(lacking, shops + 1, 300));
        for (int shop = 0; shop <= shops; shop++) {
            assertThat(model.predict(Map.of("shop", "s" + shop, "x", 0)).value())
                    .as("shop %d", shop)
                    .isCloseTo(effect(shop), within(1.0));
        }
    }

    @Test
    void theSameRowsAgainAreNotLearnedByHeartButStillTeachAModelThatWasTooSmall() {
        IntFunction<String> table = seed -> drawn("a,b,c,y", 600, seed, (row, random) -> {
            double[] x = random.doubles(3, -1, 1).toArray();
            return List.of(x[0], x[1], x[2], 3 * x[0] * x[1] + 0.4 * random.nextGaussian() > 0 ? "yes" : "no");
        });
        TableTrainer trainer = new TableTrainer(Settings.defaults().with(Setting.MAX_UNITS, 16));
        ToDoubleFunction<TableModel> loss = model ->
                new Evaluator(model).evaluate(source(table.apply(2))).metrics().logLoss();
        TableModel grown = trainer.fit(source(table.apply(1)));
        TableModel linear =
                new TableTrainer(Settings.defaults().with(Setting.MAX_UNITS, 0)).fit(source(table.apply(1)));

        assertThat(loss.applyAsDouble(trainer.withInitialModel(grown).fit(source(table.apply(1)))))
                .isLessThan(1.02 * loss.applyAsDouble(grown));
        assertThat(loss.applyAsDouble(trainer.withInitialModel(linear).fit(source(table.apply(1)))))
                .isLessThan(0.7 * loss.applyAsDouble(linear));
    }

    @Test
    void soDoesARangeOfNumbers() {
        IntFunction<String> table = from -> drawn("x,y", 400, from, (row, random) -> {
            double x = from + random.nextDouble(4);
            return List.of(x, 5 * Math.sin(x) + 0.1 * random.nextGaussian());
        });
        TableModel model = updated(Algorithm.AUTO, table.apply(0), table.apply(3));
        for (double x : new double[] {0.5, 1.5, 4.5, 6}) {
            assertThat(model.predict(Map.of("x", x)).value()).isCloseTo(5 * Math.sin(x), within(0.6));
        }
    }

    @Test
    void andAClass() {
        BiFunction<Integer, Integer, String> table = (from, to) -> drawn("a,b,kind", 450, to, (row, random) -> {
            int kind = from + row % (to - from);
            return List.of(
                    random.nextGaussian(kind == 1 ? 5 : 0, 1), random.nextGaussian(kind >= 2 ? 5 : 0, 1), "k" + kind);
        });
        String moved =
                table.apply(1, 3).replace("k1", "swap").replace("k2", "k1").replace("swap", "k2");
        TableModel model = updated(Algorithm.AUTO, table.apply(0, 3), moved);
        assertThat(model.predict(Map.of("a", 0, "b", 0)).label()).isEqualTo("k0");
        assertThat(model.predict(Map.of("a", 5, "b", 0)).label()).isEqualTo("k2");
    }

    @ParameterizedTest
    @CsvSource({"AUTO, 0, 1", "AUTO, none, mail", "AUTO, '', 2.5", "SDCC, no, yes"})
    void aColumnThatHasBegunToVaryIsLearned(Algorithm algorithm, String before, String after) {
        IntFunction<String> table = every -> drawn("promo,x,y", 300, every, (row, random) -> {
            double x = random.nextGaussian();
            boolean on = row % every == every - 1;
            return List.of(on ? after : before, x, 2 * x + (on ? 10 : 0));
        });
        // In the second table the column first has both values, and then only the new one.
        for (int every : new int[] {2, 1}) {
            TableModel model = updated(algorithm, table.apply(1000), table.apply(every));
            assertThat(model.predict(Map.of("promo", after, "x", 1)).value()).isCloseTo(12, within(0.5));
            if (every == 2 || !before.isEmpty()) {
                assertThat(model.predict(Map.of("promo", before, "x", 1)).value())
                        .isCloseTo(2, within(0.5));
            }
        }
    }
}
