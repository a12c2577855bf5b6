package org.cascade4j.internal.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForestTest {
    private static final int FEATURES = 4;

    private final SplittableRandom random = new SplittableRandom(1);

    /** Thresholds repeat, and no tree tests the last feature. */
    private ObliviousTree tree(int depth, int outputs) {
        float[] weights = new float[outputs << depth];
        for (int i = 0; i < weights.length; i++) {
            weights[i] = (float) random.nextGaussian();
        }
        return new ObliviousTree(
                random.ints(depth, 0, FEATURES - 1).toArray(),
                random.ints(depth, -100, 100).asDoubleStream().toArray(),
                weights);
    }

    @ParameterizedTest
    @CsvSource({"0, 1, 5", "1, 1, 1", "9, 3, 33", "200, 2, 130"})
    void tileAfterTileItAddsWhatEachTreeDoesToEachRow(int count, int outputs, int rows) {
        List<ObliviousTree> trees = new ArrayList<>();
        while (trees.size() < count) {
            trees.add(tree((trees.size() + 1) % 9, outputs));
        }
        Forest forest = new Forest(trees, FEATURES, rows);
        for (int round = 0; round < 2; round++) {
            double[][] tile = new double[FEATURES][];
            Arrays.setAll(
                    tile,
                    feature -> random.ints(rows, -220, 220)
                            .mapToDouble(half -> half / 2.0)
                            .toArray());
            double[][] sums = new double[outputs][rows];
            Arrays.stream(sums).forEach(line -> Arrays.fill(line, 0.3));
            forest.addTo(tile, sums);
            for (int row = 0; row < rows; row++) {
                double[] features = column(tile, row);
                double[] expected = new double[outputs];
                Arrays.fill(expected, 0.3);
                trees.forEach(tree -> tree.addTo(features, expected));
                assertThat(column(sums, row)).containsExactly(expected);
            }
        }
    }

    private static double[] column(double[][] lines, int row) {
        return Arrays.stream(lines).mapToDouble(line -> line[row]).toArray();
    }

    @Test
    void aValuePassesOnlyIfItIsAboveTheThresholdAndBothZerosAreOne() {
        List<ObliviousTree> trees = List.of(
                new ObliviousTree(new int[] {0}, new double[] {-0.0}, new float[] {0, 1}),
                new ObliviousTree(new int[] {0}, new double[] {0.0}, new float[] {0, 10}),
                new ObliviousTree(new int[] {0}, new double[] {2}, new float[] {0, 100}));
        double[] values = {
            Double.NEGATIVE_INFINITY, -0.0, 0.0, Double.MIN_VALUE, 2, Math.nextUp(2.0), Double.POSITIVE_INFINITY
        };
        double[][] sums = new double[1][values.length];
        new Forest(trees, 1, values.length).addTo(new double[][] {values}, sums);
        assertThat(sums[0]).containsExactly(0, 0, 0, 11, 11, 111, 111);
    }
}
