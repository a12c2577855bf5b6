package org.cascade4j.cli.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cascade4j.Algorithm;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.tabular.ConfigFile;
import org.cascade4j.tabular.internal.display.Words;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that override settings. */
final class SettingFlags {
    private final Map<String, String> named = new LinkedHashMap<>();

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Any setting of a config file; see docs/settings.md. Repeats.")
    private List<String> assignments = new ArrayList<>();

    @Option(
            names = "--loss",
            paramLabel = "NAME",
            description = "For values: squared (default), absolute, huber, poisson, tweedie or quantile:0.9.")
    void loss(String value) {
        named.put("loss", value);
    }

    @Option(names = "--log-target", description = "Learn the target's logarithm, so that errors count as ratios.")
    void logTarget(boolean value) {
        named.put("log_target", Boolean.toString(value));
    }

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
            description = "SDCC's factor on descendants; lower gives shallower networks, and auto chooses it.")
    void lambda(String value) {
        named.put("lambda", value);
    }

    private static void assign(String assignment, Map<String, String> flags) {
        String[] parts = assignment.split("=", 2);
        if (parts.length < 2) {
            throw new InvalidInputException("--set takes KEY=VALUE, not " + Words.quote(assignment));
        }
        String earlier = flags.put(parts[0], parts[1]);
        if (earlier != null
                && !Settings.defaults()
                        .with(parts[0], earlier)
                        .equals(Settings.defaults().with(parts[0], parts[1]))) {
            throw new InvalidInputException(Action.twoValues(parts[0], earlier, parts[1]));
        }
    }

    /** Whether a flag gives this setting a value. */
    boolean sets(String key) {
        return named.containsKey(key) || assignments.stream().anyMatch(assignment -> assignment.startsWith(key + "="));
    }

    /** The flags' values over the config file's, and those over a built-in task's or the defaults. */
    Settings settings(String data, @Nullable Path config, @Nullable String algorithm) {
        Map<String, String> chosen = new LinkedHashMap<>(config == null ? Map.of() : ConfigFile.read(config));
        Map<String, String> flags = new LinkedHashMap<>(named);
        if (algorithm != null) {
            flags.put(Setting.ALGORITHM.key(), algorithm);
        }
        assignments.forEach(assignment -> assign(assignment, flags));
        chosen.putAll(flags);
        Settings overDefaults = ConfigFile.apply(Settings.defaults(), chosen);
        Algorithm asked = overDefaults.isSet(Setting.ALGORITHM) ? overDefaults.get(Setting.ALGORITHM) : null;
        return Action.example(data)
                .map(example -> ConfigFile.apply(example.settings(asked), chosen))
                .orElse(overDefaults);
    }
}
