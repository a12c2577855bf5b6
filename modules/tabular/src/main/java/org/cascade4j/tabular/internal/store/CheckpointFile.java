package org.cascade4j.tabular.internal.store;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.cascade4j.Settings;
import org.cascade4j.internal.train.growth.Checkpoint;
import org.cascade4j.internal.train.growth.GrowthProgress;
import org.cascade4j.internal.train.growth.GrowthState;
import org.cascade4j.tabular.internal.io.AtomicFile;
import org.jspecify.annotations.Nullable;

/** Writes paused runs in the newest format, and reads those of every format. The records here are the format. */
public final class CheckpointFile {
    private static final Envelope ENVELOPE = new Envelope("checkpoint", 3);

    private record State(
            StoredNetwork network,
            double trainError,
            @Nullable Double validationError,
            @Nullable Double validationLoss,
            @Nullable Double decay,
            boolean victory,
            SortedMap<String, PackedNumbers> carry) {
        static State of(GrowthState state) {
            SortedMap<String, PackedNumbers> carry = new TreeMap<>();
            state.carry().forEach((name, values) -> carry.put(name, PackedNumbers.of(values)));
            return new State(
                    StoredNetwork.of(state.network()),
                    state.trainError(),
                    state.validationError(),
                    state.validationLoss(),
                    state.decay(),
                    state.victory(),
                    carry);
        }

        GrowthState toState() {
            Map<String, double[]> arrays = new TreeMap<>();
            carry.forEach((name, values) -> arrays.put(name, values.doubles()));
            return new GrowthState(
                    network.toNetwork(), trainError, validationError, validationLoss, decay, victory, arrays);
        }
    }

    private record Stored(
            @Nullable StoredPlan plan,
            Map<String, Object> settings,
            List<StoredStep> history,
            StoredCurve learningCurve,
            @Nullable Double bestLoss,
            StoredNetwork best,
            State current) {
        Checkpoint toCheckpoint() {
            Settings parsed = StoredSettings.apply(Settings.defaults(), settings);
            return new Checkpoint(
                    new GrowthProgress(
                            current.toState(),
                            best.toNetwork(),
                            bestLoss,
                            StoredStep.toHistory(history),
                            learningCurve.toPoints()),
                    parsed,
                    plan == null ? null : plan.toPlan(parsed));
        }
    }

    private CheckpointFile() {}

    static void write(Path file, Checkpoint checkpoint, StoredPlan plan) {
        GrowthProgress progress = checkpoint.progress();
        Stored stored = new Stored(
                plan,
                checkpoint.settings().toMap(),
                StoredStep.of(progress.history()),
                StoredCurve.of(progress.learningCurve()),
                progress.bestLoss(),
                StoredNetwork.of(progress.best()),
                State.of(progress.current()));
        AtomicFile.write(file, out -> ENVELOPE.write(out, stored));
    }

    public static Checkpoint read(Path file) {
        return ENVELOPE.read(
                file,
                (version, content) -> version == 1
                        ? CheckpointMigrations.ofVersion1(content)
                        : Json.MAPPER
                                .treeToValue(CheckpointMigrations.upgraded(version, content), Stored.class)
                                .toCheckpoint());
    }
}
