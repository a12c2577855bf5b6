package org.cascade4j.tabular;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Model;
import org.cascade4j.Provenance;
import org.cascade4j.Spi;
import org.cascade4j.internal.model.ConformalIntervals;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.explain.ShapleyExplainer;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.internal.io.AtomicFile;
import org.cascade4j.tabular.internal.schema.CellEncoder;
import org.cascade4j.tabular.internal.score.DecisionRule;
import org.cascade4j.tabular.internal.score.RowScanner;
import org.cascade4j.tabular.internal.store.ModelFile;
import org.cascade4j.tabular.source.TableSource;
import org.jspecify.annotations.Nullable;

/**
 * A model with the columns that it reads: what a model file holds. It is immutable and serves any number of threads. It is serialized as its file.
 * Loading, predicting, evaluating and explaining do not use ND4J.
 *
 * <p>A row is each column's value by name: a number, a boolean, text as a file would have it, or a date or time. Null
 * is a missing value, and other columns are ignored.
 */
public final class TableModel implements Serializable {
    private static final long serialVersionUID = 1;
    private final TrainedModel trained;
    private final Model model;
    private final CellEncoder encoder;
    private final int exposure;
    private @Nullable ShapleyExplainer shapley;

    TableModel(TrainedModel trained) {
        this.trained = trained;
        model = new Model(trained);
        encoder = new CellEncoder(trained.schema());
        String column = trained.profile().exposureColumn();
        exposure = column == null ? -1 : trained.schema().featureColumns().indexOf(column);
    }

    /**
     * Returns a model that was trained on arrays, with its inputs named x1, x2 and so on, and its classes 0, 1 and so on.
     * Given another table model's {@link #model()}, its columns are that model's {@linkplain #encode encoded} numbers.
     */
    public static TableModel of(Model model) {
        return new TableModel(ArrayModels.of(model.trained()));
    }

    /**
     * Reads a model file, which may be on any file system, such as that of a jar.
     *
     * @throws InvalidInputException if it is missing, damaged, or of a newer format
     */
    public static TableModel load(Path file) {
        return new TableModel(ModelFile.read(file));
    }

    /**
     * Reads a model to the end of a stream, which is left open.
     *
     * @throws InvalidInputException if it cannot be read, is damaged, or is of a newer format
     */
    public static TableModel load(InputStream in) {
        return new TableModel(ModelFile.read(requireNonNull(in, "the stream is null"), "the stream"));
    }

    /**
     * Reads a model from the class path, as {@link Class#getResourceAsStream} finds it: a name that starts with a slash
     * is from the root, and any other is within the class's package.
     *
     * @throws InvalidInputException if it is missing, damaged, or of a newer format
     */
    public static TableModel loadResource(Class<?> owner, String name) {
        try (InputStream in = owner.getResourceAsStream(name)) {
            if (in == null) {
                throw new InvalidInputException("there is no resource " + Words.quote(name)
                        + (name.startsWith("/")
                                ? " on the class path"
                                : " beside " + owner.getName()
                                        + "; a name from the class path's root starts with a slash"));
            }
            return new TableModel(ModelFile.read(in, Words.printable(name)));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /**
     * Writes a model file, whole or not at all. It replaces only another model.
     *
     * @throws InvalidInputException if a file of another kind is there
     * @throws UncheckedIOException if it cannot be written
     */
    public void save(Path file) {
        ModelFile.KIND.requireReplaceable(file);
        AtomicFile.write(file, out -> ModelFile.write(out, trained));
    }

    /**
     * Writes the model to a stream, which is left open.
     *
     * @throws UncheckedIOException if it cannot be written
     */
    public void save(OutputStream out) {
        try {
            ModelFile.write(out, trained);
        } catch (IOException failure) {
            throw new UncheckedIOException("cannot write the model: " + failure.getMessage(), failure);
        }
    }

    /** Returns the network, whose inputs are the columns once {@linkplain #encode encoded} as numbers. It does not continue series. */
    public Model model() {
        return model;
    }

    /** Returns whether it predicts classes or values. */
    public Task task() {
        return schema().isClassification() ? Task.CLASSIFICATION : Task.REGRESSION;
    }

    /** Returns the names of the columns that {@link #predict} needs. */
    public List<String> columns() {
        return schema().inputColumns();
    }

    /** Returns the names of what it predicts. */
    public List<String> targets() {
        return schema().targets().stream().map(Target::name).toList();
    }

    /** Returns the first target's classes; empty if it predicts values. Of two, the second is the positive one. */
    public List<String> classes() {
        return schema().targets().get(0).classes();
    }

    /** Returns the data, the seed, the engine and the versions that made it. */
    public Provenance provenance() {
        return model().provenance();
    }

    /** Returns its columns' kinds, its size and its settings, as values and as text. */
    public ModelDescription description() {
        return new ModelDescription(trained);
    }

    /**
     * Returns the prediction for one row, as the command line would make it.
     *
     * @throws InvalidInputException if a column is absent, or its value is not of the column's kind
     */
    public Prediction predict(Map<String, ?> row) {
        double[] inputs = read(row);
        return new Prediction(
                this,
                DecisionRule.LIKELIEST,
                inputs,
                trained.extrapolation()
                        .forecast(inputs, model().predict(trained.cascade().encode(inputs))));
    }

    /**
     * Returns each row's prediction, several times faster than one at a time. {@link BatchPredictor} takes any source.
     *
     * @throws InvalidInputException as {@link #predict} does, with the row's index
     */
    public List<Prediction> predictAll(List<? extends Map<String, ?>> rows) {
        List<double[]> inputs = new ArrayList<>(rows.size());
        for (Map<String, ?> row : rows) {
            try {
                inputs.add(read(row));
            } catch (InvalidInputException refusal) {
                throw new InvalidInputException(
                        "at index " + inputs.size() + ": " + refusal.problem(), refusal.hints(), refusal);
            }
        }
        List<Prediction> predictions = new ArrayList<>(rows.size());
        trained.cascade()
                .columnPredictor(inputs.size())
                .predict(
                        inputs.size(),
                        (into, row) -> System.arraycopy(inputs.get(row), 0, into, 0, into.length),
                        (row, numbers) -> predictions.add(new Prediction(
                                this,
                                DecisionRule.LIKELIEST,
                                inputs.get(row),
                                trained.extrapolation().forecast(inputs.get(row), numbers))));
        return Collections.unmodifiableList(predictions);
    }

    /** Measures the model on a table that has its target, as an {@link Evaluator} does by default. */
    public Evaluation evaluate(TableSource data) {
        return new Evaluator(this).evaluate(data);
    }

    /** Returns what each column adds to one row's prediction, as an {@link Explainer} does by default. */
    public Explanation explain(Map<String, ?> row) {
        return new Explainer(this).explain(row);
    }

    /**
     * Returns a row as the numbers that {@link #model()} takes, and so does a DL4J graph made from it.
     *
     * @throws InvalidInputException as {@link #predict} does
     */
    public double[] encode(Map<String, ?> row) {
        return trained.cascade().encode(read(row));
    }

    /** Returns what each of {@link #encode}'s numbers is, such as {@code age} or {@code colour=red}. */
    public List<String> inputNames() {
        return trained.featureNames();
    }

    /** Returns the read-only description that the export modules work from. */
    @Spi
    public TrainedModel trained() {
        return trained;
    }

    /** One number for each column. */
    private double[] read(Map<String, ?> row) {
        double[] inputs = encoder.encode(row);
        if (exposure >= 0 && inputs[exposure] < 0) {
            throw new InvalidInputException(
                    "the row's " + Words.quote(schema().featureColumns().get(exposure)) + ", " + inputs[exposure]
                            + ", is not an exposure of 0 or more");
        }
        return inputs;
    }

    Schema schema() {
        return trained.schema();
    }

    /** Made when it is first needed, and then kept, as it caches the background's predictions. */
    synchronized ShapleyExplainer shapley() {
        if (shapley == null) {
            shapley = new ShapleyExplainer(trained.cascade(), trained.typicalRows());
        }
        return shapley;
    }

    int targetIndex(String name) {
        List<String> names = targets();
        if (!names.contains(name)) {
            throw new InvalidInputException(
                    "the model has no target " + Words.quote(name) + Words.suggestion(name, names));
        }
        return names.indexOf(name);
    }

    void requireIntervals() {
        if (task() == Task.CLASSIFICATION) {
            throw new InvalidInputException("intervals are for values, and the model predicts classes");
        } else if (trained.intervals().isEmpty()) {
            throw new InvalidInputException(
                    "the model has no intervals: they need at least " + ConformalIntervals.MIN_ROWS
                            + " held-out rows of a table, and a model saved in format version 1 must be trained again");
        }
    }

    void requireIntervals(double level) {
        requireIntervals();
        trained.intervals().forEach(intervals -> intervals.requireLevel(level));
    }

    /** Goes through a table's records, and returns what that turned up. */
    BatchResult scan(TableSource data, List<String> ids, Consumer<RowScanner> work) {
        try (RowScanner scanner = RowScanner.withIds(trained, data, ids)) {
            work.accept(scanner);
            return new BatchResult(scanner.records(), scanner.drift(), scanner.warnings());
        }
    }

    private Object writeReplace() {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        save(file);
        return new SerialForm(file.toByteArray());
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record SerialForm(byte[] file) implements Serializable {
        private Object readResolve() {
            return load(new ByteArrayInputStream(file));
        }
    }

    @Override
    public String toString() {
        return "TableModel[" + String.join(", ", targets()) + " from "
                + Words.count(columns().size(), "column") + "; " + description().size() + "]";
    }
}
