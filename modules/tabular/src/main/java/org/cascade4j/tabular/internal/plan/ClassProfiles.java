package org.cascade4j.tabular.internal.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.util.Moments;
import org.cascade4j.internal.util.Vectors;

/**
 * The mean inputs of each of some classes of rows, from a sample. They show whether the inputs tell the classes apart,
 * and whether they follow the classes' order. A number counts by its rank and a few thresholds on that, a category by its common
 * levels, and only where the classes differ by more than chance.
 */
final class ClassProfiles {
    private static final int MAX_ROWS = 20_000;
    private static final int MIN_ROWS = 1000;
    private static final int MAX_CELLS = 1_000_000;
    private static final int MAX_LEVELS = 32;
    private static final int MIN_ROWS_PER_LEVEL = 10;

    /** The standard errors by which a feature's class means must differ more than chance makes them. */
    private static final double MIN_EVIDENCE = 4;

    /** Past this many classes, only neighbours are compared. */
    private static final int MAX_CLASSES_TO_COMPARE_ALL = 30;

    private final int[] rows;
    private final int[] classes;
    private final int[] counts;

    /** Each feature's class means, and its variance within a class, in units of its overall deviation. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Feature(double[] means, double within) {}

    private final List<Feature> features = new ArrayList<>();

    ClassProfiles(int tableRows, int columns, IntUnaryOperator classOfRow, int classCount) {
        int wanted = Math.max(MIN_ROWS, Math.min(MAX_ROWS, MAX_CELLS / Math.max(1, columns)));
        rows = Arrays.stream(SelectedRows.draw(tableRows, (double) wanted / tableRows, 0))
                .filter(row -> classOfRow.applyAsInt(row) >= 0)
                .toArray();
        classes = Arrays.stream(rows).map(classOfRow).toArray();
        counts = new int[classCount];
        Arrays.stream(classes).forEach(own -> counts[own]++);
    }

    int[] sampledRows() {
        return rows;
    }

    void addNumber(IntToDoubleFunction valueOfRow) {
        double[] values = Arrays.stream(rows).mapToDouble(valueOfRow).toArray();
        double[] sorted =
                Arrays.stream(values).filter(Double::isFinite).sorted().toArray();
        double[] ranks = Arrays.stream(values)
                .map(value -> Double.isFinite(value)
                        ? (Vectors.countBelow(sorted, value) + Vectors.countBelow(sorted, Math.nextUp(value)))
                                / (2.0 * sorted.length)
                        : 0.5)
                .toArray();
        add(i -> ranks[i]);
        for (double cut : new double[] {0.1, 0.3, 0.7, 0.9}) {
            add(i -> ranks[i] > cut ? 1 : 0);
        }
    }

    void addCategory(IntFunction<String> labelOfRow) {
        List<String> labels = Arrays.stream(rows).mapToObj(labelOfRow).toList();
        labels.stream()
                .collect(Collectors.groupingBy(label -> label, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .filter(level -> level.getValue() >= MIN_ROWS_PER_LEVEL)
                .sorted(Comparator.comparingLong(level -> -level.getValue()))
                .limit(MAX_LEVELS)
                .forEach(level -> add(i -> labels.get(i).equals(level.getKey()) ? 1 : 0));
    }

    /** Keeps the feature if a one-way analysis of variance finds that the classes differ in it. */
    private void add(IntToDoubleFunction feature) {
        Moments overall = new Moments();
        double[] means = new double[counts.length];
        for (int i = 0; i < rows.length; i++) {
            double value = feature.applyAsDouble(i);
            overall.add(value, 1);
            means[classes[i]] += value / counts[classes[i]];
        }
        if (!overall.varies()) {
            return;
        }
        Arrays.setAll(means, own -> (means[own] - overall.mean()) / overall.deviation());
        double between = IntStream.range(0, counts.length)
                .mapToDouble(own -> counts[own] * means[own] * means[own])
                .sum();
        long freedom = Arrays.stream(counts).filter(count -> count > 0).count() - 1;
        if (between > freedom + MIN_EVIDENCE * (Math.sqrt(2.0 * freedom) + 2)) {
            features.add(new Feature(means, Math.max(1e-6, 1 - between / rows.length)));
        }
    }

    /** Whether the inputs say anything of the class. */
    boolean differ() {
        return !features.isEmpty();
    }

    /** How far apart the two closest neighbouring classes are in their most telling feature, in its deviations within a class. */
    double separation() {
        return IntStream.range(1, counts.length)
                .mapToDouble(own -> features.stream()
                        .mapToDouble(feature ->
                                Math.abs(feature.means[own] - feature.means[own - 1]) / Math.sqrt(feature.within))
                        .max()
                        .orElse(0))
                .min()
                .orElse(0);
    }

    /**
     * The mean cosine between the step from one class's profile to a later one's, and the step from there to a third.
     * It is about -1/2 if the classes' order is arbitrary, and from 0 to 1 if the inputs follow it. Classes that differ
     * only by chance draw it toward 0.
     */
    double orderCosine() {
        int reach = counts.length > MAX_CLASSES_TO_COMPARE_ALL ? 1 : counts.length;
        Moments cosines = new Moments();
        for (int middle = 0; middle < counts.length; middle++) {
            for (int low = Math.max(0, middle - reach); low < middle; low++) {
                for (int high = middle + 1; high < Math.min(counts.length, middle + reach + 1); high++) {
                    int fewest = Math.min(counts[middle], Math.min(counts[low], counts[high]));
                    if (fewest > 1) {
                        cosines.add(cosine(low, middle, high), Math.sqrt(fewest));
                    }
                }
            }
        }
        return cosines.mean();
    }

    /** The middle class's sampling error is in both steps with opposite signs, so its variance is added back. */
    private double cosine(int low, int middle, int high) {
        double product = 0;
        double first = Double.MIN_NORMAL;
        double second = Double.MIN_NORMAL;
        for (Feature feature : features) {
            double up = feature.means[middle] - feature.means[low];
            double on = feature.means[high] - feature.means[middle];
            double noise = feature.within / counts[middle];
            product += up * on + noise;
            first += up * up + noise;
            second += on * on + noise;
        }
        return product / Math.sqrt(first) / Math.sqrt(second);
    }

    /** Whether the classes' frequencies rise to one clear peak and fall away from it, as those of counts and ratings do. */
    boolean haveOnePeak() {
        // Of five classes or more, the first may be a peak of its own: the zeros of a count, or a rating's one star.
        int first = counts.length >= 5 ? 1 : 0;
        int peak = IntStream.range(first, counts.length)
                .reduce(first, (best, own) -> counts[own] > counts[best] ? own : best);
        int fewest = Math.min(counts[first], counts[counts.length - 1]);
        return exceeds(Math.max(counts[0], counts[peak]), 2 * fewest)
                && IntStream.range(first + 1, counts.length)
                        .noneMatch(own -> own <= peak
                                ? exceeds(counts[own - 1], counts[own])
                                : exceeds(counts[own], counts[own - 1]));
    }

    private static boolean exceeds(int count, int other) {
        return count - other > 2.5 * Math.sqrt(count + other);
    }
}
