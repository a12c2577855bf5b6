package org.cascade4j.tabular.internal.comparison;

import java.util.EnumMap;
import java.util.Map;
import org.cascade4j.Model;
import org.cascade4j.Output;
import org.cascade4j.Setting;
import org.cascade4j.StopReason;
import org.cascade4j.Victory;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.network.Activations;
import org.cascade4j.tabular.comparison.RunMeasure;
import org.cascade4j.tabular.internal.score.DecisionRule;
import org.cascade4j.tabular.internal.score.EvaluationTally;
import org.cascade4j.tabular.metrics.Metric;
import org.jspecify.annotations.Nullable;

/** Measures one run of a comparison. */
public final class RunMeasures {
    private static final Map<Metric, RunMeasure> AS_THEY_ARE = Map.of(
            Metric.LOG_LOSS, RunMeasure.LOG_LOSS,
            Metric.AUC, RunMeasure.AUC,
            Metric.SQUARED_ERROR_PERCENT, RunMeasure.SQUARED_ERROR_PERCENT,
            Metric.RMSE, RunMeasure.RMSE,
            Metric.MAE, RunMeasure.MAE,
            Metric.POISSON_DEVIANCE, RunMeasure.POISSON_DEVIANCE,
            Metric.TWEEDIE_DEVIANCE, RunMeasure.TWEEDIE_DEVIANCE,
            Metric.PINBALL_LOSS, RunMeasure.PINBALL_LOSS);
    private static final Map<Metric, RunMeasure> AS_PERCENT =
            Map.of(Metric.ERROR_RATE, RunMeasure.ERROR_PERCENT, Metric.FVU, RunMeasure.FVU_PERCENT);

    private RunMeasures() {}

    public static Map<RunMeasure, Double> of(TrainedModel trained, @Nullable Dataset test, double seconds) {
        Model model = new Model(trained);
        Map<RunMeasure, Double> measures = new EnumMap<>(Map.of(
                RunMeasure.SECONDS, seconds,
                RunMeasure.HIDDEN_UNITS, (double) model.hiddenUnits(),
                RunMeasure.LAYERS, (double) model.layers(),
                RunMeasure.CONNECTIONS, (double) model.connections(),
                RunMeasure.CONNECTION_CROSSINGS, (double) model.connectionCrossings(),
                RunMeasure.EPOCHS, (double) model.epochs()));
        if (model.settings().find(Setting.VICTORY).orElse(Victory.NONE) != Victory.NONE) {
            measures.put(RunMeasure.VICTORY_PERCENT, model.stopReason() == StopReason.VICTORY ? 100.0 : 0);
        }
        if (test != null) {
            EvaluationTally tally = new EvaluationTally(trained, DecisionRule.LIKELIEST);
            tally.addAll(test.rows());
            tally.metrics().values().forEach((metric, value) -> {
                if (AS_THEY_ARE.containsKey(metric)) {
                    measures.put(AS_THEY_ARE.get(metric), value);
                } else if (AS_PERCENT.containsKey(metric)) {
                    measures.put(AS_PERCENT.get(metric), 100 * value);
                }
            });
            if (trained.cascade().targets().output() == Output.SIGMOID) {
                measures.put(
                        RunMeasure.PERCENT_CORRECT,
                        percentCorrect(
                                trained.cascade(), test.rows(), model.settings().get(Setting.SCORE_THRESHOLD)));
            }
        }
        return measures;
    }

    private static double percentCorrect(Cascade cascade, Rows rows, double threshold) {
        double[] inputs = new double[rows.inputs()];
        double[] targets = new double[rows.targets()];
        double[] wanted = new double[cascade.targets().outputs()];
        long correct = 0;
        for (int row = 0; row < rows.size(); row++) {
            rows.read(row, inputs, targets);
            cascade.targets().encode(targets, wanted);
            double[] sums = cascade.sums(cascade.encode(inputs));
            for (int output = 0; output < sums.length; output++) {
                correct += Math.abs(Activations.sigmoid(sums[output]) - wanted[output]) <= threshold ? 1 : 0;
            }
        }
        return 100.0 * (double) correct / rows.size() / wanted.length;
    }
}
