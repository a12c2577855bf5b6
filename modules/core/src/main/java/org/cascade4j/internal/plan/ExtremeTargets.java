package org.cascade4j.internal.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.cascade4j.Output;
import org.cascade4j.Warning;
import org.cascade4j.internal.boosting.BinnedFeatures;
import org.cascade4j.internal.boosting.GradientBooster;
import org.cascade4j.internal.boosting.TargetMatrix;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.Scale;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.util.Moments;

/**
 * Decides which extreme targets training holds in. Under squared error one wild target can outweigh all the other rows.
 * But a rare segment's targets are just as extreme, and must be learned. The two are told apart by cross-validated
 * trees: an extreme is explained if trees that never saw its row expect one there.
 */
final class ExtremeTargets {
    /** A target is extreme if it is this many times as far from the median as the bulk of them are wide. */
    private static final double EXTREME_WIDTHS = 10;

    private static final double TAIL_SHARE = 0.01;
    private static final int SAMPLE_ROWS = 200_000;
    private static final int MAX_ORDINARY_ROWS = 20_000;

    /** Trees expect an extreme where they give it this chance, and are believed if they are right as often. */
    private static final double MIN_CHANCE = 0.1;

    /** Extremes are mistakes if they are this many times as far out as any other, and would move the mean by so many deviations. */
    private static final double MISTAKE_GAP = 20;

    private static final double MISTAKE_DEVIATIONS = 0.1;

    /** More different values than this are a tail of their own. */
    private static final int MAX_MISTAKES = 2;

    private static final int TREES = 16;
    private static final int DEPTH = 3;
    private static final double RATE = 0.4;
    private static final int BINS = 252;

    private final Splits splits;
    private final int target;
    private final double[] values;
    private final double median;
    private final double reach;

    private ExtremeTargets(Splits splits, int target, double[] values) {
        this.splits = splits;
        this.target = target;
        this.values = values;
        int count = Math.min(values.length, SAMPLE_ROWS);
        double[] sorted = IntStream.range(0, count)
                .mapToDouble(i -> values[(int) ((long) i * values.length / count)])
                .sorted()
                .toArray();
        int tail = Math.min(Math.max(2, (int) (TAIL_SHARE * count)), count / 4);
        median = sorted[count / 2];
        double width = sorted[count - 1 - tail] - sorted[tail];
        reach = width > 0 ? EXTREME_WIDTHS * width : Double.POSITIVE_INFINITY;
    }

    static TargetBounds bounds(Splits splits, Consumer<Warning> warn) {
        double[][] all = splits.learnable().rows().targetColumns();
        TargetBounds bounds = TargetBounds.none(all.length);
        for (int target = 0; target < all.length; target++) {
            ExtremeTargets extremes = new ExtremeTargets(splits, target, all[target]);
            bounds.low()[target] = extremes.bound(-1);
            bounds.high()[target] = extremes.bound(1);
            extremes.findMistakes(bounds, warn);
        }
        return bounds;
    }

    /** A long tail is part of the mean, and is spread over all the rows. Targets that stand alone far beyond it are not. */
    private void findMistakes(TargetBounds bounds, Consumer<Warning> warn) {
        bounds.maxExcess()[target] = Double.POSITIVE_INFINITY;
        IntToDoubleFunction clamped = row -> bounds.clamp(target, values[row]);
        List<Integer> beyondGap = new ArrayList<>(IntStream.range(0, values.length)
                .filter(row -> values[row] != clamped.applyAsDouble(row))
                .boxed()
                .sorted(Comparator.comparingDouble(row -> Math.abs(values[row] - median)))
                .toList());
        if (beyondGap.isEmpty()) {
            return;
        }
        double tail = IntStream.range(0, values.length)
                .mapToDouble(row -> Math.abs(clamped.applyAsDouble(row) - median))
                .max()
                .orElseThrow();
        int inTail = 0;
        while (inTail < beyondGap.size() && Math.abs(values[beyondGap.get(inTail)] - median) < MISTAKE_GAP * tail) {
            tail = Math.max(tail, Math.abs(values[beyondGap.get(inTail++)] - median));
        }
        beyondGap.subList(0, inTail).clear();
        long different =
                beyondGap.stream().mapToDouble(row -> values[row]).distinct().count();
        if (different == 0 || different > MAX_MISTAKES) {
            return;
        }
        Rows rows = splits.learnable().rows();
        Moments rest = new Moments();
        IntStream.range(0, values.length).forEach(row -> rest.add(clamped.applyAsDouble(row), rows.weight(row)));
        double moved = beyondGap.stream()
                        .mapToDouble(row -> rows.weight(row) * (values[row] - clamped.applyAsDouble(row)))
                        .sum()
                / rest.weight();
        if (Math.abs(moved) > MISTAKE_DEVIATIONS * rest.deviation()) {
            int first = beyondGap.get(0);
            bounds.maxExcess()[target] = tail;
            Optional<TargetBounds.Step> step = beyondGap.size() > 1
                    ? Optional.empty()
                    : LoneGiant.step(
                            splits.learnable(), first, target, values, values[first] - clamped.applyAsDouble(first));
            if (step.isPresent()) {
                bounds.steps().add(step.get());
                return;
            }
            warn.accept(new Warning(String.format(
                    Locale.ROOT,
                    "the target %.6g is far from all the others and the inputs do not explain it, so it is taken for a mistake and hardly counts%s",
                    values[first],
                    beyondGap.size() > 1 ? "; so do " + (beyondGap.size() - 1) + " more" : "")));
        }
    }

    /** The furthest target on one side, 1 or -1, that is ordinary or explained; infinite if all are. */
    private double bound(int side) {
        IntToDoubleFunction distance = row -> side * (values[row] - median);
        IntPredicate extreme = row -> distance.applyAsDouble(row) > reach;
        if (IntStream.range(0, values.length).noneMatch(extreme)) {
            return side * Double.POSITIVE_INFINITY;
        }
        double[] explained =
                Arrays.stream(explained(extreme)).mapToDouble(distance).sorted().toArray();
        // A segment may have a wild target of its own.
        double limit = explained.length == 0
                ? reach
                : Arrays.stream(explained)
                        .filter(each -> each <= EXTREME_WIDTHS * explained[(explained.length - 1) / 2])
                        .max()
                        .orElseThrow();
        double furthest = Arrays.stream(values)
                .filter(value -> side * (value - median) <= limit)
                .map(value -> side * value)
                .max()
                .orElseThrow();
        return side * furthest;
    }

    /** Those of the extreme rows in which trees from the other folds expect an extreme. */
    private int[] explained(IntPredicate extreme) {
        int stride = values.length / MAX_ORDINARY_ROWS + 1;
        int[] rows = IntStream.range(0, values.length)
                .filter(row -> row % stride == 0 || extreme.test(row))
                .boxed()
                .sorted(Comparator.comparingInt(splits::foldOf))
                .mapToInt(Integer::intValue)
                .toArray();
        TargetMatrix marks = new TargetMatrix(new float[rows.length], new float[rows.length]);
        for (int i = 0; i < rows.length; i++) {
            marks.targets()[i] = extreme.test(rows[i]) ? 1 : 0;
            marks.weights()[i] = extreme.test(rows[i]) ? 1 : stride;
        }
        double[] chances = outOfFoldChances(rows, marks);
        int[] expected = IntStream.range(0, rows.length)
                .filter(i -> chances[i] > MIN_CHANCE)
                .toArray();
        int[] hits = Arrays.stream(expected).map(i -> rows[i]).filter(extreme).toArray();
        double guesses =
                Arrays.stream(expected).mapToDouble(i -> marks.weights()[i]).sum();
        return hits.length > 1 && hits.length >= MIN_CHANCE * guesses ? hits : new int[0];
    }

    /** The rows are in the order of their folds. */
    private double[] outOfFoldChances(int[] rows, TargetMatrix marks) {
        BinnedFeatures features = BinnedFeatures.of(new SelectedRows(features(), rows), feature -> BINS);
        double[] chances = new double[rows.length];
        for (int start = 0, end = 0; features.count() > 0 && start < rows.length; start = end) {
            while (end < rows.length && splits.foldOf(rows[end]) == splits.foldOf(rows[start])) {
                end++;
            }
            GradientBooster booster = new GradientBooster(
                    features,
                    marks,
                    new Objective(Output.LINEAR, 0),
                    new double[rows.length],
                    new RowRange(end, rows.length - (end - start)),
                    new GradientBooster.Options(DEPTH, RATE, start));
            for (int tree = 0; tree < TREES && end - start < rows.length; tree++) {
                booster.grow();
            }
            System.arraycopy(booster.sums(new RowRange(start, end - start)), 0, chances, start, end - start);
        }
        return chances;
    }

    /** Auto's features, with target means in which no extreme counts for more than the least of them. */
    private Rows features() {
        int targets = splits.all().targets();
        TargetBounds ordinary = TargetBounds.none(targets);
        ordinary.low()[target] = median - reach;
        ordinary.high()[target] = median + reach;
        Splits clipped = splits.local().prepared(new TargetTransform(ordinary, -1, 1, 1, Trends.NONE));
        TargetCoding coding =
                new TargetCoding(Collections.nCopies(targets, new Scale(median, reach)), List.of(), Output.LINEAR);
        return Encoding.fit(clipped, coding, true).features(clipped);
    }
}
