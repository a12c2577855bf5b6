package org.cascade4j.internal.train.forecast;

import java.util.Arrays;
import org.cascade4j.internal.concurrent.ParallelArrays;

/** Finds mistyped times: a row or two that lie far before or after all the others. */
public final class StrayTimes {
    private static final int MAX_ROWS = 2;
    /** They lie beyond a gap of more than this many times the longest between the others. */
    private static final double GAPS = 10;
    /** Fewer other times cannot show what gaps are usual. */
    private static final int MIN_OTHERS = 6;

    private StrayTimes() {}

    /** Each row's time, with NaN for the strays. */
    public static double[] asMissing(double[] times) {
        double[] sorted = Arrays.stream(times).filter(Double::isFinite).sorted().toArray();
        int last = sorted.length - 1 - MAX_ROWS;
        double longest = 0;
        int others = 1;
        for (int i = MAX_ROWS; i < last; i++) {
            longest = Math.max(longest, sorted[i + 1] - sorted[i]);
            others += sorted[i + 1] > sorted[i] ? 1 : 0;
        }
        if (others < MIN_OTHERS) {
            return times;
        }
        int first = MAX_ROWS;
        while (first > 0 && sorted[first] - sorted[first - 1] <= GAPS * longest) {
            first--;
        }
        while (last < sorted.length - 1 && sorted[last + 1] - sorted[last] <= GAPS * longest) {
            last++;
        }
        double from = sorted[first];
        double to = sorted[last];
        return ParallelArrays.doubles(
                times.length, row -> times[row] >= from && times[row] <= to ? times[row] : Double.NaN);
    }
}
