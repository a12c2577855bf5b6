package org.cascade4j.export.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Precision;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.spi.growth.Monitor;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.dataset.ColumnRoles;
import org.cascade4j.tabular.internal.dataset.DataSplits;
import org.cascade4j.tabular.internal.dataset.DatasetBuilder;
import org.cascade4j.tabular.internal.read.ReadOptions;
import org.cascade4j.tabular.internal.read.Source;
import org.cascade4j.tabular.internal.store.ModelFile;
import org.junit.jupiter.params.provider.Arguments;

/** A model of a table with every kind of column, under names and labels that would be code if they were not text. */
record Case(Trained trained, DataSplits problem, TableModel model) {
    static final String HOSTILE = "</text></td><script>alert(1)</script>*/\\u000a\"+{}@CLASS@&é";
    private static final List<String> LEVELS = List.of("Red", HOSTILE, "7", "NA");

    /** Settings as key=value, and the targets. */
    static Stream<Arguments> variants() {
        return Stream.of(
                Arguments.of("algorithm=auto max_units=32", "kind"),
                Arguments.of("algorithm=auto max_units=16", "amount other"),
                Arguments.of("algorithm=sdcc max_units=6 activations=sigmoid,gaussian,relu", "kind flag"),
                Arguments.of("algorithm=cascade2 max_units=3 output=sigmoid", "amount"),
                Arguments.of("algorithm=acasper max_units=2 output=linear", "flag"),
                Arguments.of("algorithm=cascor max_units=0", "kind"));
    }

    /** Rows with gaps, and with a level that is new in every seed's. */
    static List<Map<String, Object>> rows(int count, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return IntStream.range(0, count)
                .mapToObj(index -> {
                    double x = random.nextGaussian();
                    int level = random.nextInt(LEVELS.size());
                    LocalDateTime time = LocalDateTime.of(2020, 1, 1, 0, 0).plusHours(random.nextInt(30_000));
                    double amount =
                            Math.sin(2 * x) + level + time.getDayOfWeek().getValue() / 4.0;
                    Map<String, Object> row = new LinkedHashMap<>();
                    row.put(HOSTILE, index % 11 == 3 ? -200.0 : index % 13 == 4 ? Double.NaN : 1000 + x);
                    row.put("prediction", index == 5 ? "new" + seed : LEVELS.get(level));
                    row.put("when", index % 17 == 2 ? null : time);
                    row.put("on", random.nextBoolean());
                    row.put("amount", 50 * amount);
                    row.put("other", x * x);
                    row.put("kind", amount > 3 ? HOSTILE : amount > 2 ? "mid" : "low");
                    row.put("flag", x * x > 0.5 ? "a" : "b");
                    return row;
                })
                .toList();
    }

    static Case of(Path folder, String choices, String targets) throws IOException {
        List<Map<String, Object>> rows = rows(400, 1);
        Stream<Collection<?>> lines =
                Stream.concat(Stream.of(rows.get(0).keySet()), rows.stream().map(Map::values));
        Path file = Files.write(
                folder.resolve("t.csv"),
                lines.map(cells -> cells.stream()
                                .map(cell -> '"' + Objects.toString(cell, "").replace("\"", "\"\"") + '"')
                                .collect(Collectors.joining(",")))
                        .toList());
        Settings settings = Settings.defaults().with(Setting.MAX_EPOCHS, 30);
        for (String choice : choices.split(" ", -1)) {
            settings = settings.with(choice.replaceFirst("=.*", ""), choice.replaceFirst(".*=", ""));
        }
        List<String> wanted = List.of(targets.split(" ", -1));
        ColumnRoles roles = ColumnRoles.GUESSED
                .withTargets(wanted)
                .withIgnored(Stream.of("amount", "other", "kind", "flag")
                        .filter(name -> !wanted.contains(name))
                        .toList());
        DataSplits problem = DatasetBuilder.read(
                        Source.of(file),
                        ReadOptions.DEFAULTS.following(List.of("-200"), false),
                        roles,
                        Precision.FLOAT32,
                        warning -> {})
                .problem(settings, null, null);
        Trained trained = Trained.fit(problem, settings, Monitor.NONE, null);
        assertThat(trained.schema().features()).hasSize(4);
        ModelFile.write(folder.resolve("m.c4j"), trained);
        return new Case(trained, problem, TableModel.load(folder.resolve("m.c4j")));
    }

    double[] expected(Map<String, Object> row) {
        return model.model().predict(model.encode(row));
    }
}
