package org.cascade4j.parquet.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;

/** What pandas notes of a DataFrame in its file: the index, and the types that only it has. */
final class PandasMetadata {
    private static final Pattern PERIOD = Pattern.compile("period\\[(.+)]");

    /** An index of evenly spaced whole numbers. */
    record RangeIndex(String name, long start, long step) {
        double valueAt(long row) {
            return start + (double) step * row;
        }
    }

    private final JsonNode index;
    private final Map<String, JsonNode> columns = new HashMap<>();

    PandasMetadata(Optional<String> stored) {
        JsonNode root = stored.map(PandasMetadata::parse).orElse(MissingNode.getInstance());
        index = root.path("index_columns");
        root.path("columns")
                .forEach(column -> columns.put(
                        column.path(column.has("field_name") ? "field_name" : "name")
                                .asText(),
                        column));
    }

    private static JsonNode parse(String json) {
        try {
            // Python writes NaN as it is.
            return JsonMapper.builder()
                    .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                    .build()
                    .readTree(json);
        } catch (JsonProcessingException failure) {
            throw new IllegalArgumentException("pandas' metadata is not JSON", failure);
        }
    }

    boolean isIndex(String field) {
        return StreamSupport.stream(index.spliterator(), false)
                .anyMatch(entry -> entry.isTextual() && entry.asText().equals(field));
    }

    /** The index, if it is a range of this many rows and has a name, such as year. */
    Optional<RangeIndex> namedRange(long rows) {
        JsonNode range = index.path(0);
        long start = range.path("start").asLong();
        long step = range.path("step").asLong();
        boolean fits = step != 0 && -Math.floorDiv(start - range.path("stop").asLong(), step) == rows;
        return fits && range.hasNonNull("name")
                ? Optional.of(new RangeIndex(range.path("name").asText(), start, step))
                : Optional.empty();
    }

    private JsonNode column(String field) {
        return columns.getOrDefault(field, MissingNode.getInstance());
    }

    boolean isCategorical(String field) {
        return column(field).path("pandas_type").asText().equals("categorical");
    }

    Optional<String> zone(String field) {
        return Optional.ofNullable(
                column(field).path("metadata").path("timezone").textValue());
    }

    /** Such as M or Q-DEC. */
    Optional<String> periodFrequency(String field) {
        return Optional.of(PERIOD.matcher(column(field).path("numpy_type").asText()))
                .filter(Matcher::matches)
                .map(period -> period.group(1));
    }
}
