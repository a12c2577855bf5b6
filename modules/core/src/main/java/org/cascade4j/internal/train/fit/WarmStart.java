package org.cascade4j.internal.train.fit;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.cascade4j.Algorithm;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Loss;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Warning;
import org.cascade4j.internal.boosting.RowLoss;
import org.cascade4j.internal.boosting.TargetMatrix;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.plan.FeatureRows;
import org.cascade4j.internal.plan.Plan;
import org.cascade4j.internal.util.Moments;

/** The rules of going on from a saved model. */
public final class WarmStart {
    /** The gain that an update of very few rows must show. */
    private static final double MAX_STANDARD_ERRORS = 2;

    private static final int MORE_UNITS_FOR_AUTO = 64;

    private WarmStart() {}

    /** What the saved weights mean cannot change, and unless the user says otherwise there is room to grow. */
    public static Settings settings(Settings requested, TrainedModel initial) {
        Settings before = initial.summary().settings();
        Settings settings = requested;
        // Compact's teacher is auto, so either can go on from the other's model.
        if (!requested.isSet(Setting.ALGORITHM)
                || !requested.get(Setting.ALGORITHM).buildsOnAuto()
                || !before.get(Setting.ALGORITHM).buildsOnAuto()) {
            settings = inherit(settings, Setting.ALGORITHM, before);
        }
        for (Setting<?> setting : List.of(Setting.OUTPUT, Setting.LOSS, Setting.LOG_TARGET)) {
            settings = inherit(settings, setting, before);
        }
        if (settings.get(Setting.ALGORITHM) == Algorithm.COMPACT) {
            return settings.isSet(Setting.MAX_BYTES)
                    ? settings
                    : settings.with(
                            Setting.MAX_BYTES, before.find(Setting.MAX_BYTES).orElse(settings.get(Setting.MAX_BYTES)));
        }
        return requested.isSet(Setting.MAX_UNITS) ? settings : withRoomToGrow(settings, initial.cascade());
    }

    /** With more units allowed than the model has. */
    public static Settings withRoomToGrow(Settings settings, Cascade initial) {
        int more = settings.get(Setting.ALGORITHM) == Algorithm.AUTO
                ? MORE_UNITS_FOR_AUTO
                : settings.get(Setting.MAX_UNITS);
        return settings.with(Setting.MAX_UNITS, Math.min(initial.topology().hidden() + more, 10_000));
    }

    /** Whether the initial model could stand in for the run's own, which under a budget of bytes it must have kept to. */
    public static boolean mayKeep(TrainedModel initial, Settings settings) {
        Settings before = initial.summary().settings();
        return settings.get(Setting.ALGORITHM) != Algorithm.COMPACT
                || (before.get(Setting.ALGORITHM) == Algorithm.COMPACT
                        && before.get(Setting.MAX_BYTES) <= settings.get(Setting.MAX_BYTES)
                        && initial.cascade().topology().hidden() <= settings.get(Setting.MAX_UNITS));
    }

    private static <T> Settings inherit(Settings settings, Setting<T> setting, Settings before) {
        Optional<T> value = before.find(setting);
        boolean squared = value.isEmpty() && settings.find(setting).equals(Optional.of(Loss.SQUARED));
        if (settings.isSet(setting) && !settings.find(setting).equals(value) && !squared) {
            throw new InvalidInputException("the initial model was trained with " + setting + " "
                    + before.toMap().getOrDefault(setting.key(), "unset")
                    + ", and growing it further cannot change that");
        }
        return value.map(own -> settings.with(setting, own)).orElse(settings);
    }

    /** The same function on a preprocessor that has more dense inputs. */
    public static Cascade widened(Cascade initial, Plan wider) {
        return new Cascade(wider.preprocessor(), initial.network().resizedTo(wider.empty()), initial.trees());
    }

    /**
     * The initial model as it was, unless the grown one does better on the held-out rows by more than chance. The fewer the table's rows are
     * beside those that the model has learned, the likelier it is that growth did harm, so the more evidence it takes.
     */
    public static Optional<TrainingProblem.Solution> unlessOutgrown(
            Cascade saved, long savedRows, TrainingProblem problem, TrainingProblem.Solution grown) {
        if (grown.heldOutRows().length == 0) {
            return Optional.empty();
        }
        Cascade initial = new Cascade(
                saved.preprocessor().withColumns(problem.preprocessor().columns()), saved.network(), saved.trees());
        Rows rows = new FeatureRows(
                new SelectedRows(problem.splits().all(), grown.heldOutRows()),
                initial.preprocessor().encoders());
        TargetMatrix targets = TargetMatrix.of(rows, initial.targets());
        RowLoss loss = new RowLoss(problem.objective(), initial.targets().outputs());
        List<double[]> sums = Predictions.EXACT.sums(initial, rows);
        Moments gains = loss.gains(targets, sums::get, grown.heldOutSums()::get);
        double standardErrors = MAX_STANDARD_ERRORS
                * savedRows
                / (savedRows + problem.splits().totalLearnableRows() - problem.rehearsedRows());
        if (gains.mean() > standardErrors * gains.deviation() / Math.sqrt(targets.size())) {
            return Optional.empty();
        }
        problem.monitor()
                .warn(
                        new Warning(
                                "growing did not lower the loss on the held-out rows by more than chance, so the initial model is kept"));
        return Optional.of(new TrainingProblem.Solution(
                initial,
                grown.growth(),
                grown.engine(),
                grown.heldOutRows(),
                sums,
                Collections.nCopies(sums.size(), initial),
                false));
    }
}
