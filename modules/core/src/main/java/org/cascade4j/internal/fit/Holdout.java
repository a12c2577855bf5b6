package org.cascade4j.internal.fit;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.cascade4j.spi.network.Vectors;

/** Splits rows so that each part resembles the whole: class by class, or along the sorted target. */
public final class Holdout {
    /** Fewer rows than this say too little about a network to be worth losing from training. */
    public static final int MIN_ROWS = 5;

    private static final int NEIGHBOURS = 20;

    private final boolean[] held;

    private Holdout(boolean[] held) {
        this.held = held;
    }

    /** Holds out about this share of the rows, but never a class's last row, and none if that is too few. */
    public static Holdout of(double[] target, boolean classes, double fraction, long seed) {
        boolean[] held = new boolean[target.length];
        if (fraction > 0) {
            SplittableRandom random = new SplittableRandom(~seed);
            int[] order = sorted(target, random);
            if (!classes) {
                shuffleRuns(order, NEIGHBOURS, random);
            }
            double credit = random.nextDouble();
            for (int i = 0; i < order.length; i++) {
                boolean firstOfClass = classes && (i == 0 || target[order[i]] != target[order[i - 1]]);
                credit += fraction;
                if (credit >= 1 && !firstOfClass) {
                    held[order[i]] = true;
                    credit -= 1;
                }
            }
        }
        Holdout holdout = new Holdout(held);
        int count = holdout.held().length;
        return count < MIN_ROWS || count == held.length ? new Holdout(new boolean[held.length]) : holdout;
    }

    /** The folds of a cross-validation; each row is held out by one of them. */
    public static List<Holdout> folds(double[] target, int count, long seed) {
        SplittableRandom random = new SplittableRandom(~seed).split();
        int[] order = sorted(target, random);
        shuffleRuns(order, count, random);
        boolean[][] held = new boolean[count][target.length];
        for (int i = 0; i < order.length; i++) {
            held[i % count][order[i]] = true;
        }
        return Arrays.stream(held).map(Holdout::new).toList();
    }

    /** The rows by rising target, ties in random order. */
    private static int[] sorted(double[] target, RandomGenerator random) {
        int[] shuffled = Vectors.permutation(target.length, random);
        double[] ranked = target.clone();
        Arrays.sort(ranked);
        long[] keys = new long[target.length];
        for (int i = 0; i < keys.length; i++) {
            int rank = Arrays.binarySearch(ranked, target[shuffled[i]]);
            keys[i] = (long) rank << Integer.SIZE | i;
        }
        Arrays.sort(keys);
        return Arrays.stream(keys).mapToInt(key -> shuffled[(int) key]).toArray();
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
        return IntStream.range(0, held.length).filter(row -> !held[row]).toArray();
    }

    public int[] held() {
        return IntStream.range(0, held.length).filter(row -> held[row]).toArray();
    }
}
