package org.cascade4j.tabular.internal.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import org.cascade4j.internal.model.forecast.Extrapolation;

/** Brings the model files of earlier format versions up to the newest. Only this and the records that it reads know of them. */
final class ModelMigrations {
    private ModelMigrations() {}

    /** The content of a model file as the newest version has it. */
    static JsonNode upgraded(int version, JsonNode content) throws IOException {
        if (version == 1) {
            return Json.MAPPER.valueToTree(StoredModel.of(
                    Json.MAPPER.treeToValue(content, Version1Model.class).toModel()));
        } else if (version == 2) {
            ObjectNode preprocessor = (ObjectNode) content.get("preprocessor");
            ArrayNode shifts = preprocessor.putArray("target_shifts");
            double shift = preprocessor.get("link").asText().equals("log1p") ? 1 : 0;
            preprocessor.get("target_scales").forEach(scale -> shifts.add(shift));
            preprocessor.put("link", preprocessor.get("link").asText().replace("log1p", "log"));
            ((ObjectNode) content.get("schema")).putObject("constants");
            ((ObjectNode) content).putNull("learned_rows");
            ((ObjectNode) content)
                    .set("extrapolation", Json.MAPPER.valueToTree(StoredExtrapolation.of(Extrapolation.NONE)));
            content.get("schema")
                    .findParents("century_start")
                    .forEach(spelling -> ((ObjectNode) spelling).putNull("zone").put("fractions", false));
        }
        return content;
    }
}
