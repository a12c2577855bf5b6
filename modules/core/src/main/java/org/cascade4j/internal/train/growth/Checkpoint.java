package org.cascade4j.internal.train.growth;

import java.util.Map;
import java.util.Objects;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.jspecify.annotations.Nullable;

/**
 * A paused run, with what must be the same for it to go on.
 *
 * @param dataSha256 null if the checkpoint was migrated. Its losses were then measured under other rules, so its
 *     networks are trained once more at their size before they grow.
 */
public record Checkpoint(
        GrowthProgress progress,
        Settings settings,
        @Nullable String dataSha256) {
    public boolean isMigrated() {
        return dataSha256 == null;
    }

    /** The settings with those that gave the stored networks their shape, where the user has set none. */
    public Settings shaping(Settings requested) {
        return isMigrated()
                ? inherit(inherit(inherit(requested, Setting.OUTPUT), Setting.MEMBERS), Setting.BINS)
                : requested;
    }

    private <T> Settings inherit(Settings requested, Setting<T> setting) {
        return requested.isSet(setting)
                ? requested
                : settings.find(setting)
                        .map(value -> requested.with(setting, value))
                        .orElse(requested);
    }

    /**
     * Refuses a run on other data or with other settings. A migrated checkpoint takes on today's defaults.
     *
     * @param resolved the requested settings, with those that the data decides
     */
    public void verify(Settings requested, Settings resolved, String dataNow) {
        Map<String, Object> before = settings.toMap();
        Map<String, Object> defaults = Settings.defaults()
                .with(Setting.ALGORITHM, requested.get(Setting.ALGORITHM))
                .toMap();
        Map<String, Object> given = requested.toMap();
        resolved.applicable().forEach((key, value) -> {
            boolean chosen = !Objects.equals(given.get(key), defaults.get(key))
                    || key.equals(Setting.ALGORITHM.key())
                    || key.equals(Setting.SEED.key());
            if (!value.equals(before.get(key)) && (!isMigrated() || (chosen && before.containsKey(key)))) {
                throw new InvalidInputException("cannot resume: the checkpoint was made with " + key + " "
                        + before.getOrDefault(key, "unset") + ", and this run has " + value);
            }
        });
        if (dataSha256 != null && !dataSha256.equals(dataNow)) {
            throw new InvalidInputException("cannot resume: the checkpoint was made from other data");
        }
    }
}
