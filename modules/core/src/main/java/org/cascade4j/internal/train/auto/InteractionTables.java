package org.cascade4j.internal.train.auto;

import java.util.stream.Stream;
import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.train.fit.TrainingProblem;

/**
 * Small tables such as two spirals or parity, where no column says anything by itself. Bins and boosted trees only learn
 * their rows by heart. A smooth network can find the pattern, but needs far more steps, and nearly all the rows.
 */
public final class InteractionTables {
    private static final int MAX_ROWS = 1200;
    private static final int MAX_FEATURES = 12;

    /** Boosted trees that leave this share of a constant's held-out loss have found nothing. */
    private static final double NOTHING_FOUND = 0.98;

    private InteractionTables() {}

    /** Whether a table of classes looks like one. A user who has chosen how long or how to train is not overruled. */
    public static boolean isOne(TrainingProblem problem) {
        return problem.settings().get(Setting.ALGORITHM) == Algorithm.AUTO
                && problem.initial() == null
                && !problem.splits().train().classes().isEmpty()
                && problem.splits().sharded() == null
                && problem.splits().train().size() <= MAX_ROWS
                && problem.preprocessor().features() <= MAX_FEATURES
                && problem.settings().get(Setting.RULE_TREES) > 0
                && Stream.of(
                                Setting.BINS,
                                Setting.RULE_TREES,
                                Setting.STAGE_STEPS,
                                Setting.MAX_EPOCHS,
                                Setting.MAX_UNITS)
                        .noneMatch(problem.requested()::isSet)
                && new AutoTraining(problem, Long.MAX_VALUE).shareLeftByTrees() > NOTHING_FOUND;
    }

    /** The settings for one, wherever the user has set none. */
    public static Settings settings(Settings requested) {
        Settings settings = requested
                .with(Setting.BINS, 0)
                .with(Setting.RULE_TREES, 0)
                .with(Setting.STAGE_STEPS, 400)
                .with(Setting.MAX_UNITS, 128);
        settings = unlessSet(settings, Setting.MEMBERS, 10);
        settings = unlessSet(settings, Setting.LEARNING_RATE, 0.1);
        settings = unlessSet(settings, Setting.SPARSITY, 0.02);
        settings = unlessSet(settings, Setting.DROPOUT, 0.05);
        return unlessSet(settings, Setting.UNIT_PATIENCE, 5);
    }

    private static <T> Settings unlessSet(Settings settings, Setting<T> setting, T value) {
        return settings.isSet(setting) ? settings : settings.with(setting, value);
    }
}
