package org.cascade4j.tabular.internal.score;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.tabular.internal.schema.Labels;
import org.cascade4j.tabular.metrics.ClassMetrics;
import org.cascade4j.tabular.metrics.Decisions;
import org.cascade4j.tabular.metrics.Metric;
import org.cascade4j.tabular.metrics.Metrics;
import org.jspecify.annotations.Nullable;

/** The errors of one class target. A row of an unseen class is wrong, with the least probability. */
final class ClassTally {
    private static final double MIN_PROBABILITY = 1e-15;
    private static final double[] THRESHOLDS = {0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95};

    private final List<String> labels;
    private final DecisionRule rule;
    private final long[][] confusion;
    private final double[] actualWeight;
    private final double[] predictedWeight;
    private final double[] correctWeight;
    private final CalibrationTally calibration = new CalibrationTally();

    /** The positive class of two, or else every class; none once there are too many scores to keep. */
    private final List<ScoredClass> ranked = new ArrayList<>();

    private long scoresLeft;
    private double weight;
    private double errors;
    private double logLoss;
    private double brier;

    /** The probabilities that a class got in its own rows and in the others. */
    private record ScoredClass(int index, WeightedScores own, WeightedScores others) {
        Stream<Ranking> ranking() {
            WeightedScores.Sorted positives = own.sorted();
            WeightedScores.Sorted negatives = others.sorted();
            return positives.size() > 0 && negatives.size() > 0
                    ? Stream.of(new Ranking(positives, negatives))
                    : Stream.empty();
        }
    }

    ClassTally(List<String> labels, DecisionRule rule, long maxScores) {
        this.labels = labels;
        this.rule = rule;
        confusion = new long[labels.size()][labels.size()];
        actualWeight = new double[labels.size()];
        predictedWeight = new double[labels.size()];
        correctWeight = new double[labels.size()];
        scoresLeft = maxScores;
        IntStream.range(0, labels.size())
                .filter(index -> !isBinary() || index == rule.positive())
                .forEach(index -> ranked.add(new ScoredClass(index, new WeightedScores(), new WeightedScores())));
    }

    private boolean isBinary() {
        return labels.size() == 2;
    }

    void add(double[] probabilities, int at, int actual, double rowWeight) {
        int chosen = rule.choose(probabilities, at, labels.size());
        weight += rowWeight;
        predictedWeight[chosen] += rowWeight;
        if (actual != Labels.UNSEEN) {
            confusion[actual][chosen]++;
            actualWeight[actual] += rowWeight;
        }
        if (actual == chosen) {
            correctWeight[actual] += rowWeight;
        } else {
            errors += rowWeight;
        }
        double own = actual == Labels.UNSEEN ? 0 : probabilities[at + actual];
        logLoss -= rowWeight * Math.log(Math.max(own, MIN_PROBABILITY));
        double squares = (1 - own) * (1 - own);
        for (int index = 0; index < labels.size(); index++) {
            squares += index == actual ? 0 : probabilities[at + index] * probabilities[at + index];
        }
        brier += rowWeight * (isBinary() ? squares / 2 : squares);
        int judged = isBinary() ? rule.positive() : Vectors.argMax(probabilities, at, at + labels.size()) - at;
        calibration.add(probabilities[at + judged], judged == actual, rowWeight);
        scoresLeft -= ranked.size();
        if (scoresLeft < 0) {
            ranked.clear();
        }
        for (ScoredClass scored : ranked) {
            (scored.index == actual ? scored.own : scored.others).add(probabilities[at + scored.index], rowWeight);
        }
    }

    Metrics metrics(long rows) {
        List<Ranking> rankings = ranked.stream().flatMap(ScoredClass::ranking).toList();
        return new Metrics(
                rows,
                Map.of(
                        Metric.ERROR_RATE,
                        errors / weight,
                        Metric.LOG_LOSS,
                        logLoss / weight,
                        Metric.AUC,
                        mean(rankings, Ranking::auc),
                        Metric.PR_AUC,
                        mean(rankings, Ranking::averagePrecision),
                        Metric.BRIER,
                        brier / weight,
                        Metric.CALIBRATION_ERROR,
                        calibration.expectedError()),
                IntStream.range(0, labels.size()).mapToObj(this::ofClass).toList(),
                Arrays.stream(confusion)
                        .map(counts -> Arrays.stream(counts).boxed().toList())
                        .toList(),
                calibration.bins(),
                isBinary() && !rankings.isEmpty() ? decisions(rankings.get(0)) : null,
                Map.of());
    }

    private static double mean(List<Ranking> rankings, ToDoubleFunction<Ranking> figure) {
        return rankings.stream().mapToDouble(figure).average().orElse(Double.NaN);
    }

    private ClassMetrics ofClass(int index) {
        return new ClassMetrics(
                labels.get(index),
                Arrays.stream(confusion[index]).sum(),
                ratio(correctWeight[index], predictedWeight[index]),
                ratio(correctWeight[index], actualWeight[index]));
    }

    private static @Nullable Double ratio(double part, double whole) {
        return whole > 0 ? part / whole : null;
    }

    private Decisions decisions(Ranking ranking) {
        return new Decisions(
                labels.get(rule.positive()),
                DoubleStream.concat(Arrays.stream(THRESHOLDS), DoubleStream.of(rule.threshold()))
                        .filter(Double::isFinite)
                        .distinct()
                        .sorted()
                        .mapToObj(ranking::at)
                        .toList(),
                ranking.curve());
    }
}
