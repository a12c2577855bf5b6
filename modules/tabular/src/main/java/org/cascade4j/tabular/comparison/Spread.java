package org.cascade4j.tabular.comparison;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.descriptive.Median;
import org.apache.commons.statistics.descriptive.StandardDeviation;

/**
 * One measure over several runs.
 *
 * @param mean the mean
 * @param sd the sample standard deviation; 0 for one run
 * @param median the median
 * @param min the least value
 * @param max the greatest value
 */
public record Spread(double mean, double sd, double median, double min, double max) {
    /** Returns the spread of one value or more. */
    public static Spread of(double... values) {
        DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
        return new Spread(
                Mean.of(values).getAsDouble(),
                values.length < 2 ? 0 : StandardDeviation.of(values).getAsDouble(),
                Median.withDefaults().withCopy(true).evaluate(values),
                range.getMin(),
                range.getMax());
    }
}
