package org.cascade4j.internal.fit;

import java.util.Map;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Settings;
import org.cascade4j.internal.growth.GrowthProgress;

/** A paused run, with what must be the same for it to go on. */
public record Checkpoint(GrowthProgress progress, Settings settings, String dataSha256) {
    /** The progress, if it belongs to a run on this data with these settings. */
    GrowthProgress verified(Settings now, String dataNow) {
        Map<String, Object> before = settings.toMap();
        now.toMap().forEach((key, value) -> {
            if (!value.equals(before.get(key))) {
                throw new InvalidInputException("cannot resume: the checkpoint was made with " + key + " "
                        + before.get(key) + ", and this run has " + value);
            }
        });
        if (!dataSha256.equals(dataNow)) {
            throw new InvalidInputException("cannot resume: the checkpoint was made from other data");
        }
        return progress;
    }
}
