package org.cascade4j.tabular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cascade4j.tabular.internal.Tables.drawn;
import static org.cascade4j.tabular.internal.Tables.source;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.tabular.internal.Tables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A model file holds no training row, and nothing of a level that occurs once. */
class ModelPrivacyTest {
    private static final TableTrainer TRAINER = new TableTrainer(Tables.SMALL_AUTO);

    private static String people(int rows, String single, long seed) {
        return drawn("who,age,income,weight,y", rows, seed, (row, random) -> {
            double age = random.nextDouble(20, 80);
            return List.of(
                    row < 6 ? single + row : "team" + row % 15,
                    age,
                    random.nextDouble(2e4, 9e4),
                    random.nextInt(500, 3000) + 0.0,
                    age + random.nextGaussian());
        });
    }

    private static String file(TableModel model) {
        return new String(Tables.bytes(model), StandardCharsets.UTF_8);
    }

    @ParameterizedTest
    @ValueSource(ints = {40, 64, 500})
    void theBackgroundHasNoValueOfAnyRow(int rows) {
        String table = people(rows, "solo", 1);
        Set<Double> values = table.lines()
                .skip(1)
                .flatMap(line -> Arrays.stream(line.split(",")).skip(1))
                .map(Double::valueOf)
                .collect(Collectors.toSet());
        assertThat(Arrays.stream(TRAINER.withWeight("weight")
                                .fit(source(table))
                                .trained()
                                .typicalRows()
                                .rows())
                        .flatMapToDouble(Arrays::stream)
                        .boxed())
                .noneMatch(values::contains);
    }

    @Test
    void aLevelThatOccursOnceIsNotNamedAndIsPredictedAsUnseen() {
        TableModel model = TRAINER.withWeight("weight").fit(source(people(90, "solo", 1)));
        assertThat(file(model)).contains("team1").doesNotContain("solo");
        assertThat(model.encode(Map.of("who", "solo3", "age", 40, "income", 5e4)))
                .isEqualTo(model.encode(Map.of("who", "nobody", "age", 40, "income", 5e4)));
        assertThat(file(TRAINER.withInitialModel(model).fit(source(people(90, "lone", 2)))))
                .doesNotContain("lone");
    }

    @Test
    void norHasAPairThatOccursOnceAMean() {
        String table = drawn("a,b,y", 3000, 3, (row, random) -> {
            int a = random.nextInt(60);
            int b = random.nextInt(20);
            return List.of(
                    "a" + a,
                    "b" + b,
                    new SplittableRandom(100 * a + b).split().nextGaussian() + 0.1 * random.nextGaussian());
        });
        long recurring = table
                .lines()
                .skip(1)
                .collect(Collectors.groupingBy(line -> line.substring(0, line.lastIndexOf(',')), Collectors.counting()))
                .values()
                .stream()
                .filter(count -> count > 1)
                .count();
        assertThat(TRAINER.fit(source(table)).trained().cascade().preprocessor().encoders())
                .filteredOn(encoder -> encoder instanceof LevelTable pairs && pairs.columns().length == 2)
                .singleElement()
                .satisfies(pairs -> assertThat(((LevelTable) pairs).keys()).hasSize((int) recurring));
    }
}
