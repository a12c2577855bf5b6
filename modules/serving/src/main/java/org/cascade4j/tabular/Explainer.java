package org.cascade4j.tabular;

import static java.util.Objects.requireNonNull;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.model.explain.Attribution;
import org.cascade4j.internal.model.explain.Importances;
import org.cascade4j.internal.model.explain.ShapleyExplainer;
import org.cascade4j.internal.model.explain.WeightiestWords;
import org.cascade4j.internal.model.forecast.Forecaster;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.model.schema.SparseColumn;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.internal.schema.CellEncoder;
import org.cascade4j.tabular.internal.schema.SparseScores;
import org.cascade4j.tabular.internal.score.DecisionRule;
import org.cascade4j.tabular.internal.score.RowScanner;
import org.cascade4j.tabular.internal.score.ScannedRow;
import org.cascade4j.tabular.internal.score.TableOutput;
import org.cascade4j.tabular.internal.text.Missing;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.internal.text.Temporals;
import org.cascade4j.tabular.source.ColumnKind;
import org.cascade4j.tabular.source.TableColumn;
import org.cascade4j.tabular.source.TableSource;

/**
 * Explains a model's predictions by the table's own columns; see {@link Explanation}. It is immutable. Tables are read
 * as a {@link BatchPredictor} reads them, and their rows are explained on the common fork-join pool.
 */
public final class Explainer {
    private static final int DEFAULT_CLASS = -1;

    private static final int WORDS = 5;

    private final TableModel model;
    private final int target;
    private final int classIndex;
    private final List<String> ids;
    private final boolean rawText;
    private final boolean force;

    /** An explainer of the first target: of its value, of the second of two classes, or else of the predicted class. */
    public Explainer(TableModel model) {
        this(model, 0, DEFAULT_CLASS, List.of(), false, false);
    }

    private Explainer(TableModel model, int target, int classIndex, List<String> ids, boolean rawText, boolean force) {
        this.model = model;
        this.force = force;
        this.target = target;
        this.classIndex = classIndex;
        this.ids = ids;
        this.rawText = rawText;
    }

    /**
     * Returns an explainer of this target, with no class chosen.
     *
     * @throws InvalidInputException if the model has none of this name
     */
    public Explainer withTarget(String name) {
        return new Explainer(model, model.targetIndex(name), DEFAULT_CLASS, ids, rawText, force);
    }

    /**
     * Returns an explainer of this class's log odds in every row.
     *
     * @throws InvalidInputException if the target has no such class
     */
    public Explainer withClass(String label) {
        if (!classes().contains(label)) {
            throw new InvalidInputException(
                    "the target has no class " + Words.quote(label) + Words.suggestion(label, classes()));
        }
        return new Explainer(model, target, classes().indexOf(label), ids, rawText, force);
    }

    /** Returns an explainer that also writes these columns' cells at the end of each row. */
    public Explainer withIds(String... columns) {
        return new Explainer(model, target, classIndex, List.of(columns), rawText, force);
    }

    /** As {@link BatchPredictor#withRawText}. */
    public Explainer withRawText(boolean raw) {
        return new Explainer(model, target, classIndex, ids, raw, force);
    }

    /** As {@link BatchPredictor#withForce}. */
    public Explainer withForce(boolean replaceAny) {
        return new Explainer(model, target, classIndex, ids, rawText, replaceAny);
    }

    /** Returns what the base and the contributions add up to. */
    public Explanation.Scale scale() {
        return Explanation.Scale.valueOf(model.shapley().scale(target).name());
    }

    /** Returns {@link #scale()} in words, such as {@code the log odds of 'yes'}. */
    public String describeScale() {
        return switch (scale()) {
            case VALUE -> "the prediction";
            case LOG -> "the natural logarithm of the prediction";
            case LOG1P ->
                "the natural logarithm of the prediction plus "
                        + Numbers.format(
                                model.trained().cascade().targets().shifts().get(target));
            case LOG_ODDS ->
                classIndex == DEFAULT_CLASS && classes().size() > 2
                        ? "the log odds of each row's predicted class"
                        : "the log odds of " + Words.quote(classes().get(classIndex == DEFAULT_CLASS ? 1 : classIndex));
        };
    }

    /**
     * Explains one row.
     *
     * @throws InvalidInputException as {@link TableModel#predict} does
     */
    public Explanation explain(Map<String, ?> row) {
        return explain(model.predict(row));
    }

    /**
     * Explains a prediction of this model, such as one from {@link BatchPredictor#stream}.
     *
     * @throws InvalidInputException if another model made it
     */
    public Explanation explain(Prediction prediction) {
        Attribution attribution = attribute(prediction.inputsOf(model));
        Map<String, Double> contributions = new LinkedHashMap<>();
        model.columns().forEach(column -> contributions.put(column, attribution.contributions()[contributions.size()]));
        String label = classes().isEmpty() ? null : classes().get(attribution.classIndex());
        return new Explanation(prediction, scale(), label, attribution.base(), contributions);
    }

    /**
     * Returns, for each column of text, the five words that matter most in one row, the weightiest first. A word's figure is what the
     * prediction would lose without it, on the {@link #scale()}. The words of a sparse column are its {@code index:value} pairs.
     *
     * @throws InvalidInputException as {@link TableModel#predict} does
     */
    public Map<String, Map<String, Double>> words(Map<String, ?> row) {
        double[] inputs = model.predict(row).inputsOf(model);
        int explained = attribute(inputs).classIndex();
        Map<String, Map<String, Double>> words = new LinkedHashMap<>();
        for (SparseColumn column : model.schema().sparseColumns()) {
            words.put(
                    column.name(),
                    words(column, Temporals.text(CellEncoder.cell(row, column.name())), inputs, explained));
        }
        return words;
    }

    private Map<String, Double> words(SparseColumn column, String cell, double[] inputs, int explainedClass) {
        Schema schema = model.schema();
        int first = schema.featureColumns().indexOf(column.name());
        double[] changed = inputs.clone();
        return WeightiestWords.of(
                column.weights(),
                SparseScores.text(cell, new Missing(schema.missing(), schema.notMissing())),
                WORDS,
                scores -> {
                    System.arraycopy(scores, 0, changed, first, scores.length);
                    return model.shapley().total(changed, target, explainedClass);
                });
    }

    /**
     * Writes a row for each record: {@code prediction}, {@code base}, {@code contribution_COLUMN} for each column, and
     * {@code words_COLUMN} for each that has {@link #words}.
     * The file is Parquet or CSV, as {@link BatchPredictor#write} has it.
     */
    public BatchResult write(TableSource data, Path file) {
        if (!force) {
            TableOutput.kind(
                            "a file of explanations",
                            List.of("prediction", "base"),
                            TableOutput.figuresAndIds("(?s)(contribution|words)_.*", ids, model.schema()))
                    .requireReplaceable(file);
        }
        return model.scan(data, ids, scanner -> output(scanner).write(file));
    }

    /** As {@link #write}, but CSV to a stream, which is left open. */
    public BatchResult writeCsv(TableSource data, OutputStream out) {
        return model.scan(data, ids, scanner -> output(scanner).writeCsv(out));
    }

    /** Returns each column's mean absolute contribution over a table's rows. */
    public ColumnImportances importances(TableSource data) {
        List<String> columns = model.columns();
        Importances sums = new Importances(columns.size());
        BatchResult batch = model.scan(
                data,
                List.of(),
                scanner -> scanner.mapInParallel(
                                row -> Optional.ofNullable(row.prediction()).map(predicted -> attribute(row.inputs())))
                        .flatMap(List::stream)
                        .forEachOrdered(attribution -> attribution.ifPresent(sums::add)));
        double[] values = sums.values();
        Map<String, Double> ranked = new LinkedHashMap<>();
        IntStream.range(0, values.length)
                .boxed()
                .sorted(Comparator.comparingDouble(column -> -values[column]))
                .forEach(column -> ranked.put(columns.get(column), values[column]));
        return new ColumnImportances(ranked, batch);
    }

    /** Writes {@link #importances} as the columns {@code column} and {@code importance}, to Parquet or CSV. */
    public BatchResult writeImportances(TableSource data, Path file) {
        if (!force) {
            TableOutput.kind("a file of importances", List.of("column", "importance"), List::isEmpty)
                    .requireReplaceable(file);
        }
        ColumnImportances found = importances(data);
        importanceOutput(found).write(file);
        return found.batch();
    }

    /** As {@link #writeImportances}, but CSV to a stream, which is left open. */
    public BatchResult writeImportancesCsv(TableSource data, OutputStream out) {
        ColumnImportances found = importances(data);
        importanceOutput(found).writeCsv(out);
        return found.batch();
    }

    private TableOutput importanceOutput(ColumnImportances found) {
        return new TableOutput(
                List.of(
                        new TableColumn("column", ColumnKind.CATEGORY),
                        new TableColumn("importance", ColumnKind.NUMBER)),
                List.of(found.byColumn().entrySet().stream()
                                .map(entry -> List.<Object>of(entry.getKey(), entry.getValue()))
                                .toList())
                        .iterator(),
                !rawText);
    }

    private List<String> classes() {
        return model.schema().targets().get(target).classes();
    }

    private Attribution attribute(double[] inputs) {
        ShapleyExplainer shapley = model.shapley();
        Attribution ofCascade = classIndex == DEFAULT_CLASS
                ? shapley.explain(inputs, target)
                : shapley.explain(inputs, target, classIndex);
        List<Forecaster> forecasters = model.trained().extrapolation().forecasters();
        Attribution byFeature = forecasters.isEmpty()
                ? ofCascade
                : shapley.withForecast(ofCascade, inputs, target, forecasters.get(target));
        return new Attribution(
                byFeature.classIndex(), byFeature.base(), model.schema().sumByColumn(byFeature.contributions()));
    }

    private TableOutput output(RowScanner scanner) {
        List<TableColumn> columns = new ArrayList<>();
        columns.add(new TableColumn("prediction", classes().isEmpty() ? ColumnKind.NUMBER : ColumnKind.CATEGORY));
        columns.add(new TableColumn("base", ColumnKind.NUMBER));
        model.columns().forEach(name -> columns.add(new TableColumn("contribution_" + name, ColumnKind.NUMBER)));
        model.schema()
                .sparseColumns()
                .forEach(column -> columns.add(new TableColumn("words_" + column.name(), ColumnKind.CATEGORY)));
        return TableOutput.ofRecords(scanner, columns, this::cells, !rawText);
    }

    private List<Object> cells(ScannedRow row) {
        double[] numbers = requireNonNull(row.prediction());
        Attribution attribution = attribute(row.inputs());
        List<Object> cells = new ArrayList<>();
        if (classes().isEmpty()) {
            cells.add(numbers[target]);
        } else {
            cells.add(new Prediction(model, DecisionRule.LIKELIEST, row.inputs(), numbers).labelOf(target));
        }
        cells.add(attribution.base());
        Arrays.stream(attribution.contributions()).forEach(cells::add);
        List<SparseColumn> sparse = model.schema().sparseColumns();
        for (int i = 0; i < sparse.size(); i++) {
            cells.add(
                    words(sparse.get(i), row.texts().get(i), row.inputs(), attribution.classIndex()).entrySet().stream()
                            .map(word -> String.format(Locale.ROOT, "%s (%+.3g)", word.getKey(), word.getValue()))
                            .collect(Collectors.joining(", ")));
        }
        return cells;
    }
}
