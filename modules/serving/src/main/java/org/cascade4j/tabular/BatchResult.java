package org.cascade4j.tabular;

import java.util.List;
import org.cascade4j.Warning;
import org.cascade4j.tabular.drift.DriftCount;

/**
 * What going through a table's rows turned up.
 *
 * @param rows the number of records, those that were skipped as bad included
 * @param drift how many rows are unlike the training rows, by column and kind, the most frequent first
 * @param warnings what should be known of the rows, drift included
 */
public record BatchResult(long rows, List<DriftCount> drift, List<Warning> warnings) {
    /** Copies the lists. */
    public BatchResult {
        drift = List.copyOf(drift);
        warnings = List.copyOf(warnings);
    }
}
