package org.cascade4j.export.internal;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.cascade4j.Algorithm;
import org.cascade4j.GrowthStep;
import org.cascade4j.Setting;
import org.cascade4j.tabular.Task;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.dataset.DataSplits;
import org.cascade4j.tabular.internal.schema.Target;
import org.cascade4j.tabular.internal.score.EvaluationSet;
import org.cascade4j.tabular.internal.score.Metrics;
import org.cascade4j.tabular.internal.score.Scorer;
import org.cascade4j.tabular.internal.text.TextTable;
import org.cascade4j.tabular.internal.text.Texts;
import org.jspecify.annotations.Nullable;

/** One self-contained HTML page about a training run. It has no script and loads nothing. */
public final class Report {
    private static final int MAX_TARGETS = 8;
    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <title>{}</title><style>
            body { font: 15px/1.45 sans-serif; color: #222; background: #fff; max-width: 880px; margin: 2em auto; padding: 0 1em }
            h1, h3, td { overflow-wrap: anywhere }
            h2 { margin-top: 1.6em; border-bottom: 1px solid #ddd }
            svg { max-width: 100%; height: auto }
            div { overflow-x: auto }
            table { border-collapse: collapse }
            th, td { padding: 2px 18px 2px 0; text-align: left; vertical-align: top }
            .matrix th, .matrix td { font-size: 12px; padding: 3px; min-width: 20px; text-align: center; white-space: nowrap; border: 1px solid #eee }
            .upright { writing-mode: vertical-rl }
            </style></head><body><h1>{}</h1>
            """;

    private final Trained model;
    private final Markup page = new Markup();

    private Report(Trained model) {
        this.model = model;
    }

    /**
     * Returns the page.
     *
     * @param summary how the run went, in a sentence or two
     */
    public static Markup of(
            Trained model, DataSplits problem, String title, String summary, TextTable metrics, TextTable columns) {
        Map<String, List<EvaluationSet>> sets = EvaluationSet.sets(model.fitted(), problem);
        String last = List.copyOf(sets.keySet()).get(sets.size() - 1);
        List<EvaluationSet> held = requireNonNull(sets.get(last));
        String rows = "On the " + (last.equals("train") ? "training" : last) + " rows"
                + (last.equals("validation") && problem.validation() == null
                        ? ", each predicted by the network that did not train on it."
                        : ".");
        Report report = new Report(model);
        report.page.add(HEAD, title, title).add("<p>{}</p>\n{}", summary, Markup.table(metrics));
        report.growth();
        report.section("Network", "", NetworkPicture.draw(model));
        report.mistakes(held, rows);
        report.importance(held, rows);
        if (Surface.suits(model.schema())) {
            report.section(
                    "Decision surface",
                    "The dots are training rows.",
                    new Surface(model, EvaluationSet.whole(model.fitted(), problem.train())).draw());
        }
        report.section("Columns", "", Markup.table(columns));
        return report.page.add("</body></html>\n");
    }

    private void section(String title, String words, Markup content) {
        page.add("<h2>{}</h2>\n<p>{}</p>\n{}", title, words, content);
    }

    private void growth() {
        List<GrowthStep> history = model.fitted().history();
        double[] units = history.stream().mapToDouble(GrowthStep::hiddenUnits).toArray();
        double[] train = history.stream().mapToDouble(GrowthStep::trainError).toArray();
        double[] validation = present(history, GrowthStep::validationError);
        Axis sizes = Axis.linear("hidden units", Arrays.stream(units));
        Axis errors = Axis.fitting(
                "mean squared error",
                DoubleStream.concat(Arrays.stream(train), Arrays.stream(validation))
                        .toArray());
        Chart chart = new Chart(sizes, errors, false).line("training", units, train);
        if (validation.length > 0) {
            chart.line("validation", units, validation);
        }
        int kept = model.fitted().topology().hidden();
        chart.guide("kept: " + Texts.count(kept, "unit"), kept, errors.min(), kept, errors.max());
        section(
                "Growth",
                "The error of the outputs, on targets as they are scaled for training.",
                chart.draw("Error as units were added", true));
        if (model.fitted().settings().get(Setting.ALGORITHM) == Algorithm.ACASPER && history.size() > 1) {
            Chart decays = new Chart(sizes, new Axis("decay λ", 5e-7, 0.2, true), false)
                    .line(
                            "λ",
                            Arrays.copyOfRange(units, 1, units.length),
                            present(history.subList(1, history.size()), GrowthStep::decay));
            section(
                    "Decay",
                    "The λ of the stage that aCasper kept at each size.",
                    decays.draw("Decay as units were added", true));
        }
    }

    private static double[] present(List<GrowthStep> history, Function<GrowthStep, @Nullable Double> value) {
        return history.stream()
                .map(value)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .toArray();
    }

    private void mistakes(List<EvaluationSet> held, String rows) {
        List<Target> targets = model.schema().targets();
        Metrics all = Scorer.measure(model, held);
        Markup content = new Markup();
        for (int index = 0; index < Math.min(targets.size(), MAX_TARGETS); index++) {
            Target target = targets.get(index);
            Metrics own =
                    all.targets() == null ? all : requireNonNull(all.targets().get(target.name()));
            content.add(
                    "<h3>{}</h3>\n{}",
                    target.name(),
                    own.confusion() == null
                            ? Mistakes.scatter(model, held, index)
                            : Mistakes.confusion(target.classes(), own.confusion()));
        }
        section(
                model.schema().task() == Task.REGRESSION ? "Predicted against actual" : "Confusion matrix",
                rows + (targets.size() > MAX_TARGETS ? " These are the first " + MAX_TARGETS + " targets." : ""),
                content);
    }

    private void importance(List<EvaluationSet> held, String rows) {
        List<Map.Entry<String, Double>> rises = Importance.of(model, held);
        String measure = model.schema().task() == Task.REGRESSION ? "RMSE" : "log loss";
        section(
                "Permutation importance",
                rises.isEmpty()
                        ? "Left out: with this many columns and weights it would take too long."
                        : "The rise in " + measure + " when a column is shuffled. " + rows,
                rises.isEmpty() ? new Markup() : Importance.draw(rises));
    }
}
