package org.cascade4j.tabular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.tabular.internal.Tables;
import org.cascade4j.tabular.source.ColumnKind;
import org.cascade4j.tabular.source.TableSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A checkpoint carries its run's plan, and a large table's plan does not depend on the threads. */
class StoredPlanTest {
    @TempDir
    Path folder;

    /** A number, a date, a code of 60 levels, a customer, a weight, and a target with one wild value. */
    private static TableSource sales(int rows) {
        SplittableRandom random = new SplittableRandom(1);
        return TableSource.ofMaps(IntStream.range(0, rows)
                .mapToObj(row -> {
                    double price = random.nextDouble();
                    int shop = random.nextInt(60);
                    Map<String, Object> cells = new LinkedHashMap<>();
                    cells.put("price", row % 17 == 0 ? null : price);
                    cells.put("day", LocalDate.of(2024, 1, 1).plusDays(random.nextInt(400)));
                    cells.put("shop", shop);
                    cells.put("customer", "c" + row / 3);
                    cells.put("copies", 1 + row % 2);
                    cells.put("sold", row == 5 ? 1e7 : Math.sin(9 * price) + shop % 7 + random.nextDouble());
                    return cells;
                })
                .toList());
    }

    private static TableTrainer trainer(Settings settings) {
        return new TableTrainer(settings.with(Setting.STAGE_STEPS, 10).with(Setting.MAX_UNITS, 32))
                .withColumnKind(ColumnKind.CATEGORY, "shop")
                .withGroup("customer")
                .withWeight("copies");
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.3})
    void aResumedRunFollowsItsPlanAndNotWhatTheDefaultsWouldChoose(double heldOut) throws IOException {
        Path model = folder.resolve("m");
        Path paused = folder.resolve("paused");
        TableModel unbroken = trainer(
                        Settings.defaults().with(Setting.BINS, 5).with(Setting.VALIDATION_FRACTION, heldOut))
                .withModelFile(model)
                .withListener(size -> {
                    if (size.hiddenUnits() == 16) {
                        assertThatCode(() -> Files.copy(folder.resolve("m.checkpoint"), paused))
                                .doesNotThrowAnyException();
                    }
                })
                .fit(sales(900));
        Files.copy(paused, folder.resolve("m.checkpoint"));
        TableTrainer bare = new TableTrainer().withModelFile(model).withResume(true);
        assertThatThrownBy(() -> bare.fit(sales(901))).hasMessageContaining("other data");
        assertThatThrownBy(() -> bare.withGroup("shop").fit(sales(900))).hasMessageContaining("'customer'");
        assertThatThrownBy(() -> bare.withTarget("price").fit(sales(900))).hasMessageContaining("predicts 'sold'");
        assertThatThrownBy(() -> bare.withSettings(Settings.defaults().with(Setting.BINS, 6))
                        .fit(sales(900)))
                .hasMessageContaining("bins 5");
        assertThat(Tables.bytes(bare.fit(sales(900)))).isEqualTo(Tables.bytes(unbroken));
    }

    @Test
    void aLargeTableGivesOneModelOnAnyThreadsAndSaysWhereTheTimeWent() {
        TableSource table = sales(140_000);
        Settings settings = Settings.defaults().with(Setting.RULE_TREES, 12);
        TrainingResult one = trainer(settings.with(Setting.THREADS, 1)).train(table);
        TrainingResult five = trainer(settings.with(Setting.THREADS, 5)).train(table);
        assertThat(Tables.bytes(five.model())).isEqualTo(Tables.bytes(one.model()));
        assertThat(five.phases())
                .extracting(Phase::name)
                .containsExactly(
                        "read",
                        "type",
                        "plan",
                        "load",
                        "grow",
                        "refit",
                        "boost",
                        "finish",
                        "backtest",
                        "calibrate",
                        "save");
    }
}
