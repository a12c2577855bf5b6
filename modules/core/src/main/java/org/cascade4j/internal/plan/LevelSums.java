package org.cascade4j.internal.plan;

import java.io.Serializable;
import java.util.List;
import org.cascade4j.internal.util.Moments;

/**
 * All that a table of target means is made from, as sums that shards can add. The last of the folds is the total, and
 * the last of the keys stands for the levels that are not listed.
 *
 * @param columns one, or a pair
 * @param keys as a {@link LevelTable} has them
 * @param counts the rows' weights: [fold, key]
 * @param sums of the weighted targets: [output, fold, key]
 * @param overall each output's targets
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record LevelSums(int[] columns, long[] keys, double[][] counts, double[][][] sums, List<Moments> overall, long rows)
        implements Serializable {
    /** Both must have the same keys. This one is used up. */
    LevelSums plus(LevelSums other) {
        add(counts, other.counts);
        for (int output = 0; output < sums.length; output++) {
            add(sums[output], other.sums[output]);
            overall.get(output).addAll(other.overall.get(output));
        }
        return new LevelSums(columns, keys, counts, sums, overall, rows + other.rows);
    }

    private static void add(double[][] totals, double[][] more) {
        for (int fold = 0; fold < totals.length; fold++) {
            for (int key = 0; key < totals[fold].length; key++) {
                totals[fold][key] += more[fold][key];
            }
        }
    }
}
