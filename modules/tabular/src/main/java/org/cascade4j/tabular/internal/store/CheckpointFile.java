package org.cascade4j.tabular.internal.store;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.cascade4j.GrowthStep;
import org.cascade4j.Settings;
import org.cascade4j.spi.growth.Checkpoint;
import org.cascade4j.spi.growth.GrowthProgress;
import org.cascade4j.spi.growth.GrowthState;
import org.cascade4j.spi.network.Network;

/** Reads and writes paused runs. As with {@link ModelFile}, the record is the format. */
public final class CheckpointFile {
    private static final Envelope ENVELOPE = new Envelope("checkpoint", 1);

    private record Stored(
            String dataSha256,
            Map<String, Object> settings,
            List<GrowthStep> history,
            StoredNetwork best,
            StoredNetwork current,
            boolean victory,
            SortedMap<String, double[]> carry) {}

    private CheckpointFile() {}

    /** Where the run that makes this model keeps its checkpoint. */
    public static Path beside(Path model) {
        return model.resolveSibling(model.getFileName() + ".checkpoint");
    }

    public static void write(Path file, Checkpoint checkpoint) {
        GrowthProgress progress = checkpoint.progress();
        GrowthState size = progress.current();
        ENVELOPE.write(
                file,
                new Stored(
                        checkpoint.dataSha256(),
                        checkpoint.settings().toMap(),
                        progress.history(),
                        StoredNetwork.of(progress.best()),
                        StoredNetwork.of(size.network()),
                        size.victory(),
                        new TreeMap<>(size.carry())));
    }

    public static Checkpoint read(Path file) {
        return ENVELOPE.read(file, Stored.class, stored -> {
            Network current = stored.current().toNetwork();
            GrowthStep last = stored.history().get(stored.history().size() - 1);
            GrowthState size = new GrowthState(
                    current, last.trainError(), last.validationError(), last.decay(), stored.victory(), stored.carry());
            return new Checkpoint(
                    new GrowthProgress(size, stored.best().toNetwork(), stored.history()),
                    ConfigFile.apply(Settings.defaults(), stored.settings()),
                    requireNonNull(stored.dataSha256()));
        });
    }
}
