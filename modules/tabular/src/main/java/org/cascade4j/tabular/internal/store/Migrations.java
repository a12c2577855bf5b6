package org.cascade4j.tabular.internal.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.cascade4j.GrowthStep;
import org.cascade4j.Settings;
import org.cascade4j.spi.growth.Checkpoint;
import org.cascade4j.spi.growth.GrowthProgress;
import org.cascade4j.spi.growth.GrowthState;

/**
 * Brings the files of earlier format versions up to the newest. With {@link Version1Model} and {@link Version1Network},
 * this is all the code that knows of them.
 */
final class Migrations {
    private record Version1Checkpoint(
            String dataSha256,
            Map<String, Object> settings,
            List<StoredStep> history,
            Version1Network best,
            Version1Network current,
            boolean victory,
            SortedMap<String, double[]> carry) {}

    private Migrations() {}

    /** The content of a model file as the newest version has it. */
    static JsonNode model(int version, JsonNode content) throws IOException {
        if (version == 1) {
            return Json.MAPPER.valueToTree(StoredModel.of(
                    Json.MAPPER.treeToValue(content, Version1Model.class).toModel()));
        } else if (version == 2) {
            ObjectNode preprocessor = (ObjectNode) content.get("preprocessor");
            ArrayNode shifts = preprocessor.putArray("target_shifts");
            double shift = preprocessor.get("link").asText().equals("log1p") ? 1 : 0;
            preprocessor.get("target_scales").forEach(scale -> shifts.add(shift));
            preprocessor.put("link", preprocessor.get("link").asText().replace("log1p", "log"));
            ((ObjectNode) content).putNull("learned_rows");
        }
        return content;
    }

    /** The same for a checkpoint from version 2 on. That version's hash was of rows that are read otherwise now. */
    static JsonNode checkpoint(int version, JsonNode content) {
        if (version == 2) {
            ((ObjectNode) content).putNull("data_sha256").remove("begun_in_version1");
        }
        return content;
    }

    static Checkpoint checkpointOfVersion1(JsonNode content) throws IOException {
        Version1Checkpoint stored = Json.MAPPER.treeToValue(content, Version1Checkpoint.class);
        List<GrowthStep> history = StoredStep.toHistory(stored.history());
        GrowthStep last = history.get(history.size() - 1);
        GrowthState current = new GrowthState(
                stored.current().toNetwork(),
                last.trainError(),
                last.validationError(),
                null,
                last.decay(),
                stored.victory(),
                stored.carry());
        return new Checkpoint(
                new GrowthProgress(current, stored.best().toNetwork(), null, history, List.of()),
                StoredSettings.apply(Settings.defaults(), stored.settings()),
                null);
    }
}
