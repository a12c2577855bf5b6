package org.cascade4j.tabular.internal.dataset;

import java.util.List;
import org.cascade4j.spi.data.Dataset;
import org.cascade4j.tabular.internal.schema.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Rows split and encoded, ready to train on.
 *
 * @param test its classes may be {@linkplain Labels#UNSEEN unseen}
 * @param warnings what the user should hear of how the columns were taken
 */
public record DataSplits(
        Schema schema,
        Dataset train,
        @Nullable Dataset validation,
        @Nullable Dataset test,
        List<String> warnings) {}
