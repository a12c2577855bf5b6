package org.cascade4j.tabular.internal.store;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.cascade4j.LossStep;
import org.jspecify.annotations.Nullable;

/** A learning curve as files hold it. Each array has an entry for each point, and NaN stands for none. */
record StoredCurve(
        String measure,
        PackedNumbers steps,
        PackedNumbers hiddenUnits,
        PackedNumbers trainLosses,
        PackedNumbers validationLosses,
        PackedNumbers unitScores) {
    static StoredCurve of(List<LossStep> points) {
        return new StoredCurve(
                points.isEmpty() ? "" : points.get(0).measure(),
                PackedNumbers.of(points, point -> (double) point.step()),
                PackedNumbers.of(points, LossStep::hiddenUnits),
                PackedNumbers.of(points, LossStep::trainLoss),
                PackedNumbers.of(points, point -> Objects.requireNonNullElse(point.validationLoss(), Double.NaN)),
                PackedNumbers.of(points, point -> Objects.requireNonNullElse(point.unitScore(), Double.NaN)));
    }

    List<LossStep> toPoints() {
        double[] step = steps.finite();
        double[] units = hiddenUnits.doubles(step.length);
        double[] train = trainLosses.doubles(step.length);
        double[] validation = validationLosses.doubles(step.length);
        double[] score = unitScores.doubles(step.length);
        return IntStream.range(0, step.length)
                .mapToObj(i -> new LossStep(
                        (long) step[i], (int) units[i], measure, train[i], orNull(validation[i]), orNull(score[i])))
                .toList();
    }

    private static @Nullable Double orNull(double value) {
        return Double.isNaN(value) ? null : value;
    }
}
