package org.cascade4j.tabular.internal.store;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.cascade4j.GrowthStep;
import org.cascade4j.Provenance;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.cascade4j.spi.model.Cascade;
import org.cascade4j.spi.model.Preprocessor;
import org.cascade4j.spi.model.Scale;
import org.cascade4j.spi.model.ScaledInput;
import org.cascade4j.spi.network.Network;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.schema.Schema;

/** Reads and writes models. The records here and those that they hold are the format: changing one needs a new version. */
public final class ModelFile {
    public static final int VERSION = 1;

    private static final Envelope ENVELOPE = new Envelope("model", VERSION);

    private record Stored(
            Schema schema,
            List<ScaledInput> inputs,
            List<Scale> targetScales,
            StoredNetwork network,
            Map<String, Object> settings,
            List<GrowthStep> history,
            StopReason stopReason,
            long epochs,
            long connectionCrossings,
            Provenance provenance) {}

    private ModelFile() {}

    public static void write(Path file, Trained model) {
        Cascade fitted = model.fitted();
        ENVELOPE.write(
                file,
                new Stored(
                        model.schema(),
                        fitted.preprocessor().inputs(),
                        fitted.preprocessor().targets(),
                        StoredNetwork.of(fitted.network()),
                        fitted.settings().toMap(),
                        fitted.history(),
                        fitted.stopReason(),
                        fitted.epochs(),
                        fitted.connectionCrossings(),
                        fitted.provenance()));
    }

    public static Trained read(Path file) {
        return ENVELOPE.read(file, Stored.class, stored -> {
            Network network = stored.network().toNetwork();
            Preprocessor preprocessor = new Preprocessor(
                    stored.inputs(), stored.targetScales(), stored.schema().classes(), network.output());
            return new Trained(
                    stored.schema(),
                    new Cascade(
                            network,
                            preprocessor,
                            ConfigFile.apply(Settings.defaults(), stored.settings()),
                            stored.history(),
                            requireNonNull(stored.stopReason()),
                            stored.epochs(),
                            stored.connectionCrossings(),
                            requireNonNull(stored.provenance())));
        });
    }
}
