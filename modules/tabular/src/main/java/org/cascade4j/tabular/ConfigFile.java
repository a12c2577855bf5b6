package org.cascade4j.tabular;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Settings;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.read.OpenSource;
import org.cascade4j.tabular.internal.store.StoredSettings;
import org.jspecify.annotations.Nullable;

/** Settings in a YAML or JSON file, one key and value after another. */
public final class ConfigFile {
    private ConfigFile() {}

    /**
     * Returns the default settings with the file's values set.
     *
     * @throws InvalidInputException as {@link #read} does
     */
    public static Settings load(Path file) {
        return apply(Settings.defaults(), read(file));
    }

    /**
     * Returns the file's keys and values, all checked, for a caller who lays them over other settings.
     *
     * @throws InvalidInputException with the line, if the file cannot be read or has a key or value that is not allowed
     */
    public static Map<String, String> read(Path file) {
        OpenSource.requireReadable(file);
        String name = Names.printable(file.toString());
        Map<String, String> values = new LinkedHashMap<>();
        try (JsonParser parser = new YAMLFactory().createParser(Files.readString(file))) {
            JsonToken first = parser.nextToken();
            if (first != null
                    && first != JsonToken.START_OBJECT
                    && !parser.getText().isEmpty()) {
                throw new InvalidInputException(name + " must hold lines such as 'max_units: 20'");
            }
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                String key = parser.getText().strip().toLowerCase(Locale.ROOT).replace('-', '_');
                String where = name + " line " + parser.currentTokenLocation().getLineNr() + ": ";
                String value = value(parser);
                if (value == null || values.put(key, value) != null) {
                    throw new InvalidInputException(where + Names.quote(key) + " must have one plain value, once");
                }
                try {
                    Settings.defaults().with(key, value);
                } catch (InvalidInputException refusal) {
                    throw new InvalidInputException(where + refusal.getMessage(), refusal);
                }
            }
            if (parser.nextToken() != null && !parser.getText().isEmpty()) {
                throw new InvalidInputException(name + " holds more than one document");
            }
        } catch (JsonProcessingException failure) {
            String cause = failure.getOriginalMessage()
                    .lines()
                    .filter(line -> !line.startsWith(" "))
                    .collect(Collectors.joining(": "));
            throw new InvalidInputException(
                    name + " is not valid YAML"
                            + (failure.getLocation() == null
                                    ? ""
                                    : " near line " + failure.getLocation().getLineNr()) + ": "
                            + Names.printable(cause),
                    failure);
        } catch (IOException failure) {
            throw new InvalidInputException("cannot read " + name + " as UTF-8 text", failure);
        }
        return values;
    }

    /** A plain value, or a list of them with commas between; null for anything deeper. */
    private static @Nullable String value(JsonParser parser) throws IOException {
        if (parser.nextToken() != JsonToken.START_ARRAY) {
            return parser.currentToken().isScalarValue() ? parser.getText() : null;
        }
        StringJoiner items = new StringJoiner(",");
        while (parser.nextToken().isScalarValue()) {
            items.add(parser.getText());
        }
        return parser.currentToken() == JsonToken.END_ARRAY ? items.toString() : null;
    }

    /**
     * Returns the base with these values set, each written as in a file.
     *
     * @throws InvalidInputException if a key or a value is not allowed
     */
    public static Settings apply(Settings base, Map<String, ?> values) {
        return StoredSettings.apply(base, values);
    }
}
