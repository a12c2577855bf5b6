package org.cascade4j.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.cascade4j.internal.data.ArrayRows;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.util.Quantiles;
import org.junit.jupiter.api.Test;

class SplitterTest {
    private static Dataset data(
            double[][] inputs, IntToDoubleFunction target, IntToDoubleFunction groups, IntToDoubleFunction times) {
        double[][] targets = IntStream.range(0, inputs.length)
                .mapToObj(row -> new double[] {target.applyAsDouble(row)})
                .toArray(double[][]::new);
        return new Dataset(
                new ArrayRows(inputs, targets, null),
                Collections.nCopies(inputs[0].length, ColumnSpec.NUMBER),
                List.of(),
                groups,
                times);
    }

    private static double[][] rows(int count, IntUnaryOperator seed) {
        return IntStream.range(0, count)
                .mapToObj(row -> new SplittableRandom(seed.applyAsInt(row))
                        .split()
                        .doubles(3)
                        .toArray())
                .toArray(double[][]::new);
    }

    @Test
    void copiesOfARowShareAFold() {
        int[] folds = Splitter.of(data(rows(500, row -> row % 100), row -> row % 100, null, null))
                .foldOfEachRow(5, 1);
        assertThat(IntStream.range(100, 500)).allMatch(row -> folds[row] == folds[row % 100]);
        assertThat(Arrays.stream(folds).filter(fold -> fold == 0)).hasSize(100);
    }

    @Test
    void rowsThatMustRepeatOrThatDisagreeAreNoCopies() {
        double[][] fewValues = IntStream.range(0, 400)
                .mapToObj(row -> new double[] {row % 2, row % 5})
                .toArray(double[][]::new);
        assertThat(Splitter.of(data(fewValues, row -> row % 10, null, null)).units())
                .isEqualTo(400);
        assertThat(Splitter.of(data(rows(400, row -> row % 100), row -> row, null, null))
                        .units())
                .isEqualTo(400);
    }

    @Test
    void aGroupStaysTogetherAndACopyJoinsTwo() {
        Splitter splitter =
                Splitter.of(data(rows(300, row -> row % 299), row -> row % 299, row -> Math.floorDiv(row, 10), null));
        assertThat(splitter.units()).isEqualTo(29);
        int[] held = splitter.holdout(0.2, 1).held();
        assertThat(held).hasSizeBetween(50, 70);
        assertThat(Arrays.stream(held).map(row -> row / 10).distinct()).hasSize(held.length / 10);
    }

    @Test
    void foldsByTimeTrainOnlyOnThePast() {
        Splitter splitter = Splitter.of(data(rows(400, row -> row), row -> row, null, row -> 399 - row));
        assertThat(splitter.holdout(0.25, 1).held())
                .isEqualTo(IntStream.range(0, 100).toArray());
        Holdout second = splitter.folds(3, 1).get(1);
        assertThat(second.kept()).isEqualTo(IntStream.range(200, 400).toArray());
        assertThat(second.held()).isEqualTo(IntStream.range(100, 200).toArray());
    }

    @Test
    void binEdgesPartEveryValueWhereThereIsRoom() {
        assertThat(Quantiles.edges(new double[] {0, 0, 0, 0, 0, 0, 0, 0, 1, 3, 3 + 1e-13, 7}, 4))
                .startsWith(0.5, 2)
                .hasSize(3);
        assertThat(Quantiles.edges(IntStream.range(0, 100).asDoubleStream().toArray(), 4))
                .containsExactly(24.5, 49.5, 74.5);
        assertThat(Quantiles.weighted(new double[] {3, 1, 2}, row -> row == 0 ? 5 : 1, 0.5))
                .isEqualTo(3);
    }
}
