package org.cascade4j.tabular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.tabular.drift.Drift;
import org.cascade4j.tabular.drift.DriftCount;
import org.cascade4j.tabular.internal.Tables;
import org.junit.jupiter.api.Test;

class BatchPredictorTest {
    private static final String TRAIN = Tables.csv(
            "id,Größe,kind,y",
            60,
            row -> row + "," + row % 10 * 0.5 + ",k" + row % 3 + "," + (row % 10 < 5 ? "-1" : "=up"));
    private static final TableModel MODEL = Tables.trained(TRAIN);

    private static String predict(String text, String... ids) {
        return Tables.predict(new BatchPredictor(MODEL).withIds(ids), Tables.source(text));
    }

    @Test
    void columnsAreFoundByNameInAnyOrderWithoutATarget() {
        String expected = predict("id,Größe,kind,y\n1,0.5,k1,-1\n2,4.5,k2,-1\n");
        assertThat(expected)
                .startsWith("prediction,probability_-1,probability_=up\n-1,")
                .contains("\n'=up,");
        assertThat(predict("KIND ;extra;GRÖSSE\nK1;x;0,5\nk2;y;4,5\n")).isEqualTo(expected);
        assertThatThrownBy(() -> predict("Grösse,kinds\n1,k1\n"))
                .hasMessageContaining("lacks the column 'kind' that the model needs; did you mean 'kinds'?");
        assertThatThrownBy(() -> predict("1,0.5,k1\n2,1.5,k1\n")).hasMessageContaining("no header");
    }

    @Test
    void carriedTextCannotBecomeAFormulaAndNumbersStayNumbers() {
        String text = "ref,Größe,kind\n=1+1,1,k1\n-7.50,1,new\n007,,\n@x;=y,1,k1\n";
        assertThat(predict(text, "ref").lines().map(line -> line.substring(line.lastIndexOf(',') + 1)))
                .containsExactly("ref", "'=1+1", "-7.50", "007", "\"'@x;=y\"");
        assertThat(Tables.predict(new BatchPredictor(MODEL).withIds("ref").withRawText(true), Tables.source(text)))
                .contains(",=1+1\n");
    }

    @Test
    void rowsKeepTheirPlacesAcrossBatchesAndSkippedRows() {
        List<String> lines = Tables.predict(
                        new BatchPredictor(MODEL).withIds("ref"),
                        Tables.skipping(Tables.csv(
                                "ref,Größe,kind", 20_000, row -> row + "," + (row == 9000 ? "oops" : "1.5") + ",k1")))
                .lines()
                .toList();
        assertThat(lines).hasSize(20_001);
        assertThat(lines.get(9001)).isEqualTo(",,,9000");
        assertThat(lines.get(20_000)).isEqualTo(lines.get(1).replaceFirst("0$", "19999"));
    }

    @Test
    void everyRecordHasARowEvenAnEmptyOne() {
        try (Stream<PredictedRow> rows = new BatchPredictor(MODEL)
                .withIds("kind").stream(Tables.skipping("Größe,kind\n1,k1\n,\n1,2,3\n4,k2\n"))) {
            assertThat(rows.map(row -> row.index() + " " + row.prediction().isPresent() + " "
                            + row.ids().get(0)))
                    .containsExactly("0 true k1", "1 true ", "2 false 2", "3 true k2");
        }
    }

    @Test
    void driftIsCountedAndEachPredictionHasItsOwn() {
        List<List<Drift>> each = new ArrayList<>();
        BatchResult result = new BatchPredictor(MODEL)
                .forEach(
                        Tables.source("Größe,kind\n4.5,k1\n4.6,k9\n-1,\n,k1\n"),
                        row -> each.add(row.prediction().orElseThrow().drift()));
        Drift range = new Drift("Größe", Drift.Kind.OUT_OF_RANGE);
        assertThat(each)
                .containsExactly(
                        List.of(),
                        List.of(range, new Drift("kind", Drift.Kind.UNSEEN_LEVEL)),
                        List.of(range, new Drift("kind", Drift.Kind.NEWLY_MISSING)),
                        List.of(new Drift("Größe", Drift.Kind.NEWLY_MISSING)));
        assertThat(result.drift()).hasSize(4).startsWith(new DriftCount("Größe", Drift.Kind.OUT_OF_RANGE, 2));
        assertThat(result.warnings()).hasSize(3);
        assertThat(result.warnings().get(0).problem())
                .startsWith("2 of 4 rows have a value outside the training range")
                .endsWith("t line 3, column 'Größe': '4.6'");
        assertThat(MODEL.predict(Map.of("Größe", 9, "kind", "k0")).drift()).containsExactly(range);
    }

    @Test
    void aThresholdMovesTheLabelAndNotTheProbabilities() {
        String rows = "Größe,kind\n0,k1\n";
        BatchPredictor never = new BatchPredictor(MODEL).withRawText(true).withThreshold(0);
        assertThat(Tables.predict(never, Tables.source(rows)))
                .isEqualTo(predict(rows).replace("\n-1,", "\n=up,"));
        assertThat(Tables.predict(never.withPositiveClass("-1"), Tables.source(rows)))
                .isEqualTo(predict(rows));
        assertThat(MODEL.predict(Map.of("Größe", 0, "kind", "k1")).labelAt(0)).isEqualTo("=up");
        assertThatThrownBy(() -> never.withThreshold(30)).hasMessageContaining("from 0 to 1");
        assertThatThrownBy(() -> never.withPositiveClass("up")).hasMessageContaining("its classes are '-1' and '=up'");
        assertThatThrownBy(() -> never.withInterval(0.9)).hasMessageContaining("predicts classes");
    }

    @Test
    void intervalsCoverNewRowsAndWidenWithTheNoise() {
        SplittableRandom random = new SplittableRandom(2);
        Supplier<String> draw = () -> Tables.csv("x,y", 2000, row -> {
            double x = random.nextDouble();
            return x + "," + (10 * x + (0.2 + 3 * x) * random.nextGaussian());
        });
        TableModel model = new TableTrainer(Tables.SMALL_AUTO).fit(Tables.source(draw.get()));
        List<String> lines = Tables.predict(
                        new BatchPredictor(model).withInterval(0.8).withIds("y"), Tables.source(draw.get()))
                .lines()
                .toList();

        assertThat(lines.get(0)).isEqualTo("prediction,lower,upper,y");
        long covered = lines.stream()
                .skip(1)
                .map(line -> Arrays.stream(line.split(","))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .filter(cells -> new Interval(cells[1], cells[2]).contains(cells[3]))
                .count();
        assertThat(covered / 2000.0).isBetween(0.76, 0.84);
        Interval calm = model.predict(Map.of("x", 0.05)).interval(0.8);
        Interval noisy = model.predict(Map.of("x", 0.95)).interval(0.8);
        assertThat(noisy.upper() - noisy.lower()).isGreaterThan(2 * (calm.upper() - calm.lower()));
        assertThatThrownBy(() -> new BatchPredictor(model).withInterval(90)).isInstanceOf(InvalidInputException.class);
    }
}
