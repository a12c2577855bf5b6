package org.cascade4j;

import java.util.List;
import java.util.function.Consumer;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.train.TrainingRun;
import org.jspecify.annotations.Nullable;

/**
 * Grows networks. A trainer is immutable, and the same examples and settings give the same model every time.
 *
 * <pre>{@code
 * Model model = new Trainer().fit(Examples.classification(features, labels));
 * INDArray probabilities = model.predict(newFeatures);
 * }</pre>
 *
 * <p>Interrupting the thread that trains ends the run with the best network so far, and leaves the thread interrupted.
 */
public final class Trainer {
    private final Settings settings;
    private final Consumer<GrowthStep> listener;

    /** A trainer with the default settings. */
    public Trainer() {
        this(Settings.defaults());
    }

    /** A trainer with these settings. */
    public Trainer(Settings settings) {
        this(settings, step -> {});
    }

    private Trainer(Settings settings, Consumer<GrowthStep> listener) {
        this.settings = settings;
        this.listener = listener;
    }

    /** Returns a trainer that also tells this listener of each size, on the thread that trains. */
    public Trainer withListener(Consumer<GrowthStep> added) {
        return new Trainer(settings, listener.andThen(added));
    }

    /**
     * Trains on the examples, less the {@link Setting#VALIDATION_FRACTION} held out to choose the size.
     *
     * @throws InvalidInputException if the examples or settings cannot be used
     * @throws DivergedException if training runs away
     */
    public Model fit(Examples examples) {
        return train(examples, null);
    }

    /**
     * Trains on all of {@code train}, and returns the size that does best on {@code validation}.
     *
     * @throws InvalidInputException if the examples or settings cannot be used
     * @throws DivergedException if training runs away
     */
    public Model fit(Examples train, Examples validation) {
        return train(train, validation);
    }

    private Model train(Examples train, @Nullable Examples validation) {
        List<Integer> classes =
                Examples.commonClasses(validation == null ? List.of(train) : List.of(train, validation));
        Dataset rows = train.rows(classes);
        TrainingRun run = new TrainingRun(
                settings, checkpoint -> listener.accept(checkpoint.progress().latest()));
        return new Model(
                run.calibrated(run.run(rows, validation == null ? null : validation.rows(classes)), rows, true));
    }
}
