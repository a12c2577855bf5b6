package org.cascade4j.tabular.comparison;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.apache.commons.statistics.inference.TTest;
import org.cascade4j.InvalidInputException;

/**
 * The runs of one choice of settings. In a comparison, the runs at the same position share their split.
 *
 * @param name the variant's name
 * @param runs by seed, and then by fold
 */
public record VariantResult(String name, List<RunResult> runs) {
    /** Copies the runs. */
    public VariantResult {
        runs = List.copyOf(runs);
    }

    /** Returns the measures that some run has. */
    public List<RunMeasure> measures() {
        return Arrays.stream(RunMeasure.values())
                .filter(measure -> values(measure).length > 0)
                .toList();
    }

    /** Returns a measure's value in each run that has it. */
    public double[] values(RunMeasure measure) {
        return runs.stream()
                .map(run -> run.measures().get(measure))
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .toArray();
    }

    /**
     * Returns a measure's mean and spread over the runs.
     *
     * @throws InvalidInputException if no run has the measure
     */
    public Spread spread(RunMeasure measure) {
        double[] values = values(measure);
        if (values.length == 0) {
            throw new InvalidInputException("no run has the measure " + measure.title());
        }
        return Spread.of(values);
    }

    /**
     * Returns the two-sided p-value of the paired t-test between this variant's runs and another's of the same
     * comparison, or nothing if fewer than two pairs have the measure. Runs share training rows, so it says whether
     * the variants differ on this table rather than on new ones.
     */
    public OptionalDouble pairedPValue(RunMeasure measure, VariantResult other) {
        double[] differences = IntStream.range(0, Math.min(runs.size(), other.runs.size()))
                .mapToDouble(run -> value(run, measure) - other.value(run, measure))
                .filter(Double::isFinite)
                .toArray();
        if (differences.length < 2) {
            return OptionalDouble.empty();
        } else if (Arrays.stream(differences).allMatch(difference -> difference == differences[0])) {
            // The statistic would divide by a deviation of 0.
            return OptionalDouble.of(differences[0] == 0 ? 1 : 0);
        }
        return OptionalDouble.of(TTest.withDefaults().test(differences).getPValue());
    }

    private double value(int run, RunMeasure measure) {
        return runs.get(run).measures().getOrDefault(measure, Double.NaN);
    }
}
