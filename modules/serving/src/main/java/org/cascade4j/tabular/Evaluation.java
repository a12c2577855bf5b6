package org.cascade4j.tabular;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cascade4j.Spi;
import org.cascade4j.Warning;
import org.cascade4j.tabular.drift.DriftCount;
import org.cascade4j.tabular.internal.display.TextTable;
import org.cascade4j.tabular.internal.score.EvaluationTally;
import org.cascade4j.tabular.internal.score.ScoredRows;
import org.cascade4j.tabular.metrics.Metrics;
import org.jspecify.annotations.Nullable;

/** A model measured on some rows. Its {@code toString} is what the {@code evaluate} command prints. */
public final class Evaluation {
    private final TableModel model;
    private final Metrics metrics;
    private final @Nullable Metrics baseline;
    private final @Nullable Metrics lastYear;
    private final List<DriftCount> drift;
    private final ScoredRows sample;
    private final List<Warning> warnings;

    Evaluation(
            TableModel model,
            EvaluationTally tally,
            ScoredRows sample,
            List<DriftCount> drift,
            List<Warning> warnings) {
        this.model = model;
        metrics = tally.metrics();
        baseline = tally.baselineMetrics();
        lastYear = tally.lastYearMetrics();
        this.sample = sample;
        this.drift = List.copyOf(drift);
        this.warnings = List.copyOf(warnings);
    }

    /** Returns the model that was measured. */
    public TableModel model() {
        return model;
    }

    /** Returns how well it did. */
    public Metrics metrics() {
        return metrics;
    }

    /**
     * Returns how well a constant did on the same rows: the training rows' class shares, or their mean, median or
     * quantile as the loss has it. A model that was trained on arrays or saved in format version 1 has none.
     */
    public Optional<Metrics> baseline() {
        return Optional.ofNullable(baseline);
    }

    /** Returns how well last year's value did on the rows that continue one of the model's series; empty if none does. */
    public Optional<Metrics> lastYearBaseline() {
        return Optional.ofNullable(lastYear);
    }

    /** Returns how many of the rows are unlike the training rows, by column and kind, the most frequent first. */
    public List<DriftCount> drift() {
        return drift;
    }

    /** Returns what reading the rows turned up, drift included. */
    public List<Warning> warnings() {
        return warnings;
    }

    /** Returns the main figures, with a line for each target and one for each baseline. */
    @Spi
    public TextTable table() {
        Map<String, Metrics> lines = new LinkedHashMap<>(byTarget());
        if (lines.size() > 1) {
            lines.put("(all)", metrics);
        }
        baseline().ifPresent(constant -> lines.put("(constant baseline)", constant));
        lastYearBaseline().ifPresent(naive -> lines.put("(last year's value)", naive));
        return MetricsTables.figures("target", lines);
    }

    private Map<String, Metrics> byTarget() {
        return metrics.targets().isEmpty() ? Map.of(model.targets().get(0), metrics) : metrics.targets();
    }

    /** Returns a sample of the rows with their predictions, for the report. */
    @Spi
    public ScoredRows sample() {
        return sample;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(table().text());
        byTarget().forEach((target, own) -> text.append(MetricsTables.classDetails(target, own)));
        return text.toString();
    }
}
