package org.cascade4j.internal.plan;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.concurrent.ParallelArrays;
import org.cascade4j.internal.util.Vectors;

/** Rows to train on and rows held out. The factories make each part resemble the whole. */
public final class Holdout {
    /** Fewer rows than this say too little about a network to be worth losing from training. */
    public static final int MIN_ROWS = 5;

    private static final int NEIGHBOURS = 20;

    /** A large table is stratified in blocks of at least this many rows, side by side. */
    private static final int BLOCK_ROWS = 1 << 16;

    private final int rows;
    private final IntPredicate kept;
    private final IntPredicate held;

    private Holdout(int rows, IntPredicate kept, IntPredicate held) {
        this.rows = rows;
        this.kept = kept;
        this.held = held;
    }

    static Holdout where(int rows, IntPredicate held) {
        return new Holdout(rows, held.negate(), held);
    }

    static Holdout where(int rows, IntPredicate kept, IntPredicate held) {
        return new Holdout(rows, kept, held);
    }

    /** Holds out about this share of the rows, but never a class's last row, and none if that is too few. */
    public static Holdout of(double[] target, boolean classes, double fraction, long seed) {
        return stratified(target, classes, fraction, seed).orNone();
    }

    /** Goes class by class, or along the sorted target. */
    static Holdout stratified(double[] target, boolean classes, double fraction, long seed) {
        boolean[] held = new boolean[target.length];
        Map<Double, Integer> firstRows = classes && fraction > 0 ? firstRows(target) : Map.of();
        Parallel.forRanges(fraction > 0 ? target.length : 0, BLOCK_ROWS, (from, to) -> {
            SplittableRandom random = new SplittableRandom(~seed + ((long) from << Integer.SIZE));
            double[] own = Arrays.copyOfRange(target, from, to);
            int[] order = sorted(own, random);
            if (!classes) {
                shuffleRuns(order, NEIGHBOURS, random);
            }
            double credit = random.nextDouble();
            for (int i = 0; i < order.length; i++) {
                boolean firstOfClass = classes
                        && (i == 0 || own[order[i]] != own[order[i - 1]])
                        && firstRows.getOrDefault(own[order[i]], from) >= from;
                credit += fraction;
                if (credit >= 1 && !firstOfClass) {
                    held[from + order[i]] = true;
                    credit -= 1;
                }
            }
        });
        return where(held.length, row -> held[row]);
    }

    private static Map<Double, Integer> firstRows(double[] classes) {
        return Parallel.<Map<Double, Integer>>reduce(
                classes.length,
                (from, to) -> {
                    Map<Double, Integer> firsts = new HashMap<>();
                    BitSet seen = new BitSet();
                    for (int row = from; row < to; row++) {
                        if (!seen.get((int) classes[row])) {
                            seen.set((int) classes[row]);
                            firsts.put(classes[row], row);
                        }
                    }
                    return firsts;
                },
                (earlier, later) -> {
                    later.forEach(earlier::putIfAbsent);
                    return earlier;
                });
    }

    /** This split, or none if it holds out too few rows or all. */
    Holdout orNone() {
        int count = held().length;
        return count < MIN_ROWS || count == rows ? where(rows, row -> false) : this;
    }

    /** The folds of a cross-validation; each row is held out by one of them. */
    public static List<Holdout> folds(double[] target, int count, long seed) {
        int[] folds = foldOfEachRow(target, count, seed);
        return IntStream.range(0, count)
                .mapToObj(fold -> where(folds.length, row -> folds[row] == fold))
                .toList();
    }

    static int[] foldOfEachRow(double[] target, int count, long seed) {
        int[] folds = new int[target.length];
        Parallel.forRanges(target.length, BLOCK_ROWS, (from, to) -> {
            SplittableRandom random = new SplittableRandom(~seed + ((long) from << Integer.SIZE)).split();
            int[] order = sorted(Arrays.copyOfRange(target, from, to), random);
            shuffleRuns(order, count, random);
            for (int i = 0; i < order.length; i++) {
                folds[from + order[i]] = (from + i) % count;
            }
        });
        return folds;
    }

    /** The rows by rising target, ties in random order. */
    private static int[] sorted(double[] target, RandomGenerator random) {
        int[] shuffled = Vectors.permutation(target.length, random);
        double[] ranked = target.clone();
        Arrays.sort(ranked);
        int[] starts = new int[target.length + 1];
        int[] ranks = new int[target.length];
        for (int row = 0; row < ranks.length; row++) {
            ranks[row] = Arrays.binarySearch(ranked, target[row]);
            starts[ranks[row] + 1]++;
        }
        for (int rank = 1; rank < starts.length; rank++) {
            starts[rank] += starts[rank - 1];
        }
        int[] order = new int[target.length];
        for (int row : shuffled) {
            order[starts[ranks[row]]++] = row;
        }
        return order;
    }

    /** Shuffles each run of this many rows, so that the split of a target without ties depends on the seed too. */
    private static void shuffleRuns(int[] order, int length, RandomGenerator random) {
        for (int start = 0; start < order.length; start += length) {
            int[] run = Arrays.copyOfRange(order, start, Math.min(start + length, order.length));
            int[] places = Vectors.permutation(run.length, random);
            for (int i = 0; i < run.length; i++) {
                order[start + i] = run[places[i]];
            }
        }
    }

    public int[] kept() {
        return ParallelArrays.filter(rows, kept);
    }

    public int[] held() {
        return ParallelArrays.filter(rows, held);
    }
}
