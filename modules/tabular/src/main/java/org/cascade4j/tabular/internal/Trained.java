package org.cascade4j.tabular.internal;

import org.cascade4j.Settings;
import org.cascade4j.spi.growth.Checkpoint;
import org.cascade4j.spi.growth.Monitor;
import org.cascade4j.spi.model.Cascade;
import org.cascade4j.spi.model.Preprocessor;
import org.cascade4j.spi.training.TrainingRun;
import org.cascade4j.tabular.internal.dataset.DataSplits;
import org.cascade4j.tabular.internal.schema.Schema;
import org.jspecify.annotations.Nullable;

/** A model with the columns that it reads. */
public record Trained(Schema schema, Cascade fitted) {
    public Trained {
        Preprocessor preprocessor = fitted.preprocessor();
        if (schema.inputs() != preprocessor.columns()
                || !schema.classes().equals(preprocessor.classes())
                || schema.targets().size()
                        != preprocessor.targets().size()
                                + preprocessor.classes().size()) {
            throw new IllegalArgumentException("the columns and the network differ in size");
        }
    }

    public static Trained fit(DataSplits problem, Settings settings, Monitor monitor, @Nullable Checkpoint paused) {
        return new Trained(
                problem.schema(),
                new TrainingRun(settings, monitor, paused).run(problem.train(), problem.validation()));
    }
}
