package org.cascade4j.tabular;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cascade4j.Model;
import org.cascade4j.Setting;
import org.cascade4j.Spi;
import org.cascade4j.Warning;
import org.cascade4j.tabular.internal.display.TextTable;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.metrics.Metrics;
import org.jspecify.annotations.Nullable;

/**
 * A trained model, with what was made of its table and how well it does. Its {@code toString} is what the {@code
 * train} command prints. It holds the table's rows until they are first measured; keep only {@link #model()} to serve.
 */
public final class TrainingResult {
    private final TableModel model;
    private final @Nullable Path modelFile;
    private final DataSummary data;
    private final double seconds;
    private final List<Phase> phases;
    private final List<Warning> warnings;
    private final List<String> notes;
    private @Nullable SplitEvaluator evaluator;
    private Map<String, Evaluation> evaluations = Map.of();

    TrainingResult(
            TableModel model,
            @Nullable Path modelFile,
            DataSummary data,
            double seconds,
            List<Phase> phases,
            List<Warning> warnings,
            SplitEvaluator evaluator) {
        this.modelFile = modelFile;
        this.model = model;
        this.data = data;
        this.seconds = seconds;
        this.phases = phases;
        this.warnings = List.copyOf(warnings);
        this.evaluator = evaluator;
        notes = List.copyOf(evaluator.notes());
    }

    /** Returns the model. */
    public TableModel model() {
        return model;
    }

    /**
     * Returns where the model was saved, if it was. An interrupted run leaves a model that is already there as it is, and
     * saves beside it, as {@code NAME.interrupted.c4j}.
     */
    public Optional<Path> modelFile() {
        return Optional.ofNullable(modelFile);
    }

    /** Returns the task, the columns' kinds and the numbers of rows. */
    public DataSummary data() {
        return data;
    }

    /** Returns the time of training, without that of reading, calibrating, saving and measuring. */
    public double seconds() {
        return seconds;
    }

    /** Returns where the time went, from reading the table to saving the model. */
    public List<Phase> phases() {
        return phases;
    }

    /** Returns what reading and training turned up. The test rows' drift is in their own {@link Evaluation}. */
    public List<Warning> warnings() {
        return warnings;
    }

    /**
     * Returns the model measured on those of {@code train}, {@code validation}, {@code latest_period}, {@code unseen_ids} and {@code
     * test} that exist.
     */
    public synchronized Map<String, Evaluation> evaluations() {
        if (evaluator != null) {
            evaluations = Collections.unmodifiableMap(evaluator.evaluateAll());
            evaluator = null;
        }
        return evaluations;
    }

    /** Returns the metrics of the held-out rows, each predicted without training on it; empty if none were held out. */
    public Optional<Evaluation> validation() {
        return Optional.ofNullable(evaluations().get(SplitEvaluator.VALIDATION));
    }

    /** Returns the metrics of the latest rows, predicted from the earlier ones; empty unless the table has a date. */
    public Optional<Evaluation> latestPeriod() {
        return Optional.ofNullable(evaluations().get(SplitEvaluator.LATEST));
    }

    /** Returns the metrics of some IDs' rows, predicted from the other IDs'; empty unless the table has a repeating ID. */
    public Optional<Evaluation> unseenIds() {
        return Optional.ofNullable(evaluations().get(SplitEvaluator.UNSEEN));
    }

    /** Returns the key of the evaluation that stands for the model: on the test rows, or else the validation or the training rows. */
    @Spi
    public String mainEvaluation() {
        return Stream.of(SplitEvaluator.TEST, SplitEvaluator.VALIDATION)
                .filter(evaluations()::containsKey)
                .findFirst()
                .orElse(SplitEvaluator.TRAIN);
    }

    /** Returns the metrics of the test rows, if there are any. */
    public Optional<Evaluation> test() {
        return Optional.ofNullable(evaluations().get(SplitEvaluator.TEST));
    }

    /** Returns what was grown, how long it took and why it stopped, with a sentence on each line. */
    public String summary() {
        Model network = model.model();
        ModelDescription description = model.description();
        return Words.of(network.settings().get(Setting.ALGORITHM)) + " grew " + description.size() + ".\nIt took "
                + Words.count(network.epochs(), "epoch") + " and " + TextTable.figure(seconds, 2) + " s on the "
                + model.provenance().engine() + " engine, and stopped because " + description.stopReason() + "."
                + description.finding().map(finding -> "\n" + finding).orElse("");
    }

    /** Returns a line for each of {@link #evaluations()}, and one for each baseline on the main one. */
    @Spi
    public TextTable metricsTable() {
        Map<String, Metrics> lines = new LinkedHashMap<>();
        evaluations()
                .forEach((name, evaluation) ->
                        lines.put(name.replace('_', ' ').replace("ids", "IDs"), evaluation.metrics()));
        String main = mainEvaluation();
        Evaluation evaluation = requireNonNull(evaluations().get(main));
        evaluation.baseline().ifPresent(constant -> lines.put("constant baseline (" + main + ")", constant));
        evaluation.lastYearBaseline().ifPresent(naive -> lines.put("last year's value (" + main + ")", naive));
        return MetricsTables.figures("", lines);
    }

    /** Returns how the metrics were made, in sentences. */
    public List<String> metricsNotes() {
        return notes;
    }

    @Override
    public String toString() {
        return summary() + "\n\n" + metricsTable().text()
                + notes.stream().map(note -> note + "\n").collect(Collectors.joining());
    }
}
