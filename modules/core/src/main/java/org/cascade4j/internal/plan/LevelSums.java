package org.cascade4j.internal.plan;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.cascade4j.internal.util.Moments;

/**
 * All that a table of target means is made from, as sums that merge. The last of the folds is the total, and the last of the keys
 * stands for the levels that are not listed.
 */
final class LevelSums implements Serializable {
    private static final long serialVersionUID = 1;

    private final int[] columns;
    private final long[] keys;

    /** The rows' weights, [fold, key], and their weighted targets, [output, fold, key]. */
    private final double[][] counts;

    private final double[][][] sums;
    private final List<Moments> overall;
    private long rows;

    /** Of no rows yet. The columns are one or a pair, and the keys are as a {@link LevelTable} has them. */
    LevelSums(int[] columns, long[] keys, int foldCount, int outputs) {
        this.columns = columns;
        this.keys = keys;
        counts = new double[foldCount + 2][keys.length + 1];
        sums = new double[outputs][foldCount + 2][keys.length + 1];
        overall = Stream.generate(Moments::new).limit(outputs).toList();
    }

    /** Adds rows by their keys' positions, which are negative for rows that have none. The targets are [output, row]. */
    void add(int[] positions, int[] folds, double[][] targets, double[] weights) {
        int total = counts.length - 1;
        for (int row = 0; row < positions.length; row++) {
            if (positions[row] >= 0) {
                counts[folds[row]][positions[row]] += weights[row];
                counts[total][positions[row]] += weights[row];
                for (int output = 0; output < sums.length; output++) {
                    sums[output][folds[row]][positions[row]] += weights[row] * targets[output][row];
                    sums[output][total][positions[row]] += weights[row] * targets[output][row];
                }
            }
        }
        for (int output = 0; output < sums.length; output++) {
            overall.get(output).addAll(targets[output], weights);
        }
        rows += positions.length;
    }

    /** Both must have the same keys. */
    void addAll(LevelSums other) {
        add(counts, other.counts);
        for (int output = 0; output < sums.length; output++) {
            add(sums[output], other.sums[output]);
            overall.get(output).addAll(other.overall.get(output));
        }
        rows += other.rows;
    }

    private static void add(double[][] totals, double[][] more) {
        for (int fold = 0; fold < totals.length; fold++) {
            for (int key = 0; key < totals[fold].length; key++) {
                totals[fold][key] += more[fold][key];
            }
        }
    }

    int[] columns() {
        return columns;
    }

    long[] keys() {
        return keys;
    }

    double[][] counts() {
        return counts;
    }

    double[][][] sums() {
        return sums;
    }

    /** Each output's targets. */
    List<Moments> overall() {
        return overall;
    }

    long rows() {
        return rows;
    }
}
