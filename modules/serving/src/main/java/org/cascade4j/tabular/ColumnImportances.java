package org.cascade4j.tabular;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How much each column moves a model's predictions on a table.
 *
 * @param byColumn the mean absolute contribution, on the explanations' scale, the largest first
 * @param batch what going through the table turned up
 */
public record ColumnImportances(Map<String, Double> byColumn, BatchResult batch) {
    /** Copies the importances. */
    public ColumnImportances {
        byColumn = Collections.unmodifiableMap(new LinkedHashMap<>(byColumn));
    }
}
