package org.cascade4j.cli.internal;

import java.util.List;
import java.util.Optional;
import org.cascade4j.tabular.BatchPredictor;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.TableSource;
import org.jspecify.annotations.Nullable;

/** Where train and predict find the tables that a cluster reads and writes. */
public interface ClusterTables {
    /** Empty if the table is one that the command line reads itself. */
    Optional<TableSource> source(String data, ReadOptions options);

    /**
     * Writes the predictions for a table that the cluster reads.
     *
     * @return false, having done nothing, for any other table
     */
    boolean predict(BatchPredictor predictor, String data, ReadOptions options, Output output);

    /**
     * What predict was asked to write.
     *
     * @param path null for standard output
     */
    record Output(@Nullable String path, List<String> ids, boolean rawText) {}
}
