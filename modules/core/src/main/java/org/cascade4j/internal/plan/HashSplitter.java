package org.cascade4j.internal.plan;

import java.io.Serializable;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.util.Hashes;

/**
 * Splits rows that no one process sees together, by a rule that needs only the row itself. The rows with the highest
 * keys are held out. A key is the row's time, or else a hash of its group, of its inputs where the table has
 * {@linkplain RowCopies copies}, or of its position. Unlike {@link Splitter}, it does not stratify.
 *
 * @param cut the least key that is held out
 */
public record HashSplitter(long seed, boolean byInputs, double cut) implements SplitPlan, Serializable {
    /** The rule that holds out about this share of the table that the sample was drawn from. */
    public static HashSplitter fit(Dataset sample, double fraction, long seed) {
        if (sample.groups() != null && sample.times() != null) {
            throw new InvalidInputException("a table in shards can be split by group or by time, but not by both");
        }
        HashSplitter none = new HashSplitter(
                seed, sample.groups() == null && RowCopies.leaders(sample.rows()) != null, Double.POSITIVE_INFINITY);
        return fraction == 0
                ? none
                : new HashSplitter(seed, none.byInputs, Splitter.timeAt(none.keys(-1, sample), 1 - fraction));
    }

    public Holdout holdout(int shard, Dataset rows) {
        double[] keys = keys(shard, rows);
        return Holdout.where(keys.length, row -> keys[row] >= cut);
    }

    public int[] foldOfEachRow(int shard, Dataset rows, int count) {
        return Arrays.stream(hashes(shard, rows))
                .mapToInt(hash -> Math.floorMod(hash, count))
                .toArray();
    }

    private double[] keys(int shard, Dataset rows) {
        IntToDoubleFunction times = rows.times();
        return times == null
                ? Arrays.stream(hashes(shard, rows)).asDoubleStream().toArray()
                : IntStream.range(0, rows.size())
                        .mapToDouble(times)
                        .map(time -> Double.isNaN(time) ? Double.NEGATIVE_INFINITY : time)
                        .toArray();
    }

    private long[] hashes(int shard, Dataset data) {
        IntToDoubleFunction groups = data.groups();
        double[] inputs = new double[data.rows().inputs()];
        double[] targets = new double[data.rows().targets()];
        long[] hashes = new long[data.size()];
        for (int row = 0; row < hashes.length; row++) {
            long identity = (long) shard << Integer.SIZE | row;
            if (groups != null && !Double.isNaN(groups.applyAsDouble(row))) {
                identity = Double.doubleToLongBits(groups.applyAsDouble(row));
            } else if (byInputs) {
                data.rows().read(row, inputs, targets);
                identity = Hashes.of(inputs);
            }
            hashes[row] = new SplittableRandom(new SplittableRandom(identity).nextLong() + seed).nextLong();
        }
        return hashes;
    }
}
