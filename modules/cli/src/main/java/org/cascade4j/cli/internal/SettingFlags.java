package org.cascade4j.cli.internal;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.tabular.internal.dataset.DatasetBuilder;
import org.cascade4j.tabular.internal.store.ConfigFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that override settings. */
final class SettingFlags {
    private final Map<String, String> named = new LinkedHashMap<>();

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Any setting of a config file; see docs/settings.md. Repeats.")
    private Map<String, String> others = new LinkedHashMap<>();

    @Option(names = "--max-units", paramLabel = "N", description = "The most hidden units to grow.")
    void maxUnits(String value) {
        named.put("max_units", value);
    }

    @Option(
            names = "--time-limit",
            paramLabel = "TIME",
            description = "Stop after 90s, 15m or 2h of training, with the best model so far.")
    void timeLimit(String value) {
        named.put("time_limit", value);
    }

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Decides the first weights and the rows held out (default 1).")
    void seed(String value) {
        named.put("seed", value);
    }

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "Default: one for each processor. The result does not depend on it.")
    void threads(String value) {
        named.put("threads", value);
    }

    @Option(names = "--engine", paramLabel = "NAME", description = "auto (default), cpu, nd4j or cuda.")
    void engine(String value) {
        named.put("engine", value);
    }

    @Option(names = "--precision", paramLabel = "TYPE", description = "float32 (default) or float64.")
    void precision(String value) {
        named.put("precision", value);
    }

    @Option(
            names = "--lambda",
            paramLabel = "X",
            description = "SDCC's factor on descendants; lower gives shallower networks.")
    void lambda(String value) {
        named.put("lambda", value);
    }

    /** Everything that the user chose: the config file's values, and over them the flags'. */
    Choices choices(@Nullable Path config, @Nullable String algorithm) {
        Map<String, String> chosen = new LinkedHashMap<>(config == null ? Map.of() : ConfigFile.read(config));
        chosen.putAll(others);
        chosen.putAll(named);
        if (algorithm != null) {
            chosen.put(Setting.ALGORITHM.key(), algorithm);
        }
        return new Choices(chosen, ConfigFile.apply(Settings.defaults(), chosen));
    }

    /** The user's choices, and the defaults with those applied. */
    record Choices(Map<String, String> chosen, Settings overDefaults) {
        /** The choices over the settings that the data brings, if it brings any. */
        Settings over(String data, DatasetBuilder builder) {
            Algorithm algorithm =
                    chosen.containsKey(Setting.ALGORITHM.key()) ? overDefaults.get(Setting.ALGORITHM) : null;
            Settings base = Action.example(data)
                    .map(example -> example.settings(algorithm))
                    .orElse(Settings.defaults().with(Setting.STANDARDISE, !builder.isUsedUnscaled(overDefaults)));
            return ConfigFile.apply(base, chosen);
        }
    }
}
