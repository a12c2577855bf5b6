package org.cascade4j.cuda.internal;

import java.util.List;
import org.cascade4j.Activation;
import org.cascade4j.Loss;
import org.cascade4j.Output;
import org.cascade4j.internal.model.Objective;

/** The numbers that units.cuh's enumerations give to functions and losses. */
final class Codes {
    private static final List<Activation> ACTIVATIONS =
            List.of(Activation.SIGMOID, Activation.GAUSSIAN, Activation.RELU, Activation.TANH);

    private static final List<Output> OUTPUTS = List.of(Output.LINEAR, Output.SIGMOID, Output.LOGISTIC, Output.SOFTMAX);

    private static final List<Loss.Kind> LOSSES = List.of(
            Loss.Kind.SQUARED,
            Loss.Kind.ABSOLUTE,
            Loss.Kind.HUBER,
            Loss.Kind.POISSON,
            Loss.Kind.TWEEDIE,
            Loss.Kind.QUANTILE);

    private Codes() {}

    static long of(Activation activation) {
        return ACTIVATIONS.indexOf(activation);
    }

    /** The kernels' struct Objective. If raw, a sigmoid output's delta is y - t. */
    static Fields of(Objective objective, boolean raw) {
        return new Fields()
                .add(OUTPUTS.indexOf(objective.output()))
                .addDoubles(objective.primeOffset())
                .add(LOSSES.indexOf(objective.loss().kind()))
                .addDoubles(objective.loss().parameter(), Objective.MAX_LOG_MEAN)
                .add(raw);
    }
}
