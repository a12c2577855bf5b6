package org.cascade4j.tabular;

import static java.util.Objects.requireNonNull;

import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Spi;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.tabular.internal.score.DecisionRule;
import org.cascade4j.tabular.internal.score.RowScanner;
import org.cascade4j.tabular.internal.score.ScannedRow;
import org.cascade4j.tabular.internal.score.TableOutput;
import org.cascade4j.tabular.source.ColumnKind;
import org.cascade4j.tabular.source.TableColumn;
import org.cascade4j.tabular.source.TableSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Predicts every record of a table, in order and a batch at a time, so that memory does not grow with the table.
 * Columns are found by name, and no target is needed. It is immutable.
 *
 * <p>Each method throws {@link InvalidInputException} if a column is absent, or at a record that cannot be read unless
 * the source skips such records. A skipped record keeps its place, without a prediction.
 */
public final class BatchPredictor implements Serializable {
    private static final long serialVersionUID = 1;
    private final TableModel model;
    private final DecisionRule rule;
    private final List<String> ids;
    private final @Nullable Double level;
    private final boolean rawText;
    private final boolean force;

    /** A predictor of this model that chooses the likeliest class. */
    public BatchPredictor(TableModel model) {
        this(model, DecisionRule.LIKELIEST, List.of(), null, false, false);
    }

    private BatchPredictor(
            TableModel model,
            DecisionRule rule,
            List<String> ids,
            @Nullable Double level,
            boolean rawText,
            boolean force) {
        this.model = model;
        this.force = force;
        this.rule = rule;
        this.ids = ids;
        this.level = level;
        this.rawText = rawText;
    }

    /** Returns a predictor that also gives these columns' cells with each prediction. */
    public BatchPredictor withIds(String... columns) {
        return new BatchPredictor(model, rule, List.of(columns), level, rawText, force);
    }

    /**
     * Returns a predictor that chooses the positive class from this probability up.
     *
     * @throws InvalidInputException unless it is from 0 to 1, and each target has two classes
     */
    public BatchPredictor withThreshold(double probability) {
        return new BatchPredictor(model, rule.withThreshold(probability, targets()), ids, level, rawText, force);
    }

    /**
     * Returns a predictor whose threshold is about this class, rather than the second of {@link TableModel#classes()}.
     *
     * @throws InvalidInputException unless the model has one target, with this class and one other
     */
    public BatchPredictor withPositiveClass(String label) {
        return new BatchPredictor(model, rule.withPositive(label, targets()), ids, level, rawText, force);
    }

    /**
     * Returns a predictor that also writes the columns {@code lower} and {@code upper} of {@link Prediction#interval}.
     *
     * @throws InvalidInputException if the model has no intervals of this level
     */
    public BatchPredictor withInterval(double coverage) {
        model.requireIntervals(coverage);
        return new BatchPredictor(model, rule, ids, coverage, rawText, force);
    }

    /** Returns a predictor that, if true, writes no apostrophe before CSV text that a spreadsheet would run as a formula. */
    public BatchPredictor withRawText(boolean raw) {
        return new BatchPredictor(model, rule, ids, level, raw, force);
    }

    /** Returns a predictor whose {@linkplain #write file}, if true, replaces a file of any kind, and not only earlier predictions. */
    public BatchPredictor withForce(boolean replaceAny) {
        return new BatchPredictor(model, rule, ids, level, rawText, replaceAny);
    }

    /** Gives each record to the action, and returns the counts of drift and the warnings. */
    public BatchResult forEach(TableSource data, Consumer<? super PredictedRow> action) {
        return model.scan(data, ids, scanner -> scanner.forEachRemaining(row -> action.accept(predicted(row))));
    }

    /**
     * Returns the records as a lazy stream, which must be closed. Each prediction has its own {@link Prediction#drift},
     * and the warnings go to SLF4J when the stream is closed.
     */
    public Stream<PredictedRow> stream(TableSource data) {
        RowScanner scanner = RowScanner.withIds(model.trained(), data, ids);
        return scanner.stream().map(this::predicted).onClose(() -> {
            scanner.close();
            scanner.warnings()
                    .forEach(warning ->
                            LoggerFactory.getLogger(BatchPredictor.class).warn("{}", warning));
        });
    }

    /**
     * Writes a row for each record, to a file that is whole or absent: Parquet if its name ends in {@code .parquet},
     * and otherwise CSV.
     *
     * @throws InvalidInputException also if a file is there that holds no predictions; see {@link #withForce}
     * @throws UncheckedIOException if it cannot be written
     */
    public BatchResult write(TableSource data, Path file) {
        if (!force) {
            TableOutput.kind(
                            "a file of predictions",
                            List.of("prediction"),
                            TableOutput.figuresAndIds(
                                    "(?s)(prediction|probability|lower|upper)_.*|lower|upper", ids, model.schema()))
                    .requireReplaceable(file);
        }
        return model.scan(data, ids, scanner -> output(scanner).write(file));
    }

    /** As {@link #write}, but CSV to a stream, which is left open. */
    public BatchResult writeCsv(TableSource data, OutputStream out) {
        return model.scan(data, ids, scanner -> output(scanner).writeCsv(out));
    }

    /** Returns the model. */
    public TableModel model() {
        return model;
    }

    /** Returns the columns that {@link #write} starts each row with, before the IDs. */
    @Spi
    public List<TableColumn> figureColumns() {
        List<TableColumn> columns = new ArrayList<>();
        List<Target> targets = targets();
        ColumnKind kind = model.task() == Task.REGRESSION ? ColumnKind.NUMBER : ColumnKind.CATEGORY;
        targets.forEach(target -> columns.add(new TableColumn("prediction" + suffix(target), kind)));
        for (Target target : targets) {
            String prefix = "probability_" + (targets.size() == 1 ? "" : target.name() + "_");
            target.classes().forEach(label -> columns.add(new TableColumn(prefix + label, ColumnKind.NUMBER)));
            if (level != null) {
                columns.add(new TableColumn("lower" + suffix(target), ColumnKind.NUMBER));
                columns.add(new TableColumn("upper" + suffix(target), ColumnKind.NUMBER));
            }
        }
        return columns;
    }

    /** Gives the action each record's cells in the {@link #figureColumns}, or nothing for a record that is skipped. */
    @Spi
    public BatchResult forEachFigures(TableSource data, Consumer<Optional<List<Object>>> action) {
        return model.scan(
                data,
                ids,
                scanner -> scanner.forEachRemaining(
                        row -> action.accept(row.prediction() == null ? Optional.empty() : Optional.of(cells(row)))));
    }

    private List<Target> targets() {
        return model.schema().targets();
    }

    private PredictedRow predicted(ScannedRow row) {
        return new PredictedRow(
                row.index(),
                Optional.ofNullable(row.prediction())
                        .map(numbers -> new Prediction(model, rule, row.inputs(), numbers)),
                row.ids());
    }

    private TableOutput output(RowScanner scanner) {
        return TableOutput.ofRecords(scanner, figureColumns(), this::cells, !rawText);
    }

    private String suffix(Target target) {
        return target.name().equals(targets().get(0).name()) ? "" : "_" + target.name();
    }

    private List<Object> cells(ScannedRow row) {
        double[] numbers = requireNonNull(row.prediction());
        Prediction prediction = new Prediction(model, rule, row.inputs(), numbers);
        List<Object> cells = new ArrayList<>();
        for (int target = 0;
                model.task() == Task.CLASSIFICATION && target < targets().size();
                target++) {
            cells.add(prediction.labelOf(target));
        }
        Arrays.stream(numbers).forEach(cells::add);
        for (int target = 0; level != null && target < targets().size(); target++) {
            Interval interval = prediction.intervalOf(target, level);
            cells.addAll(List.of(interval.lower(), interval.upper()));
        }
        return cells;
    }
}
