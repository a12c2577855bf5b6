package org.cascade4j.internal.plan;

import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.model.Preprocessor;

/** The settings of auto that depend on the table. */
public final class AutoDefaults {
    private static final int MEMBERS = 5;

    /** Beside boosted trees there is one fewer for each doubling of the rows past this, down to the least. The blend averages away much of their noise. */
    private static final double ROWS_FOR_ALL_MEMBERS = 1500;

    private static final int MIN_MEMBERS_BESIDE_TREES = 3;

    /** The members together take in at most this many cells an epoch, so a wide table gets fewer. */
    private static final long MAX_MEMBER_CELLS = 120_000_000;

    /** A batch grows with the root of the rows, in whole tiles. So a large table's steps are less noisy, and fill a GPU. */
    private static final double BATCH_ROWS_PER_ROOT = 4;

    private static final int MIN_BATCH_ROWS = 256;
    private static final int MAX_BATCH_ROWS = 65_536;

    /** Shards' local steps are averaged only now and then, so they take smaller batches, and more of them. */
    private static final int MAX_SHARD_BATCH_ROWS = 2048;

    /** A stage has this many steps at 10,000 rows, and they grow with this power of the rows. */
    private static final double STEPS = 120;

    private static final double STEPS_POWER = 0.25;

    private static final int MAX_STEPS = 350;

    /** They then grow with this power of the outputs, since many classes get few boosted trees or none. */
    private static final double OUTPUTS_POWER = 0.1;

    /** Past this many rows a network overfits less and less, so it is held back less. */
    private static final double REGULARISED_ROWS = 60_000;

    /** Every weight moves about as far in a step, so past this many inputs the rate falls to keep a unit's move the same. */
    private static final double FULL_RATE_INPUTS = 260;

    public static final int CHECKS_PER_STAGE = 6;

    private static final double MAX_HELD_OUT_SHARE = 0.2;
    private static final double VALIDATION_ROWS_PER_ROOT = 30;

    private AutoDefaults() {}

    /** Whether a table is short enough for several networks. One alone chooses its size on a share that falls with the rows. */
    static boolean crossValidates(int rows) {
        return new TableLength(rows).falling(MEMBERS) > 1;
    }

    /** The share of a table that auto holds out, where it does not cross-validate. */
    static double heldOutShare(int rows) {
        return Math.min(MAX_HELD_OUT_SHARE, VALIDATION_ROWS_PER_ROOT / Math.sqrt(rows));
    }

    /** Fills in what the user left unset, for a run on so many GPUs. */
    public static Settings fill(Settings given, Splits splits, Preprocessor preprocessor, int gpus) {
        int rows = splits.totalTrainRows();
        // With no row held out, nothing would stop boosted trees from learning the table by heart.
        boolean mayBoost = (splits.validation() != null || splits.foldCount() > 1) && given.get(Setting.MAX_UNITS) > 0;
        boolean besideTrees = given.find(Setting.RULE_TREES)
                        .orElse(mayBoost ? TreePlan.affordableTrees(rows, preprocessor, MEMBERS) : 0)
                > 0;
        int members = given.find(Setting.MEMBERS)
                .orElse(members(
                        splits.totalLearnableRows(), preprocessor.inputs().size(), besideTrees));
        Splits.Sharded sharded = splits.sharded();
        int inputs = preprocessor.inputs().size();
        int cardsSharingRows = members < gpus ? gpus : 1;
        ExtraTraining extra = mayBoost ? ExtraTraining.of(splits, preprocessor) : ExtraTraining.NONE;
        Settings settings = fill(
                given.with(Setting.MEMBERS, members),
                extra,
                rows,
                inputs,
                preprocessor.targets().outputs(),
                cardsSharingRows,
                sharded == null ? 1 : sharded.shards().count());
        int folds = splits.validation() == null ? Math.min(settings.get(Setting.MEMBERS), splits.foldCount()) : 1;
        settings = settings.withDefault(
                Setting.RULE_TREES, mayBoost ? TreePlan.affordableTrees(rows, preprocessor, folds) : 0);
        // What a further layer might still find, the trees have mostly learned.
        int patience = settings.get(Setting.RULE_TREES) > 0 ? 1 : settings.get(Setting.UNIT_PATIENCE);
        return given.isSet(Setting.UNIT_PATIENCE)
                ? settings
                : settings.with(Setting.UNIT_PATIENCE, patience + extra.morePatience());
    }

    /** The networks' settings. Local steps need a whole batch on each of the shards and cards. */
    private static Settings fill(
            Settings given, ExtraTraining extra, int rows, int inputs, int outputs, int cards, int shards) {
        int tiles = (int) Math.round(BATCH_ROWS_PER_ROOT * Math.sqrt(rows) / MIN_BATCH_ROWS);
        int wholeBatch = Math.max(MIN_BATCH_ROWS, Math.min(tiles * MIN_BATCH_ROWS, MAX_BATCH_ROWS));
        int batch = shards > 1 ? Math.min(wholeBatch, MAX_SHARD_BATCH_ROWS) : wholeBatch;
        Settings settings = given.withDefault(Setting.BATCH_SIZE, cards * shards * batch);
        double spare = Math.min(1, REGULARISED_ROWS / rows);
        settings = scaled(settings, Setting.SPARSITY, spare);
        settings = scaled(
                settings,
                Setting.LEARNING_RATE,
                extra.rateFactor() * Math.min(1, Math.sqrt(FULL_RATE_INPUTS / inputs)));
        long perEpoch = (rows - 1L) / batchRows(settings, rows) + 1;
        long steps = given.isSet(Setting.MAX_EPOCHS)
                ? Math.min(perEpoch * given.get(Setting.MAX_EPOCHS), 1_000_000_000)
                : Math.round(Math.min(STEPS * Math.pow(Math.max(1, rows / 1e4), STEPS_POWER), MAX_STEPS)
                        * Math.pow(outputs, OUTPUTS_POWER)
                        * extra.stepsFactor()
                        * wholeBatch
                        / batch);
        settings = settings.withDefault(Setting.STAGE_STEPS, (int) steps);
        return settings.withDefault(Setting.CHECK_INTERVAL, (int)
                Math.max(1, settings.get(Setting.STAGE_STEPS) / perEpoch / CHECKS_PER_STAGE + 1));
    }

    static int members(int rows, int inputs, boolean besideTrees) {
        long doublings = besideTrees ? (long) Math.max(0, Math.log(rows / ROWS_FOR_ALL_MEMBERS) / Math.log(2)) : 0;
        long wanted = Math.min(
                Math.max(MIN_MEMBERS_BESIDE_TREES, MEMBERS - doublings), new TableLength(rows).falling(MEMBERS));
        return (int) Math.max(1, Math.min(MAX_MEMBER_CELLS / rows / inputs, wanted));
    }

    private static Settings scaled(Settings settings, Setting<Double> setting, double factor) {
        double value = Math.round(1000 * factor * settings.get(setting)) / 1000.0;
        return settings.isSet(setting) ? settings : settings.with(setting, value);
    }

    public static int batchRows(Settings settings, int rows) {
        int size = settings.get(Setting.BATCH_SIZE);
        return size == 0 ? rows : Math.min(size, rows);
    }
}
