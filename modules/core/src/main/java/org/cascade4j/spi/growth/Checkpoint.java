package org.cascade4j.spi.growth;

import java.util.Map;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Settings;

/**
 * A paused run, with what must be the same for it to go on.
 *
 * @param begunInVersion1 whether the run began with a checkpoint of format version 1, so that it must go on with that
 *     release's splits, encoding and defaults
 */
public record Checkpoint(GrowthProgress progress, Settings settings, String dataSha256, boolean begunInVersion1) {
    /** The progress, if it belongs to a run on this data with these settings. */
    public GrowthProgress verified(Settings now, String dataNow) {
        Map<String, Object> before = settings.toMap();
        now.applicable().forEach((key, value) -> {
            if (!value.equals(before.get(key)) && (before.containsKey(key) || !begunInVersion1)) {
                throw new InvalidInputException("cannot resume: the checkpoint was made with " + key + " "
                        + before.getOrDefault(key, "unset") + ", and this run has " + value);
            }
        });
        if (!dataSha256.equals(dataNow)) {
            throw new InvalidInputException("cannot resume: the checkpoint was made from other data");
        }
        return progress;
    }
}
