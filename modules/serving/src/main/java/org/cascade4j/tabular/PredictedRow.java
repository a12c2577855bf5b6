package org.cascade4j.tabular;

import java.util.List;
import java.util.Optional;

/**
 * One record of a table, as a {@link BatchPredictor} gives it.
 *
 * @param index its position among the records, from 0
 * @param prediction empty for a record that was skipped as bad
 * @param ids the cells of the columns that were asked for, in that order and as written
 */
public record PredictedRow(long index, Optional<Prediction> prediction, List<String> ids) {
    /** Copies the cells. */
    public PredictedRow {
        ids = List.copyOf(ids);
    }
}
