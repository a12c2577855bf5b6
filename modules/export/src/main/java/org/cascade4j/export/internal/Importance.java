package org.cascade4j.export.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.schema.InputColumn;
import org.cascade4j.tabular.internal.score.EvaluationSet;
import org.cascade4j.tabular.internal.score.Metrics;
import org.cascade4j.tabular.internal.score.Scorer;
import org.cascade4j.tabular.internal.text.TextTable;

/** Permutation importance (Breiman 2001): how much the error rises when one column is shuffled among the rows. */
final class Importance {
    private static final int MAX_ROWS = 2000;
    private static final int MIN_ROWS = 100;
    private static final int MAX_BARS = 25;

    /** Multiplications to spend, which take a few seconds. */
    private static final double BUDGET = 2e10;

    private Importance() {}

    /** Each column's rise in log loss or RMSE, largest first; nothing for a model too wide to measure quickly. */
    static List<Map.Entry<String, Double>> of(Trained model, List<EvaluationSet> held) {
        List<InputColumn> features = model.schema().features();
        double affordable = BUDGET / features.size() / held.get(0).network().weights().length;
        if (affordable < MIN_ROWS / 5.0) {
            return List.of();
        }
        List<Sampled> samples = Sampled.of(held, (int) Math.max(MIN_ROWS, Math.min(affordable, MAX_ROWS)));
        double base = error(model, samples, 0, 0);
        List<Map.Entry<String, Double>> rises = new ArrayList<>();
        int at = 0;
        for (InputColumn feature : features) {
            rises.add(Map.entry(feature.name(), error(model, samples, at, at + feature.width()) - base));
            at += feature.width();
        }
        rises.sort(Map.Entry.<String, Double>comparingByValue().reversed());
        return rises;
    }

    private static double error(Trained model, List<Sampled> samples, int from, int to) {
        Scorer scorer = new Scorer(model.schema().targets());
        for (Sampled sample : samples) {
            double[][] predictions = sample.predict(model.fitted().preprocessor(), from, to);
            IntStream.range(0, sample.size())
                    .forEach(
                            row -> scorer.add(predictions[row], sample.targets().get(row)));
        }
        Metrics metrics = scorer.metrics();
        return requireNonNull(metrics.logLoss() != null ? metrics.logLoss() : metrics.rmse());
    }

    static Markup draw(List<Map.Entry<String, Double>> rises) {
        Markup bars = new Markup();
        double max = Math.max(rises.get(0).getValue(), Double.MIN_NORMAL);
        double top = 6;
        for (Map.Entry<String, Double> rise : rises.subList(0, Math.min(rises.size(), MAX_BARS))) {
            double length = 400 * Math.max(0, rise.getValue()) / max;
            bars.add(
                            "<text x=\"230\" y=\"{}\" text-anchor=\"end\">{}</text>",
                            top + 11,
                            Markup.shortened(rise.getKey(), 30))
                    .add(
                            "<rect x=\"238\" y=\"{}\" width=\"{}\" height=\"14\" fill=\"{}\"/>",
                            top,
                            length,
                            Chart.colour(0))
                    .add(
                            "<text x=\"{}\" y=\"{}\">{}</text>\n",
                            244 + length,
                            top + 11,
                            TextTable.figure(rise.getValue(), 2));
            top += 19;
        }
        if (rises.size() > MAX_BARS) {
            bars.add("<text x=\"238\" y=\"{}\">and {} more, with less</text>\n", top + 11, rises.size() - MAX_BARS);
        }
        return Markup.svg(720, top + 20, "Permutation importance", bars);
    }
}
