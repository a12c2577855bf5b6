package org.cascade4j.papers.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import org.cascade4j.tabular.comparison.Spread;
import org.jspecify.annotations.Nullable;

/**
 * One measure over an experiment's runs.
 *
 * @param sd the sample deviation; 0 for one run
 * @param published the paper's mean
 * @param publishedSpread its deviation, median, minimum and maximum, where it gives them
 * @param differs whether our mean is outside the paper's tolerance
 * @param pValue of the Mann-Whitney U test against the variant that the result names
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Summary(
        double mean,
        double sd,
        double median,
        double min,
        double max,
        @Nullable Double published,
        @Nullable PublishedSpread publishedSpread,
        @Nullable Boolean differs,
        @JsonProperty("p_value") @Nullable Double pValue) {

    /** The rest of a published figure. */
    public record PublishedSpread(double sd, double median, double min, double max) {}

    static Summary of(Spread ours) {
        return new Summary(ours.mean(), ours.sd(), ours.median(), ours.min(), ours.max(), null, null, null, null);
    }

    Summary beside(double paper, @Nullable PublishedSpread spread, double tolerance) {
        return new Summary(
                mean, sd, median, min, max, paper, spread, Math.abs(mean - paper) > tolerance + 1e-9, pValue);
    }

    Summary withPValue(double p) {
        return new Summary(mean, sd, median, min, max, published, publishedSpread, differs, p);
    }

    boolean significant() {
        return pValue != null && pValue < 0.05;
    }
}
