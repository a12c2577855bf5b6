package org.cascade4j.internal.train;

import java.util.List;
import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.plan.AutoDefaults;
import org.cascade4j.internal.plan.FittedPreprocessor;
import org.cascade4j.internal.plan.Plan;
import org.cascade4j.internal.plan.SplitPlan;
import org.cascade4j.internal.plan.Splits;
import org.cascade4j.internal.plan.TargetPreparation;
import org.cascade4j.internal.plan.TrainingRows;
import org.cascade4j.internal.plan.TreePlan;
import org.cascade4j.internal.plan.Trends;
import org.cascade4j.internal.train.fit.Rehearsal;
import org.cascade4j.internal.train.fit.SettingsResolver;
import org.cascade4j.internal.train.fit.TrainingProblem;
import org.cascade4j.internal.train.fit.WarmStart;
import org.cascade4j.internal.train.growth.Checkpoint;
import org.cascade4j.internal.train.growth.LossMeasure;
import org.cascade4j.internal.train.growth.Monitor;
import org.cascade4j.internal.train.growth.WorkCounter;
import org.jspecify.annotations.Nullable;

/**
 * Makes a run's {@link Plan}, or takes that of its checkpoint, and sets up the problem by it.
 *
 * @param holdsOutLearnedRows whether the initial model may have learned some of the rows that are held out
 * @param started when the time limit began, as a {@link System#nanoTime}
 */
record Planner(
        TrainingRows rows,
        Settings requested,
        Monitor monitor,
        @Nullable Checkpoint paused,
        @Nullable TrainedModel initial,
        boolean holdsOutLearnedRows,
        long started) {

    TrainingProblem problem() {
        monitor.phase("plan");
        monitor.working("preparing the rows", 0);
        String hash = rows.sha256();
        Plan stored = paused == null ? null : paused.plan();
        if (paused != null) {
            Settings given = SettingsResolver.shapingWeights(requested);
            paused.verify(initial == null ? given : WarmStart.settings(given, initial), hash);
        }
        if (stored != null) {
            Splits real = rows.split(stored.split());
            Splits given = rehearsed(real);
            return problem(stored, real, given, given.prepared(stored.targets()));
        }
        Settings wanted = paused == null ? requested : paused.shaping(requested);
        return planned(wanted, hash);
    }

    private TrainingProblem planned(Settings wanted, String hash) {
        Settings settings = SettingsResolver.shapingWeights(wanted);
        settings = initial == null ? settings : WarmStart.settings(settings, initial);
        settings = SettingsResolver.withOutput(settings, rows.classes());
        SplitPlan split = rows.planSplit(settings);
        Splits real = rows.split(split);
        Splits given = rehearsed(real);
        TargetPreparation targets = new TargetPreparation(given, settings, initial, monitor::warn);
        Splits splits = given.prepared(targets.transform());
        settings = SettingsResolver.withPaperDefaults(
                settings, splits, targets.meanWeight(splits.train().size()));
        monitor.working("preparing the rows", 0.5);
        FittedPreprocessor fitted = initial == null
                ? FittedPreprocessor.fit(splits, targets, settings)
                : FittedPreprocessor.extend(Trends.removedFrom(initial).withoutUnseenLevels(), splits, settings);
        Preprocessor preprocessor = fitted.preprocessor();
        targets.requireFit(preprocessor.targets());
        settings = settings.with(Setting.BINS, fitted.bins());
        if (settings.get(Setting.ALGORITHM) == Algorithm.AUTO) {
            settings = AutoDefaults.fill(settings, splits, preprocessor, requested.get(Setting.GPUS));
        }
        Plan plan = new Plan(
                hash,
                null,
                settings,
                split,
                targets.transform(),
                targets.meanExposureWeight(),
                fitted.encoding(),
                preprocessor,
                fitted.empty(),
                TreePlan.of(splits, settings));
        return problem(plan, real, given, splits);
    }

    private Splits rehearsed(Splits real) {
        return initial == null ? real : Rehearsal.addTo(real, initial.cascade(), initial.typicalRows());
    }

    private TrainingProblem problem(Plan plan, Splits real, Splits given, Splits prepared) {
        LossMeasure measure =
                new LossMeasure(plan.objective(), plan.preprocessor().targets(), plan.meanExposureWeight());
        return new TrainingProblem(
                requested,
                plan,
                given,
                given.train().size() - real.train().size(),
                prepared,
                plan.encoding().features(prepared),
                new WorkCounter(requested, started, monitor, measure),
                monitor,
                paused,
                initial == null ? null : start(initial, plan));
    }

    /** Saved trees overfit the rows that they learned. Validating on those would reward more of that, so the trees are then dropped. */
    private Cascade start(TrainedModel saved, Plan plan) {
        Cascade start = WarmStart.widened(Trends.removedFrom(saved).withoutUnseenLevels(), plan);
        return holdsOutLearnedRows ? new Cascade(start.preprocessor(), start.network(), List.of()) : start;
    }
}
