package org.cascade4j.tabular.internal.score;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One record of a table as a model reads it.
 *
 * @param index its position among the records, from 0
 * @param inputs one number for each column that the model reads
 * @param targets empty unless they were asked for
 * @param prediction null for a record that is skipped, whose numbers mean nothing
 * @param ids the cells of the columns that were asked for, as written
 * @param texts the cells of the model's sparse columns
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record ScannedRow(
        long index,
        double[] inputs,
        double[] targets,
        double @Nullable [] prediction,
        double weight,
        List<String> ids,
        List<String> texts) {}
