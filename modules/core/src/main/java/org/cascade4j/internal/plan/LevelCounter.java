package org.cascade4j.internal.plan;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.cascade4j.internal.data.Chunk;
import org.cascade4j.internal.data.Statistic;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.util.Vectors;

/** Gathers the {@link LevelSums} of some categories, and of some pairs of them. */
final class LevelCounter implements Statistic<LevelCounter> {
    private static final long serialVersionUID = 1;
    private static final int MAX_OUTPUTS = 8;

    /** One column or a pair, with the keys that are counted, as a {@link LevelTable} has them. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Grouping(int[] columns, long[] keys) implements Serializable {

        /** Every level of one column. */
        static Grouping of(int column, int levels) {
            return new Grouping(new int[] {column}, LongStream.range(0, levels).toArray());
        }

        /** The position of each row's key, which is negative if it is not among them. The inputs are [column, row]. */
        int[] positions(double[][] inputs) {
            int[] positions = new int[inputs[columns[0]].length];
            for (int row = 0; row < positions.length; row++) {
                long key = key(columns, inputs, row);
                positions[row] = key >= 0 && key < keys.length && keys[(int) key] == key
                        ? (int) key
                        : Arrays.binarySearch(keys, key);
            }
            return positions;
        }

        static long key(int[] columns, double[][] inputs, int row) {
            long key = 0;
            for (int column : columns) {
                key = key >= 0 && inputs[column][row] >= 0
                        ? key * LevelTable.PAIR_FACTOR + (long) inputs[column][row]
                        : -1;
            }
            return key;
        }
    }

    /** Needed only where the rows are. */
    private final transient Splits splits;

    private final TargetCoding coding;
    private final List<Grouping> groupings;
    private final double meanWeight;
    private final List<LevelSums> sums;

    /** A row of the mean weight counts as one. */
    LevelCounter(Splits splits, TargetCoding coding, List<Grouping> groupings, double meanWeight) {
        this.splits = splits;
        this.coding = coding;
        this.groupings = groupings;
        this.meanWeight = meanWeight;
        sums = groupings.stream()
                .map(each -> new LevelSums(each.columns(), each.keys(), splits.foldCount(), outputs(coding)))
                .toList();
    }

    @Override
    public void add(int firstRow, Chunk chunk) {
        double[][] targets = encodedTargets(chunk, coding, MAX_OUTPUTS);
        int[] folds = IntStream.range(firstRow, firstRow + chunk.size())
                .map(splits::foldOf)
                .toArray();
        Vectors.scale(chunk.weights(), 1 / meanWeight);
        for (int i = 0; i < sums.size(); i++) {
            sums.get(i).add(groupings.get(i).positions(chunk.inputColumns()), folds, targets, chunk.weights());
        }
    }

    /** How many outputs get means. */
    static int outputs(TargetCoding coding) {
        return Math.min(coding.outputs(), MAX_OUTPUTS);
    }

    /** What the first outputs should be, [output, row]. */
    static double[][] encodedTargets(Chunk chunk, TargetCoding coding, int maxOutputs) {
        double[][] columns = new double[Math.min(coding.outputs(), maxOutputs)][chunk.size()];
        double[] targets = new double[chunk.targets()];
        double[] outputs = new double[coding.outputs()];
        for (int row = 0; row < chunk.size(); row++) {
            chunk.readTargets(row, targets, targets);
            coding.encode(targets, outputs);
            Chunk.setRow(columns, row, outputs);
        }
        return columns;
    }

    @Override
    public LevelCounter merge(LevelCounter later) {
        for (int i = 0; i < sums.size(); i++) {
            sums.get(i).addAll(later.sums.get(i));
        }
        return this;
    }

    @Override
    public int size() {
        return sums.stream()
                .mapToInt(each -> each.keys().length * each.counts().length * (1 + each.sums().length))
                .max()
                .orElse(0);
    }

    List<LevelSums> sums() {
        return sums;
    }
}
