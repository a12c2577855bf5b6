package org.cascade4j.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.cascade4j.Output;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.data.ArrayRows;
import org.cascade4j.internal.data.Chunk;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.StretchReader;
import org.cascade4j.internal.util.Moments;
import org.junit.jupiter.api.Test;

class ChunkTest {
    private static final int ROWS = 5000;

    private static Dataset table() {
        SplittableRandom random = new SplittableRandom(1);
        double[][] inputs = new double[ROWS][];
        double[][] targets = new double[ROWS][];
        for (int row = 0; row < ROWS; row++) {
            inputs[row] = new double[] {
                row % 11 == 0 ? Double.NaN : random.nextGaussian(),
                random.nextInt(-1, 70),
                random.nextInt(60),
                19_000 + random.nextDouble(800)
            };
            targets[row] = new double[] {row == 9 ? 1e8 : inputs[row][1] * inputs[row][2] % 5 + random.nextDouble()};
        }
        return new Dataset(
                new ArrayRows(inputs, targets, random.doubles(ROWS, 0.5, 2).toArray()),
                List.of(ColumnSpec.NUMBER, ColumnSpec.category(70, -1), ColumnSpec.category(60, -1), ColumnSpec.DATE),
                List.of());
    }

    @Test
    void aChunkOrStretchOfAnyViewHoldsWhatItsRowsDoOneByOne() {
        Settings settings =
                Settings.defaults().with(Setting.VALIDATION_FRACTION, 0.2).with(Setting.OUTPUT, Output.LINEAR);
        TrainingRows rows = new TrainingRows.Local(table(), row -> row % 10 > 0, null);
        Splits given = rows.split(rows.planSplit(settings));
        TargetPreparation targets = new TargetPreparation(given, settings, null, warning -> {});
        Splits splits = given.prepared(targets.transform());
        FittedPreprocessor fitted = FittedPreprocessor.fit(splits, targets, settings);
        Rows features = fitted.encoding().features(splits);
        int[] some = new SplittableRandom(2).ints(300, 0, ROWS).toArray();
        for (Rows view : List.of(splits.all(), features, new PreprocessedRows(features, fitted.preprocessor()))) {
            Chunk chunk = view.chunk(some);
            Rows stretch = view.stretch(some, new StretchReader(0));
            Chunk ofStretch = stretch.chunk(IntStream.range(0, some.length).toArray());
            for (int i = 0; i < some.length; i++) {
                assertThat(cells(stretch, i)).isEqualTo(cells(view, some[i]));
                assertThat(cells(ofStretch, i)).isEqualTo(cells(view, some[i]));
                assertThat(cells(chunk, i)).isEqualTo(cells(view, some[i]));
            }
        }
    }

    @Test
    void onlyAStretchOfASmallShareOfTheRowsIsCopied() {
        double[][] inputs = new double[160][1];
        Rows table = new ArrayRows(inputs, new double[160][1], null);
        Rows few = table.stretch(IntStream.range(0, 10).map(i -> 99 - i).toArray(), new StretchReader(0));
        Rows many = table.stretch(IntStream.range(0, 11).map(i -> 99 - i).toArray(), new StretchReader(0));
        inputs[99][0] = 7;
        assertThat(cells(few, 0)[0]).containsExactly(0);
        assertThat(cells(many, 0)[0]).containsExactly(7);
    }

    private static double[][] cells(Rows rows, int row) {
        double[][] cells = {new double[rows.inputs()], new double[rows.targets()], {rows.weight(row)}};
        rows.read(row, cells[0], cells[1]);
        return cells;
    }

    @Test
    void mergedStatisticsAreThoseOfAllTheRows() {
        Dataset table = table();
        double[][] columns = table.rows().inputColumns();
        Moments expected = new Moments();
        IntStream.range(0, ROWS)
                .filter(row -> !Double.isNaN(columns[0][row]))
                .forEach(row -> expected.add(columns[0][row], table.rows().weight(row)));
        List<ColumnStatistics> merged = table.rows()
                .gather(() -> InputStatistics.empty(table.columns()))
                .columns();
        assertThat(merged.get(0).hasGaps()).isTrue();
        assertThat(merged.get(0).moments().mean()).isCloseTo(expected.mean(), within(1e-12));
        assertThat(merged.get(0).moments().deviation()).isCloseTo(expected.deviation(), within(1e-12));
        assertThat(merged.get(0).moments().min()).isEqualTo(expected.min());
        assertThat(merged.get(2).count(7))
                .isCloseTo(
                        IntStream.range(0, ROWS)
                                .filter(row -> columns[2][row] == 7)
                                .mapToDouble(row -> Math.max(1, table.rows().weight(row)))
                                .sum(),
                        within(1e-9));
    }

    @Test
    void aLargeTableHoldsOutItsShareOfARareClassButNeverItsOnlyRow() {
        double[] classes = new double[400_000];
        Arrays.setAll(classes, row -> row == 300_000 ? 2 : row % 1000 == 0 ? 1 : 0);
        int[] held = Holdout.of(classes, true, 0.5, 1).held();
        assertThat(Arrays.stream(held).filter(row -> classes[row] == 1).count()).isBetween(195L, 205L);
        assertThat(held).doesNotContain(300_000).hasSizeBetween(199_990, 200_010);
    }
}
