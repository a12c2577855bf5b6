package org.cascade4j.tabular.internal.store;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.tabular.internal.io.OutputKind;

/** Writes models in the newest format, and reads those of every format. */
public final class ModelFile {
    private static final Envelope ENVELOPE = new Envelope("model", 3);

    public static final OutputKind KIND = OutputKind.marked("a model", "{", "\"cascade4j-model\"");

    private ModelFile() {}

    public static void write(OutputStream out, TrainedModel model) throws IOException {
        ENVELOPE.write(out, StoredModel.of(model));
    }

    public static TrainedModel read(Path file) {
        return ENVELOPE.read(file, ModelFile::content);
    }

    /** The name is what messages call the stream, which is left open. */
    public static TrainedModel read(InputStream in, String name) {
        return ENVELOPE.read(in, name, ModelFile::content);
    }

    private static TrainedModel content(int version, JsonNode content) throws IOException {
        return Json.MAPPER
                .treeToValue(ModelMigrations.upgraded(version, content), StoredModel.class)
                .toModel();
    }
}
