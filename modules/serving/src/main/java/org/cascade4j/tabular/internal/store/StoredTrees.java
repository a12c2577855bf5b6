package org.cascade4j.tabular.internal.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.cascade4j.internal.model.ObliviousTree;

/**
 * {@link ObliviousTree}s as files hold it, each array holding one tree after another. Trees repeat their tests, so each
 * is stored once.
 *
 * @param features and {@code thresholds}: the distinct tests
 * @param depths each tree's number of tests
 * @param tests positions among the distinct tests
 */
record StoredTrees(
        PackedNumbers features,
        PackedNumbers thresholds,
        int outputs,
        PackedNumbers depths,
        PackedNumbers tests,
        PackedNumbers weights) {
    private static final int MAX_DEPTH = 24;

    private record Split(int feature, double threshold) {}

    static StoredTrees of(List<ObliviousTree> trees) {
        Map<Split, Integer> positions = new LinkedHashMap<>();
        DoubleStream.Builder tests = DoubleStream.builder();
        DoubleStream.Builder weights = DoubleStream.builder();
        for (ObliviousTree tree : trees) {
            for (int test = 0; test < tree.features().length; test++) {
                Split split = new Split(tree.features()[test], tree.thresholds()[test]);
                tests.add(positions.computeIfAbsent(split, unseen -> positions.size()));
            }
            for (float weight : tree.weights()) {
                weights.add(weight);
            }
        }
        List<Split> splits = List.copyOf(positions.keySet());
        return new StoredTrees(
                PackedNumbers.of(splits, Split::feature),
                PackedNumbers.of(splits, Split::threshold),
                trees.isEmpty() ? 0 : trees.get(0).outputs(),
                PackedNumbers.of(trees, tree -> tree.features().length),
                PackedNumbers.of(tests.build().toArray()),
                PackedNumbers.of(weights.build().toArray()));
    }

    List<ObliviousTree> toTrees() {
        double[] feature = features.finite();
        double[] threshold = thresholds.doubles(feature.length);
        double[] positions = tests.finite();
        float[] leaves = weights.floats();
        List<ObliviousTree> trees = new ArrayList<>();
        int test = 0;
        int leaf = 0;
        for (double depth : depths.finite()) {
            long width = (long) outputs << (int) depth;
            if (depth > MAX_DEPTH || test + depth > positions.length || leaf + width > leaves.length) {
                throw new IllegalArgumentException("the boosted trees are cut short");
            }
            int[] own = Arrays.stream(positions, test, test + (int) depth)
                    .mapToInt(position -> (int) position)
                    .toArray();
            trees.add(new ObliviousTree(
                    Arrays.stream(own).map(position -> (int) feature[position]).toArray(),
                    Arrays.stream(own)
                            .mapToDouble(position -> threshold[position])
                            .toArray(),
                    Arrays.copyOfRange(leaves, leaf, leaf + (int) width)));
            test += own.length;
            leaf += (int) width;
        }
        return trees;
    }
}
