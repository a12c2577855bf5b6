package org.cascade4j.benchmarks;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.cascade4j.Settings;
import org.cascade4j.spi.growth.Monitor;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.dataset.DataSplits;
import org.cascade4j.tabular.internal.score.Metrics;
import org.cascade4j.tabular.internal.score.Scorer;

/**
 * How a learner did on a table.
 *
 * @param error the error rate or the RMSE
 * @param size the number of weights, or of tree nodes
 */
record Score(double error, double seconds, double size) {
    /** Trains one of our models, and measures it on the problem's test rows. */
    static Score of(DataSplits problem, Settings settings) {
        long start = System.nanoTime();
        Trained model = Trained.fit(problem, settings, Monitor.NONE, null);
        double seconds = (System.nanoTime() - start) * 1e-9;
        Metrics metrics = Scorer.measure(model, requireNonNull(problem.test()));
        return new Score(
                requireNonNull(metrics.errorRate() != null ? metrics.errorRate() : metrics.rmse()),
                seconds,
                model.fitted().network().weights().length);
    }

    static Score mean(List<Score> scores) {
        ToDoubleFunction<ToDoubleFunction<Score>> mean =
                part -> scores.stream().mapToDouble(part).average().orElseThrow();
        return new Score(
                mean.applyAsDouble(Score::error), mean.applyAsDouble(Score::seconds), mean.applyAsDouble(Score::size));
    }
}
