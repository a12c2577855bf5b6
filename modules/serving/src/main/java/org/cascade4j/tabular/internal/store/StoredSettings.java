package org.cascade4j.tabular.internal.store;

import java.util.Map;
import org.cascade4j.Settings;

/** Settings as files hold them: by key, each value a number, a boolean or text. */
public final class StoredSettings {
    private StoredSettings() {}

    /** The base with these values set. */
    public static Settings apply(Settings base, Map<String, ?> values) {
        Settings settings = base;
        for (Map.Entry<String, ?> entry : values.entrySet()) {
            settings = settings.with(entry.getKey(), String.valueOf(entry.getValue()));
        }
        return settings;
    }
}
