package org.cascade4j.tabular.internal.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spi.growth.Monitor;
import org.cascade4j.tabular.internal.Tables;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.dataset.ColumnRoles;
import org.cascade4j.tabular.internal.read.ReadOptions;
import org.cascade4j.tabular.internal.schema.Target;
import org.junit.jupiter.api.Test;

class BatchPredictorTest {
    private static final String TRAIN = Tables.csv(
            "id,Größe,kind,y",
            60,
            row -> row + "," + row % 10 * 0.5 + ",k" + row % 3 + "," + (row % 10 < 5 ? "-1" : "=up"));
    private static final Trained MODEL = Trained.fit(
            Tables.problem(Tables.source(TRAIN), ReadOptions.DEFAULTS, ColumnRoles.GUESSED, new ArrayList<>()),
            Tables.ALL_ROWS,
            Monitor.NONE,
            null);

    private static String predict(String text, String... ids) {
        return Tables.predict(MODEL, text, ReadOptions.DEFAULTS, true, ids);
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
        assertThatThrownBy(() -> predict("1,0.5,k1\n2,1.5,k1\n")).hasMessageContaining("--no-header");
    }

    @Test
    void carriedTextCannotBecomeAFormulaAndNumbersStayNumbers() {
        String text = "ref,Größe,kind\n=1+1,1,k1\n-7.50,1,new\n007,,\n@x;=y,1,k1\n";
        assertThat(predict(text, "ref").lines().map(line -> line.substring(line.lastIndexOf(',') + 1)))
                .containsExactly("ref", "'=1+1", "-7.50", "007", "\"'@x;=y\"");
        assertThat(Tables.predict(MODEL, text, ReadOptions.DEFAULTS, false, "ref"))
                .contains(",=1+1\n");
    }

    @Test
    void rowsKeepTheirPlacesAcrossBatchesAndSkippedRows() {
        List<String> lines = Tables.predict(
                        MODEL,
                        Tables.csv("ref,Größe,kind", 20_000, row -> row + "," + (row == 9000 ? "oops" : "1.5") + ",k1"),
                        Tables.skipping(),
                        true,
                        "ref")
                .lines()
                .toList();
        assertThat(lines).hasSize(20_001);
        assertThat(lines.get(9001)).isEqualTo(",,,9000");
        assertThat(lines.get(20_000)).isEqualTo(lines.get(1).replaceFirst("0$", "19999"));
    }

    @Test
    void anUnseenClassIsWrongAndAFileOfThemIsRefused() {
        List<String> warnings = new ArrayList<>();
        Metrics metrics = BatchPredictor.evaluate(
                MODEL,
                Tables.source("Größe,kind,y\n0.5,k1,-1.0\n0.5,k1,other\n0.5,k1,\n"),
                ReadOptions.DEFAULTS,
                warnings::add);
        assertThat(metrics.rows()).isEqualTo(2);
        assertThat(metrics.errorRate()).isEqualTo(0.5);
        assertThat(warnings).hasSize(2);
        assertThatThrownBy(() -> BatchPredictor.evaluate(
                        MODEL, Tables.source("Größe,kind,y\n0.5,k1,other\n"), ReadOptions.DEFAULTS, warnings::add))
                .isInstanceOf(InvalidInputException.class);
    }

    @Test
    void classMetricsAreTheTextbookOnes() {
        Scorer scorer = new Scorer(List.of(new Target("y", List.of("y"), List.of("a", "b"), "", false)));
        for (double[] row : new double[][] {{0.1, 0}, {0.4, 0}, {0.4, 1}, {0.8, 1}, {0.7, 0}}) {
            scorer.add(new double[] {1 - row[0], row[0]}, new double[] {row[1]});
        }
        Metrics metrics = scorer.metrics();
        assertThat(metrics.errorRate()).isEqualTo(0.4);
        assertThat(metrics.auc()).isEqualTo(4.5 / 6);
        assertThat(metrics.logLoss()).isCloseTo(-Math.log(0.9 * 0.6 * 0.4 * 0.8 * 0.3) / 5, within(1e-12));
        assertThat(metrics.confusion()).containsExactly(new long[] {2, 1}, new long[] {1, 1});
        assertThat(metrics.classes().get(0)).isEqualTo(new Metrics.OfClass("a", 3, 2.0 / 3, 2.0 / 3));
    }

    @Test
    void valueMetricsAreTheTextbookOnes() {
        Scorer scorer = new Scorer(List.of(new Target("y", List.of("y"), List.of(), "", false)));
        scorer.add(new double[] {1}, new double[] {0});
        scorer.add(new double[] {7}, new double[] {10});
        assertThat(scorer.metrics())
                .isEqualTo(new Metrics(2, null, null, null, Math.sqrt(5), 2.0, 0.2, 0.8, 500.0, null, null, null));
    }
}
