package org.cascade4j.tabular;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.tabular.internal.display.Words;

/** The values of one setting that a {@link Comparison} tries, each written as in a config file. */
record SettingValues(String key, List<String> values) {
    /** A comparison chooses these for each run. */
    private static final Set<String> OWN = Set.of(Setting.SEED.key(), Setting.THREADS.key());

    SettingValues {
        values = values.stream().map(String::strip).toList();
        Set<Settings> seen = new HashSet<>();
        for (String value : values) {
            if (!seen.add(Settings.defaults().with(key, value))) {
                throw new InvalidInputException("the values of " + key + " have " + Words.quote(value) + " twice");
            }
        }
        if (values.size() < 2) {
            throw new InvalidInputException("a comparison needs at least two values of " + Words.printable(key));
        } else if (OWN.contains(key)) {
            throw new InvalidInputException("a comparison sets the " + key + " of each run itself");
        }
    }

    /**
     * Each variant under each combination of the settings' values. A variant's name gains the values that have an effect on it, and
     * those that have none make no further variant.
     */
    static Map<String, Settings> combine(Map<String, Settings> variants, List<SettingValues> varied) {
        Map<String, Settings> combined = new LinkedHashMap<>();
        Set<SettingValues> idle = new LinkedHashSet<>(varied);
        variants.forEach((name, base) -> {
            for (List<String> values : combinations(varied)) {
                Settings settings = base;
                for (int i = 0; i < varied.size(); i++) {
                    settings = settings.with(varied.get(i).key(), values.get(i));
                }
                List<String> parts = new ArrayList<>(variants.size() > 1 ? List.of(name) : List.of());
                for (int i = 0; i < varied.size(); i++) {
                    if (varied.get(i).haveEffectOn(settings)) {
                        parts.add(varied.get(i).key() + "=" + values.get(i));
                        idle.remove(varied.get(i));
                    }
                }
                combined.putIfAbsent(parts.isEmpty() ? name : String.join("/", parts), settings);
            }
        });
        if (!idle.isEmpty()) {
            throw new InvalidInputException("the setting "
                    + idle.iterator().next().key() + " has no effect on "
                    + Words.printable(String.join(" or ", variants.keySet())) + ", so its values cannot be compared");
        }
        return combined;
    }

    private static List<List<String>> combinations(List<SettingValues> varied) {
        List<List<String>> all = List.of(List.of());
        for (SettingValues setting : varied) {
            all = all.stream()
                    .flatMap(before -> setting.values().stream()
                            .map(value -> Stream.concat(before.stream(), Stream.of(value))
                                    .toList()))
                    .toList();
        }
        return all;
    }

    private boolean haveEffectOn(Settings settings) {
        return values.stream()
                .anyMatch(value -> settings.with(key, value).applicable().containsKey(key));
    }
}
