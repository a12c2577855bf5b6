package org.cascade4j.internal.boosting;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.cascade4j.internal.data.Direction;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.BinnedRows;

/** The features of some rows in this process, in their bins. */
public record BinnedFeatures(Binning binning, List<int[][][]> blocks) {

    /** The function gives the most bins of each feature, which is 1 to leave it out. */
    public static BinnedFeatures of(Rows rows, IntUnaryOperator maxBins) {
        return of(rows, maxBins, feature -> Direction.FREE);
    }

    /** The same for trees that must follow each feature in its direction. */
    public static BinnedFeatures of(Rows rows, IntUnaryOperator maxBins, IntFunction<Direction> directions) {
        Binning binning = new Binning(rows, rows.size(), maxBins, directions);
        return new BinnedFeatures(binning, binning.bin(rows));
    }

    /** The number of features that can be tested. */
    public int count() {
        return binning.count();
    }

    /** The sums to start from are [rows, outputs]. */
    public BinnedRows with(TargetMatrix targets, double[] start, Objective objective) {
        return new BinnedRows(blocks, targets.targets(), targets.weights(), start, objective);
    }
}
