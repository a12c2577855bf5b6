package org.cascade4j.internal.growth;

import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.cascade4j.spi.network.Topology;
import org.jspecify.annotations.Nullable;

/** The loop that every algorithm shares: add a unit until there is a reason to stop, and remember the best size. */
public final class GrowthLoop {
    /** How a run ended. */
    public record Result(GrowthProgress progress, StopReason reason) {}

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
     * Grows from nothing, or from a paused run. A size that an interruption cut short is dropped, unless it is the only
     * one, and is never given to {@code onSize}.
     */
    public Result run(Topology empty, @Nullable GrowthProgress paused, Consumer<GrowthProgress> onSize) {
        GrowthProgress progress = paused;
        if (progress == null) {
            progress = GrowthProgress.of(grower.first(empty, stream(0)), work);
            if (!work.stopped()) {
                onSize.accept(progress);
            }
        } else {
            work.resumeFrom(progress.latest());
        }
        while (reasonToStop(progress).isEmpty()) {
            GrowthState grown =
                    grower.next(progress.current(), stream(progress.history().size()));
            if (!work.stopped()) {
                progress = progress.with(grown, work);
                onSize.accept(progress);
            }
        }
        return new Result(progress, reasonToStop(progress).orElseThrow());
    }

    private Optional<StopReason> reasonToStop(GrowthProgress progress) {
        int units = progress.latest().hiddenUnits();
        int patience = settings.get(Setting.UNIT_PATIENCE);
        if (work.stopped()) {
            return work.stop();
        } else if (progress.current().victory()) {
            return Optional.of(StopReason.VICTORY);
        } else if (patience > 0 && progress.sizesSinceBest() >= patience) {
            return Optional.of(StopReason.NO_IMPROVEMENT);
        } else if (units >= settings.get(Setting.MAX_UNITS)) {
            return Optional.of(StopReason.MAX_UNITS);
        }
        return units >= unitsThatFit ? Optional.of(StopReason.MEMORY) : Optional.empty();
    }

    /** Each size has its own random stream, so a checkpoint need not hold a generator's state. */
    private RandomGenerator stream(int units) {
        SplittableRandom root = new SplittableRandom(settings.get(Setting.SEED));
        SplittableRandom stream = root.split();
        for (int unit = 0; unit < units; unit++) {
            stream = root.split();
        }
        return stream;
    }
}
