package org.cascade4j.tabular.internal.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.cascade4j.GrowthStep;
import org.cascade4j.Settings;
import org.cascade4j.internal.train.growth.Checkpoint;
import org.cascade4j.internal.train.growth.GrowthProgress;
import org.cascade4j.internal.train.growth.GrowthState;

/** Brings the checkpoints of earlier format versions up to the newest. They get no plan, so the run that resumes one makes its own. */
final class CheckpointMigrations {
    private record Version1Checkpoint(
            String dataSha256,
            Map<String, Object> settings,
            List<StoredStep> history,
            Version1Network best,
            Version1Network current,
            boolean victory,
            SortedMap<String, double[]> carry) {}

    private CheckpointMigrations() {}

    /** The content of a checkpoint from version 2 on, as the newest has it. That version has no plan. */
    static JsonNode upgraded(int version, JsonNode content) {
        if (version == 2) {
            ((ObjectNode) content).putNull("plan").remove(List.of("data_sha256", "begun_in_version1"));
        }
        return content;
    }

    static Checkpoint ofVersion1(JsonNode content) throws IOException {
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
