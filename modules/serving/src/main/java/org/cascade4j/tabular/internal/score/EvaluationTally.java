package org.cascade4j.tabular.internal.score;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.cascade4j.Loss;
import org.cascade4j.Setting;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.BulkPredictor;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.forecast.Forecaster;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.tabular.metrics.Metrics;
import org.jspecify.annotations.Nullable;

/** Measures a model's predictions and its constant baseline on the same rows, and keeps a sample of them. */
public final class EvaluationTally {
    private static final int MAX_SAMPLE_ROWS = 5000;
    private static final int MAX_SAMPLE_CELLS = 4_000_000;

    private final TrainedModel model;
    private final Scorer scorer;
    private final @Nullable Scorer baselineScorer;
    private final Scorer lastYearScorer;
    private final double[] baseline;
    private final List<SampledRow> sample = new ArrayList<>();
    private final SplittableRandom random = new SplittableRandom(0);
    private final int sampleSize;
    private long rows;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record SampledRow(long index, double[] inputs, double[] targets, double[] prediction, double weight) {}

    public EvaluationTally(TrainedModel model, DecisionRule rule) {
        this.model = model;
        Loss loss = model.summary().settings().find(Setting.LOSS).orElse(Loss.SQUARED);
        baseline = model.profile().baseline().stream()
                .mapToDouble(Double::doubleValue)
                .toArray();
        scorer = new Scorer(model.schema().targets(), loss, rule);
        lastYearScorer = new Scorer(model.schema().targets(), loss, rule);
        baselineScorer = baseline.length == 0 ? null : new Scorer(model.schema().targets(), loss, rule);
        sampleSize = Math.max(
                100,
                Math.min(
                        MAX_SAMPLE_ROWS,
                        MAX_SAMPLE_CELLS / model.schema().features().size()));
    }

    /** Predicts the rows, and adds them. */
    public void addAll(Rows all) {
        double[] inputs = new double[all.inputs()];
        double[] targets = new double[all.targets()];
        double[][] predictions = model.predict(BulkPredictor.ofColumns(model.cascade()), all);
        all.forEachChunk(0, all.size(), (first, chunk) -> {
            for (int row = 0; row < chunk.size(); row++) {
                chunk.read(row, inputs, targets);
                add(inputs, targets, predictions[first + row], chunk.weight(row));
            }
        });
    }

    /** Adds a row of positive weight. The arrays may be used again. */
    public void add(double[] inputs, double[] targets, double[] prediction, double weight) {
        scorer.add(prediction, targets, weight);
        if (baselineScorer != null) {
            baselineScorer.add(baselineFor(inputs), targets, weight);
        }
        addLastYear(inputs, targets, weight);
        long slot = rows < sampleSize ? rows : random.nextLong(rows + 1);
        if (slot < sampleSize) {
            SampledRow row = new SampledRow(rows, inputs.clone(), targets.clone(), prediction.clone(), weight);
            if (slot == sample.size()) {
                sample.add(row);
            } else {
                sample.set((int) slot, row);
            }
        }
        rows++;
    }

    /** Adds the intervals of a row that was added. */
    public void addIntervals(double[] inputs, double[] targets, double[] prediction, double weight, double level) {
        for (int target = 0; target < targets.length; target++) {
            scorer.addInterval(
                    target, model.bounds(inputs, target, prediction[target], level), targets[target], weight);
        }
    }

    private void addLastYear(double[] inputs, double[] targets, double weight) {
        List<Forecaster> forecasters = model.extrapolation().forecasters();
        if (forecasters.isEmpty()) {
            return;
        }
        double[] values = new double[forecasters.size()];
        Arrays.setAll(values, target -> forecasters.get(target).lastYear(inputs));
        if (Vectors.allFinite(values)) {
            lastYearScorer.add(values, targets, weight);
        }
    }

    /** Of the rows that continue a series; null if none does. */
    public @Nullable Metrics lastYearMetrics() {
        return lastYearScorer.rows() == 0 ? null : lastYearScorer.metrics();
    }

    private double[] baselineFor(double[] inputs) {
        if (model.profile().exposureColumn() == null) {
            return baseline;
        }
        double exposure = model.cascade().targets().exposure(model.cascade().encode(inputs));
        return Arrays.stream(baseline).map(rate -> rate * exposure).toArray();
    }

    public Metrics metrics() {
        return scorer.metrics();
    }

    public @Nullable Metrics baselineMetrics() {
        return baselineScorer == null ? null : baselineScorer.metrics();
    }

    /** Held-out rows each come with the model that predicted them. For other rows the list is empty. */
    public ScoredRows sample(List<Cascade> models, boolean outOfFold) {
        sample.sort(Comparator.comparingLong(SampledRow::index));
        return new ScoredRows(
                sample.stream().map(SampledRow::inputs).toArray(double[][]::new),
                sample.stream().map(SampledRow::targets).toArray(double[][]::new),
                sample.stream().mapToDouble(SampledRow::weight).toArray(),
                sample.stream().map(SampledRow::prediction).toArray(double[][]::new),
                sample.stream()
                        .map(row -> models.isEmpty() ? model.cascade() : models.get((int) row.index()))
                        .toList(),
                outOfFold);
    }
}
