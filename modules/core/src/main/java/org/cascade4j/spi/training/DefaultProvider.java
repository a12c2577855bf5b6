package org.cascade4j.spi.training;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.cascade4j.Engine;
import org.cascade4j.Examples;
import org.cascade4j.GrowthStep;
import org.cascade4j.Model;
import org.cascade4j.Provider;
import org.cascade4j.Settings;
import org.cascade4j.internal.predict.EnginePredictor;
import org.cascade4j.spi.data.ArrayRows;
import org.cascade4j.spi.data.Dataset;
import org.cascade4j.spi.engine.Rows;
import org.cascade4j.spi.model.Cascade;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.api.ndarray.INDArray;

/** Gives {@code Trainer} and {@code Model} the algorithms and engines of this jar. */
public final class DefaultProvider implements Provider {
    @Override
    public Model train(
            Settings settings, Examples train, @Nullable Examples validation, Consumer<GrowthStep> listener) {
        List<Integer> classes =
                Examples.commonClasses(validation == null ? List.of(train) : List.of(train, validation));
        return new TrainingRun(
                        settings,
                        checkpoint -> listener.accept(checkpoint.progress().latest()))
                .run(dataset(train, classes), validation == null ? null : dataset(validation, classes))
                .model();
    }

    /** The rows that have weight. */
    private static Dataset dataset(Examples examples, List<Integer> classes) {
        Rows rows = new ArrayRows(examples.features(), examples.targets(), examples.weights());
        return new Dataset(rows, classes)
                .select(IntStream.range(0, rows.size())
                        .filter(row -> rows.weight(row) > 0)
                        .toArray());
    }

    @Override
    public Optional<INDArray> predict(Model model, INDArray features, Engine engine) {
        return EnginePredictor.predict(Cascade.of(model), features, engine);
    }
}
