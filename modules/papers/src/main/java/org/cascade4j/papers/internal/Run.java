package org.cascade4j.papers.internal;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.cascade4j.GrowthStep;
import org.cascade4j.Output;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.cascade4j.Victory;
import org.cascade4j.spi.data.Dataset;
import org.cascade4j.spi.engine.Rows;
import org.cascade4j.spi.growth.Monitor;
import org.cascade4j.spi.model.Cascade;
import org.cascade4j.spi.model.PreprocessedRows;
import org.cascade4j.spi.network.Topology;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.dataset.DataSplits;
import org.cascade4j.tabular.internal.score.Metrics;
import org.cascade4j.tabular.internal.score.Scorer;
import org.jspecify.annotations.Nullable;

/** One training run's measures, and the decay that it kept at each size if it had one. */
record Run(Map<Measure, Double> measures, List<Double> decays) {
    static Run of(DataSplits problem, Settings settings) {
        long start = System.nanoTime();
        Trained model = Trained.fit(problem, settings.with(Setting.THREADS, 1), Monitor.NONE, null);
        Cascade fitted = model.fitted();
        Topology shape = fitted.topology();
        Map<Measure, Double> measures = new EnumMap<>(Measure.class);
        measures.put(Measure.SECONDS, (System.nanoTime() - start) * 1e-9);
        measures.put(Measure.HIDDEN_UNITS, (double) shape.hidden());
        measures.put(Measure.LAYERS, (double) shape.layers().size());
        measures.put(Measure.CONNECTIONS, (double) shape.connections());
        measures.put(Measure.CONNECTION_CROSSINGS, (double) fitted.connectionCrossings());
        measures.put(Measure.EPOCHS, (double) fitted.epochs());
        if (fitted.settings().get(Setting.VICTORY) != Victory.NONE) {
            measures.put(Measure.VICTORY_PERCENT, fitted.stopReason() == StopReason.VICTORY ? 100.0 : 0);
        }
        Dataset test = problem.test();
        if (test != null) {
            Metrics metrics = Scorer.measure(model, test);
            put(measures, Measure.ERROR_PERCENT, metrics.errorRate(), 100);
            put(measures, Measure.SQUARED_ERROR_PERCENT, metrics.squaredErrorPercent(), 1);
            put(measures, Measure.FVU_PERCENT, metrics.fvu(), 100);
            put(measures, Measure.RMSE, metrics.rmse(), 1);
            if (fitted.preprocessor().output() == Output.SIGMOID) {
                measures.put(Measure.PERCENT_CORRECT, percentCorrect(fitted, test));
            }
        }
        return new Run(
                measures,
                fitted.history().stream()
                        .map(GrowthStep::decay)
                        .filter(Objects::nonNull)
                        .toList());
    }

    private static void put(Map<Measure, Double> measures, Measure measure, @Nullable Double value, double factor) {
        if (value != null) {
            measures.put(measure, factor * value);
        }
    }

    private static double percentCorrect(Cascade fitted, Dataset test) {
        Rows rows = new PreprocessedRows(test.rows(), fitted.preprocessor());
        double threshold = fitted.settings().get(Setting.SCORE_THRESHOLD);
        double[] inputs = new double[rows.inputs()];
        double[] targets = new double[rows.targets()];
        long correct = 0;
        for (int row = 0; row < rows.size(); row++) {
            rows.read(row, inputs, targets);
            double[] outputs = fitted.network().forward(inputs);
            for (int output = 0; output < outputs.length; output++) {
                correct += Math.abs(outputs[output] - targets[output]) <= threshold ? 1 : 0;
            }
        }
        return 100.0 * (double) correct / rows.size() / targets.length;
    }
}
