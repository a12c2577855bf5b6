package org.cascade4j.export.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.cascade4j.tabular.internal.score.ScoredRows;
import org.junit.jupiter.api.Test;

class ClassCurvesTest {
    @Test
    void tiedRowsShareAPointAndWeightsCount() {
        ScoredRows rows = new ScoredRows(
                new double[4][0],
                new double[][] {{0}, {1}, {1}, {0}},
                new double[] {3, 1, 1, 1},
                new double[][] {{0.1}, {0.9}, {0.5}, {0.5}},
                List.of(),
                false);
        ClassCurves curves = ClassCurves.of("yes", rows, 0, 1, 0).orElseThrow();
        assertThat(curves.roc().toArray(double[][]::new))
                .isDeepEqualTo(new double[][] {{0, 0}, {0, 0.5}, {0.25, 1}, {1, 1}});
        assertThat(curves.precisionRecall().toArray(double[][]::new)).isDeepEqualTo(new double[][] {
            {0.5, 1}, {1, 2 / 3.0}, {1, 2 / 6.0}
        });
        assertThat(curves.averagePrecision()).isCloseTo(0.5 + 0.5 * 2 / 3, within(1e-12));
        assertThat(ClassCurves.of("absent", rows, 0, 2, 0)).isEmpty();
    }
}
