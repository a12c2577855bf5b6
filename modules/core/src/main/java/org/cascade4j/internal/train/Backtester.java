package org.cascade4j.internal.train;

import java.time.Duration;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import org.cascade4j.DivergedException;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Model;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.cascade4j.internal.concurrent.ParallelArrays;
import org.cascade4j.internal.data.Chunk;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.model.BulkPredictor;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.train.forecast.Backtest;
import org.cascade4j.internal.train.growth.Monitor;
import org.cascade4j.internal.train.growth.QuietMonitor;
import org.cascade4j.internal.train.interval.HeldOut;
import org.cascade4j.internal.util.Vectors;

/** Trains a light model without the latest rows, or without some IDs, and predicts those. */
record Backtester(Dataset data, Settings settings, Monitor monitor) {

    private static final double SHARE = 0.2;
    private static final int MAX_TRAIN_ROWS = 12_000;
    /** What auto takes for so many rows. A larger table's batches and stages would only cost time. */
    private static final int MAX_BATCH_ROWS = 512;

    private static final int MAX_STAGE_STEPS = 125;

    private static final int MAX_HELD_ROWS = 10_000;
    private static final int MIN_TRAIN_ROWS = 5;
    private static final int ROWS_FOR_CUT = 200_000;
    static final int MIN_IDS = 10;

    /** With the settings of a finished model, which are the same after a resumed run, and the requested threads and time limit. */
    static Backtester of(Dataset data, Model model, Settings requested, Monitor monitor) {
        Settings settings =
                model.settings().with(Setting.MEMBERS, 1).with(Setting.THREADS, TrainingRun.threads(requested));
        if (model.provenance().trainRows() > MAX_TRAIN_ROWS) {
            settings =
                    atMost(atMost(settings, Setting.BATCH_SIZE, MAX_BATCH_ROWS), Setting.STAGE_STEPS, MAX_STAGE_STEPS);
        }
        Optional<Duration> limit = requested.find(Setting.TIME_LIMIT);
        return new Backtester(
                data, limit.isPresent() ? settings.with(Setting.TIME_LIMIT, limit.get()) : settings, monitor);
    }

    private static Settings atMost(Settings settings, Setting<Integer> setting, int bound) {
        return settings.with(setting, Math.min(settings.find(setting).orElse(bound), bound));
    }

    /** The times are each row's. */
    Optional<Backtest> byTime(int column, double[] times) {
        double[] sorted = Arrays.stream(SelectedRows.draw(times.length, (double) ROWS_FOR_CUT / times.length, 0))
                .mapToDouble(row -> times[row])
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        double[] earlier = Arrays.stream(sorted, 0, (int) Math.ceil((1 - SHARE) * sorted.length))
                .filter(time -> time < sorted[sorted.length - 1])
                .toArray();
        if (earlier.length == 0) {
            return Optional.empty();
        }
        double cut = earlier[earlier.length - 1];
        return run(column, cut, row -> times[row] > cut, UnaryOperator.identity());
    }

    Optional<Backtest> byId(int column) {
        double[] ids = column(data, column);
        BitSet held = new BitSet();
        int levels = data.columns().get(column).levels();
        Arrays.stream(Vectors.permutation(levels, new SplittableRandom(settings.get(Setting.SEED))))
                .limit((long) Math.ceil(SHARE * levels))
                .forEach(held::set);
        return run(column, Double.NaN, row -> ids[row] >= 0 && held.get((int) ids[row]), rows -> {
            Arrays.fill(rows.inputColumns()[column], -1);
            return rows;
        });
    }

    static double[] column(Dataset data, int column) {
        double[] values = new double[data.size()];
        data.rows()
                .forEachChunk((first, chunk) ->
                        System.arraycopy(chunk.inputColumns()[column], 0, values, first, chunk.size()));
        return values;
    }

    private Optional<Backtest> run(int column, double cut, IntPredicate held, UnaryOperator<Chunk> asNew) {
        Dataset train = new Dataset(data.rows(), data.columns(), data.classes(), data.groups(), null)
                .select(sample(held.negate(), MAX_TRAIN_ROWS));
        Chunk rows = asNew.apply(data.rows().chunk(sample(held, MAX_HELD_ROWS)));
        if (train.size() < MIN_TRAIN_ROWS || rows.size() == 0 || monitor.interrupted()) {
            return Optional.empty();
        }
        TrainingOutcome light;
        try {
            light = new TrainingRun(
                            settings,
                            new QuietMonitor(
                                    monitor,
                                    Double.isNaN(cut) ? "validating on unseen IDs" : "validating on the latest period",
                                    false))
                    .run(train, null);
        } catch (InvalidInputException | DivergedException failure) {
            // These rows may have only one class or value, where the whole table has more. Its model is not lost for
            // that.
            return Optional.empty();
        }
        Cascade model = light.model().trained().cascade();
        HeldOut heldOut = new HeldOut(
                new Dataset(rows, data.columns(), data.classes()),
                List.of(BulkPredictor.ofColumns(model).predict(rows)),
                Collections.nCopies(rows.size(), model),
                false,
                false,
                false);
        return light.model().stopReason() == StopReason.INTERRUPTED
                ? Optional.empty()
                : Optional.of(new Backtest(column, cut, heldOut, Backtest.meanErrors(light.heldOut())));
    }

    private int[] sample(IntPredicate wanted, int maxRows) {
        int count = ParallelArrays.count(data.size(), wanted);
        return Arrays.stream(SelectedRows.draw(
                        data.size(), (double) maxRows / Math.max(1, count), settings.get(Setting.SEED)))
                .filter(wanted)
                .toArray();
    }
}
