package org.cascade4j.tabular;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.tabular.internal.display.TextTable;
import org.cascade4j.tabular.source.ColumnKind;
import org.jspecify.annotations.Nullable;

/**
 * What a model makes of one column of its training table.
 *
 * @param name the column's name
 * @param role whether the model reads it, predicts it, or neither
 * @param kind what its cells were taken as; null if it is left out
 * @param description the same in a few words, with the reason if it is left out
 */
public record ColumnSummary(
        String name, Role role, @Nullable ColumnKind kind, String description) {
    private static final int MAX_LINES = 100;

    /** What a column is for. */
    public enum Role {
        /** The model reads it to predict. */
        INPUT,
        /** The model predicts it. */
        TARGET,
        /** Predicting does not need it. */
        LEFT_OUT
    }

    static List<ColumnSummary> of(Schema schema, @Nullable String exposure) {
        Map<String, ColumnSummary> columns = new LinkedHashMap<>();
        Map<String, String> descriptions = schema.describe();
        descriptions.forEach((name, words) -> columns.put(name, new ColumnSummary(name, Role.LEFT_OUT, null, words)));
        for (InputColumn input : schema.features()) {
            String name = input.name();

            String words = name.equals(exposure) ? "exposure" : requireNonNull(descriptions.get(name));
            columns.put(name, new ColumnSummary(name, Role.INPUT, input.kind(), words));
        }
        ColumnKind targetKind = schema.isClassification() ? ColumnKind.CATEGORY : ColumnKind.NUMBER;
        for (String name : schema.targetColumns()) {
            columns.put(name, new ColumnSummary(name, Role.TARGET, targetKind, requireNonNull(descriptions.get(name))));
        }
        return List.copyOf(columns.values());
    }

    /** A line for each column. In a wide table, columns that are taken alike share one. */
    static TextTable table(List<ColumnSummary> columns) {
        TextTable table = new TextTable(2, List.of("column", "taken as"));
        columns.stream()
                .collect(Collectors.groupingBy(
                        column -> columns.size() <= MAX_LINES ? column.name : column.description,
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .forEach(alike -> table.add(List.of(
                        alike.get(0).name + (alike.size() > 1 ? " and " + (alike.size() - 1) + " more" : ""),
                        alike.get(0).description)));
        return table;
    }
}
