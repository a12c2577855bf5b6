package org.cascade4j.internal.train.growth;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.cascade4j.GrowthStep;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.jspecify.annotations.Nullable;

/** The loop that every algorithm shares: grow until there is a reason to stop, and remember the best size. */
public final class GrowthLoop {
    /** How a run ended. */
    public record Result(GrowthProgress progress, StopReason reason) {
        /** With the reason for which some other work of the run was cut short, if it was. */
        public Result withAnyStopOf(WorkCounter work) {
            return new Result(progress, work.stop().orElse(reason));
        }
    }

    private final Grower grower;
    private final Settings settings;
    private final WorkCounter work;
    private final int unitsThatFit;

    public GrowthLoop(Grower grower, Settings settings, WorkCounter work, int unitsThatFit) {
        this.grower = grower;
        this.settings = settings;
        this.work = work;
        this.unitsThatFit = unitsThatFit;
    }

    /**
     * Grows from nothing, from a saved network, or from a paused run. A size that was cut short counts if it is the only one or the
     * best on validation. It is never given to {@code onSize}, so a resumed run trains it again in full.
     */
    public Result run(
            Topology empty, @Nullable Network saved, @Nullable Checkpoint paused, Consumer<GrowthProgress> onSize) {
        GrowthProgress progress;
        if (paused == null) {
            RandomGenerator random = stream(settings, 0);
            progress = with(null, saved == null ? grower.first(empty, random) : grower.retrain(saved, random));
            if (!work.stopped()) {
                onSize.accept(progress);
            }
        } else {
            work.resumeFrom(paused.progress());
            progress = paused.lacksPlan() ? retrained(paused.progress(), empty) : paused.progress();
        }
        while (reasonToStop(progress).isEmpty()) {
            GrowthState grown = grower.next(
                    progress.current(), stream(settings, progress.history().size()));
            if (!work.stopped()) {
                progress = with(progress, grown);
                onSize.accept(progress);
            } else if (grown.validationLoss() != null && improves(progress, grown)) {
                progress = with(progress, grown);
            }
        }
        return new Result(progress, reasonToStop(progress).orElseThrow());
    }

    /** The same history, with its best and its latest network trained on these rows and judged again. */
    private GrowthProgress retrained(GrowthProgress stored, Topology empty) {
        RandomGenerator random = stream(settings, 0);
        Network latest = stored.current().network();
        GrowthState best = grower.retrain(stored.best().resizedTo(empty), random);
        GrowthState current = latest.topology().equals(stored.best().topology())
                ? best
                : grower.retrain(latest.resizedTo(empty), random);
        GrowthState better =
                current.validationLoss() == null || current.validationLoss() < requireNonNull(best.validationLoss())
                        ? current
                        : best;
        return new GrowthProgress(
                current, better.network(), better.validationLoss(), stored.history(), work.learningCurve());
    }

    private static boolean improves(GrowthProgress progress, GrowthState size) {
        return size.validationLoss() == null
                || progress.bestLoss() == null
                || size.validationLoss() < progress.bestLoss();
    }

    private GrowthProgress with(@Nullable GrowthProgress before, GrowthState size) {
        Topology topology = size.network().topology();
        List<GrowthStep> history = new ArrayList<>(before == null ? List.of() : before.history());
        history.add(new GrowthStep(
                topology.hidden(),
                topology.layers().size(),
                topology.parameters(),
                work.epochs(),
                work.crossings(),
                size.trainError(),
                size.validationError(),
                size.decay()));
        return before == null || improves(before, size)
                ? new GrowthProgress(size, size.network(), size.validationLoss(), history, work.learningCurve())
                : new GrowthProgress(size, before.best(), before.bestLoss(), history, work.learningCurve());
    }

    private Optional<StopReason> reasonToStop(GrowthProgress progress) {
        int units = progress.latest().hiddenUnits();
        int patience = settings.get(Setting.UNIT_PATIENCE);
        if (work.stopped()) {
            return work.stop();
        } else if (progress.current().victory()) {
            return Optional.of(StopReason.VICTORY);
        } else if (patience > 0 && grower.hasStalled(progress, patience)) {
            return Optional.of(StopReason.NO_IMPROVEMENT);
        } else if (units >= settings.get(Setting.MAX_UNITS)) {
            return Optional.of(StopReason.MAX_UNITS);
        } else if (grower.isFull(progress.current().network().topology())) {
            return Optional.of(StopReason.MAX_BYTES);
        }
        return units >= unitsThatFit ? Optional.of(StopReason.MEMORY) : Optional.empty();
    }

    /** Each size has its own random stream, so a checkpoint need not hold a generator's state. */
    public static RandomGenerator stream(Settings settings, int size) {
        SplittableRandom root = new SplittableRandom(settings.get(Setting.SEED));
        SplittableRandom stream = root.split();
        for (int before = 0; before < size; before++) {
            stream = root.split();
        }
        return stream;
    }
}
