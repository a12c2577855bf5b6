package org.cascade4j.internal.train.forecast;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.cascade4j.internal.model.forecast.TargetScale;
import org.cascade4j.internal.util.Vectors;

/**
 * One series' values at each step up to its last, with NaN in the gaps but at neither end.
 *
 * @param effects what the regressors added at each step, on the scale of the smoothing
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record History(int last, double[] values, double[] effects) {
    /** A value is a mistake if it is this many times as far from the median as the bulk of the values are wide. */
    private static final double MISTAKE_WIDTHS = 10;

    int first() {
        return last - values.length + 1;
    }

    /** The part between two steps, both included; empty if that has no value. */
    Optional<History> between(int fromStep, int toStep) {
        int from = Math.max(0, fromStep - first());
        int to = Math.min(values.length - 1, toStep - first());
        while (from <= to && Double.isNaN(values[from])) {
            from++;
        }
        while (from <= to && Double.isNaN(values[to])) {
            to--;
        }
        return from > to
                ? Optional.empty()
                : Optional.of(new History(
                        first() + to,
                        Arrays.copyOfRange(values, from, to + 1),
                        Arrays.copyOfRange(effects, from, to + 1)));
    }

    /** This history with a later table's values in place of its own, where that has any. */
    History overlaidWith(History newer) {
        int first = Math.min(first(), newer.first());
        int length = Math.max(last, newer.last) - first + 1;
        History both = new History(first + length - 1, Vectors.filled(length, Double.NaN), new double[length]);
        for (History part : List.of(this, newer)) {
            for (int i = 0; i < part.values.length; i++) {
                if (!Double.isNaN(part.values[i])) {
                    both.values[part.first() - first + i] = part.values[i];
                    both.effects[part.first() - first + i] = part.effects[i];
                }
            }
        }
        return both;
    }

    /** Without the one or two values that stand alone, far from all the others. Peaks that recur are the series' own. */
    History withoutMistakes() {
        double[] sorted =
                Arrays.stream(values).filter(Double::isFinite).sorted().toArray();
        int tail = Math.min(2, sorted.length / 4);
        double reach = MISTAKE_WIDTHS * (sorted[sorted.length - 1 - tail] - sorted[tail]);
        double median = sorted[sorted.length / 2];
        double[] kept = Arrays.stream(values)
                .map(value -> reach > 0 && Math.abs(value - median) > reach ? Double.NaN : value)
                .toArray();
        return new History(last, kept, effects).between(first(), last).orElseThrow();
    }

    /** The values on a scale, without the effects. */
    double[] adjusted(TargetScale scale) {
        double[] adjusted = new double[values.length];
        Arrays.setAll(adjusted, i -> scale.apply(values[i]) - effects[i]);
        return adjusted;
    }
}
