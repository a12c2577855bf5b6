package org.cascade4j.export.internal.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.cascade4j.Warning;
import org.cascade4j.export.internal.svg.Markup;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.tabular.Evaluation;
import org.cascade4j.tabular.ModelDescription;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.TrainingResult;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.internal.score.ScoredRows;
import org.cascade4j.tabular.metrics.Metrics;

/** Lays out the report: one self-contained HTML page, which has no script and loads nothing. */
public final class ReportPage {
    /** A part of the style sheet, which every report has and no other page would. */
    public static final String MARK = "h1, h2, h3, p, li, .words td {";

    private static final int MAX_TARGETS = 8;
    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <title>{}</title><style>
            body { font: 15px/1.45 sans-serif; color: #222; background: #fff; max-width: 1240px; margin: 2em auto; padding: 0 12px }
            h1, h2, h3, p, li, .words td { overflow-wrap: anywhere }
            h1 { font-size: 1.6em }
            h2 { margin-top: 1.6em; border-bottom: 1px solid #ddd }
            p, li { max-width: 52em }
            .row { display: flex; flex-wrap: wrap; gap: 18px; align-items: flex-start; margin: 1em 0 }
            .row > * { max-width: 100% }
            svg { height: auto }
            .scroll { overflow-x: auto }
            table { border-collapse: collapse }
            th, td { padding: 2px 18px 2px 0; text-align: left; vertical-align: top }
            th { border-bottom: 1px solid #ddd }
            .words td:first-child { min-width: 8em }
            .figures { font-variant-numeric: tabular-nums; white-space: nowrap }
            .figures td + td, .figures th + th { text-align: right }
            .matrix th, .matrix td { font-size: 12px; padding: 3px; min-width: 20px; text-align: center; white-space: nowrap; border: 1px solid #eee }
            .matrix tr > :first-child { position: sticky; left: 0; background: #fff }
            .row h3 { margin: 0 0 .5em; font-size: 1em }
            .row > div { margin-right: 24px }
            .upright { writing-mode: vertical-rl }
            @media (max-width: 480px) {
              .row > div { margin: 0 }
              .words, .figures { font-size: 12px }
              th, td { padding-right: 6px }
              .figures th, .figures td:first-child { white-space: normal }
            }
            </style></head><body><h1>{}</h1>
            """;

    private final Evaluation evaluation;
    private final TableModel model;
    private final TrainedModel trained;
    private final String rows;
    private final boolean learned;
    private final Markup page = new Markup();

    /**
     * Starts a page.
     *
     * @param rows the evaluation's, in words such as "the test rows"
     * @param learned whether every part of the model has trained on them
     */
    private ReportPage(Evaluation evaluation, String rows, boolean learned, String title) {
        this.evaluation = evaluation;
        this.rows = rows;
        this.learned = learned;
        model = evaluation.model();
        trained = model.trained();
        page.add(HEAD, title, title);
    }

    public static Markup of(TrainingResult result, String title) {
        String last = result.mainEvaluation();
        Evaluation evaluation = requireNonNull(result.evaluations().get(last));
        ReportPage report = new ReportPage(
                evaluation, "the " + (last.equals("train") ? "training" : last) + " rows", last.equals("train"), title);
        result.summary().lines().forEach(report::paragraph);
        report.page.add("{}", Markup.table(result.metricsTable(), true));
        result.metricsNotes().forEach(report::paragraph);
        return report.finish(Stream.concat(result.warnings().stream(), evaluation.warnings().stream()));
    }

    public static Markup of(Evaluation evaluation, String title) {
        ReportPage report = new ReportPage(evaluation, "the evaluated rows", false, title);
        ModelDescription description = report.model.description();
        report.paragraph("The model has " + description.size() + ".");
        description.finding().ifPresent(report::paragraph);
        report.page.add("{}", Markup.table(evaluation.table(), true));
        return report.finish(evaluation.warnings().stream());
    }

    private Markup finish(Stream<Warning> warnings) {
        warnings(warnings.map(Warning::problem).distinct().toList());
        errors();
        series();
        columns();
        training();
        ModelDescription description = model.description();
        section("Network and columns");
        sideBySide(List.of(NetworkPicture.draw(model), Markup.table(description.columnTable(), false)));
        section("Settings and origin");
        sideBySide(Stream.of(description.settingsTable(), description.provenanceTable())
                .map(table -> Markup.table(table, false))
                .toList());
        return page.add("</body></html>\n");
    }

    private void warnings(List<String> problems) {
        if (!problems.isEmpty()) {
            section("Warnings");
            page.add("<ul>\n");
            problems.forEach(problem -> page.add("<li>{}</li>\n", problem));
            page.add("</ul>\n");
        }
    }

    private void errors() {
        List<Target> targets = trained.schema().targets();
        ScoredRows sample = evaluation.sample();
        Metrics all = evaluation.metrics();
        section(trained.schema().isClassification() ? "Classes and probabilities" : "Errors");
        paragraph("On " + rows
                + (sample.outOfFold() ? ", each predicted by a part of the model that had not yet trained on it." : ".")
                + (targets.size() > MAX_TARGETS ? " These are the first " + MAX_TARGETS + " targets." : ""));
        for (int index = 0, firstEntry = 0; index < Math.min(targets.size(), MAX_TARGETS); index++) {
            Target target = targets.get(index);
            if (targets.size() > 1) {
                page.add("<h3>{}</h3>\n", target.name());
            }
            if (target.classes().isEmpty()) {
                sideBySide(ResidualCharts.draw(sample, index));
            } else {
                Metrics own = all.targets().getOrDefault(target.name(), all);
                sideBySide(ClassCharts.draw(own, sample, index, firstEntry));
                sideBySide(ClassTables.of(own).entrySet().stream()
                        .map(table ->
                                new Markup().add("<div><h3>{}</h3>\n{}</div>\n", table.getKey(), table.getValue()))
                        .toList());
            }
            firstEntry += target.width();
        }
    }

    private void series() {
        model.description().series().ifPresent(series -> {
            section("Forecasts");
            paragraph("The model continues " + series
                    + ". These are the largest, with any other columns at their usual values.");
            sideBySide(SeriesCharts.draw(trained, evaluation.sample()));
        });
    }

    private void columns() {
        ColumnProbe probe = new ColumnProbe(trained, evaluation.sample());
        section("What the model relies on");
        if (!probe.isAffordable()) {
            paragraph("Left out: with this many columns and weights it would take too long.");
            return;
        }
        Importance importance = new Importance(trained, probe);
        paragraph((learned
                        ? "No row was held out, so there is nothing to measure permutation importance on. "
                        : "Permutation importance is the rise in " + importance.measure()
                                + " when a column is shuffled among " + Words.count(probe.size(), "row")
                                + " drawn from " + rows + ". ")
                + "An effect is the mean prediction when every row is given the same value in one column"
                + " (partial dependence). It describes the model, and not cause and effect.");
        List<Markup> pictures = new ArrayList<>(learned ? List.of() : List.of(importance.draw()));
        pictures.addAll(DecisionSurface.draw(trained, evaluation.sample()));
        pictures.addAll(new Effects(trained, probe).draw(importance.ranking()));
        sideBySide(pictures);
    }

    private void training() {
        section("Growth");
        TrainingCharts charts = new TrainingCharts(model.model());
        paragraph(charts.explanation());
        sideBySide(charts.draw());
    }

    private void section(String title) {
        page.add("<h2>{}</h2>\n", title);
    }

    private void paragraph(String words) {
        page.add("<p>{}</p>\n", words);
    }

    /** Sets pictures and tables in rows that wrap to fit the window. */
    private void sideBySide(List<Markup> parts) {
        page.add("<div class=\"row\">\n");
        parts.forEach(part -> page.add("{}", part));
        page.add("</div>\n");
    }
}
