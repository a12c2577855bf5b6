package org.cascade4j.internal.train.auto;

import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.plan.Splits;
import org.cascade4j.spi.engine.StagePlan;

/** The settings of auto that depend on the table. */
public final class AutoDefaults {
    private static final int MEMBERS = 5;

    /** The members together take in at most this many cells an epoch, so a wide table gets fewer. */
    private static final long MAX_MEMBER_CELLS = 120_000_000;

    private static final double BATCH_ROWS_PER_ROOT = 4;
    private static final int MIN_BATCH_ROWS = 256;
    private static final int MAX_BATCH_ROWS = 2048;

    /** A stage has this many steps at 10,000 rows, and they grow with this power of the rows. */
    private static final double STEPS = 150;

    private static final double STEPS_POWER = 0.25;

    /** Past this many rows a network overfits less and less, so it is held back less and trains for longer. */
    private static final double REGULARISED_ROWS = 60_000;

    private static final double LARGE_STEPS_POWER = 0.22;

    /** Every weight moves about as far in a step, so past this many inputs the rate falls to keep a unit's move the same. */
    private static final double FULL_RATE_INPUTS = 260;

    private static final int CHECKS_PER_STAGE = 6;

    private AutoDefaults() {}

    /** Fills in what the user left unset. Local steps need a whole batch on each of the shards. */
    public static Settings fill(Settings given, int rows, int inputs, int shards) {

        int batch = Integer.highestOneBit((int) (Math.sqrt(2) * BATCH_ROWS_PER_ROOT * Math.sqrt(rows)));
        Settings settings = given.with(Setting.MEMBERS, members(given, rows, inputs))
                .withDefault(Setting.BATCH_SIZE, shards * Math.max(MIN_BATCH_ROWS, Math.min(batch, MAX_BATCH_ROWS)));
        double spare = Math.min(1, REGULARISED_ROWS / rows);
        settings = weakened(weakened(settings, Setting.SPARSITY, spare), Setting.DROPOUT, spare);
        settings = weakened(settings, Setting.LEARNING_RATE, Math.min(1, Math.sqrt(FULL_RATE_INPUTS / inputs)));
        long perEpoch = (rows - 1L) / batchRows(settings, rows) + 1;
        long steps = given.isSet(Setting.MAX_EPOCHS)
                ? Math.min(perEpoch * given.get(Setting.MAX_EPOCHS), 1_000_000_000)
                : Math.round(STEPS
                        * Math.pow(Math.max(1, rows / 1e4), STEPS_POWER)
                        * Math.pow(Math.max(1, rows / REGULARISED_ROWS), LARGE_STEPS_POWER));
        settings = settings.withDefault(Setting.STAGE_STEPS, (int) steps);
        return settings.withDefault(Setting.CHECK_INTERVAL, (int)
                Math.max(1, settings.get(Setting.STAGE_STEPS) / perEpoch / CHECKS_PER_STAGE + 1));
    }

    static int members(Settings given, int rows, int inputs) {
        return given.find(Setting.MEMBERS)
                .orElse(
                        Splits.isLarge(rows)
                                ? 1
                                : (int) Math.max(1, Math.min(MAX_MEMBER_CELLS / rows / inputs, MEMBERS)));
    }

    private static Settings weakened(Settings settings, Setting<Double> setting, double factor) {
        double value = Math.round(1000 * factor * settings.get(setting)) / 1000.0;
        return settings.isSet(setting) ? settings : settings.with(setting, value);
    }

    static int batchRows(Settings settings, int rows) {
        int size = settings.get(Setting.BATCH_SIZE);
        return size == 0 ? rows : Math.min(size, rows);
    }

    /** The steps between checks: a check interval, but no fewer checks than usual in a stage. */
    static int stepsPerCheck(Settings settings, StagePlan plan) {
        return (int) Math.min(
                (long) settings.get(Setting.CHECK_INTERVAL) * plan.stepsPerEpoch(0),
                (plan.steps() - 1) / CHECKS_PER_STAGE + 1);
    }
}
