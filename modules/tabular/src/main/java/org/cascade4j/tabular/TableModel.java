package org.cascade4j.tabular;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Model;
import org.cascade4j.internal.fit.ModelBridge;
import org.cascade4j.spi.model.Cascade;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.schema.CellEncoder;
import org.cascade4j.tabular.internal.schema.InputColumn;
import org.cascade4j.tabular.internal.schema.Schema;
import org.cascade4j.tabular.internal.store.ModelFile;

/** A model with the columns that it reads: what a model file holds. It is immutable and serves any number of threads. */
public final class TableModel {
    private final Trained trained;
    private final Model model;

    private final CellEncoder encoder;

    TableModel(Trained trained) {
        this.trained = trained;
        model = ModelBridge.wrap(trained.fitted());
        encoder = new CellEncoder(trained.schema());
    }

    /** Returns a model that was trained on arrays, with its inputs named x1, x2 and so on, and its classes 0, 1 and so on. */
    public static TableModel of(Model model) {
        Cascade fitted = ModelBridge.open(model);
        return new TableModel(new Trained(Schema.of(fitted.preprocessor()), fitted));
    }

    /**
     * Reads a model file.
     *
     * @throws InvalidInputException if it is missing, damaged, or of a newer format
     */
    public static TableModel load(Path file) {
        return new TableModel(ModelFile.read(file));
    }

    /**
     * Writes a model file, whole or not at all.
     *
     * @throws UncheckedIOException if it cannot be written
     */
    public void save(Path file) {
        ModelFile.write(file, trained);
    }

    /** Returns the network, whose inputs are the columns once encoded as numbers. */
    public Model model() {
        return model;
    }

    /** Returns whether it predicts classes or values. */
    public Task task() {
        return trained.schema().task();
    }

    /** Returns the names of the columns that {@link #predict} needs. */
    public List<String> columns() {
        return trained.schema().features().stream().map(InputColumn::name).toList();
    }

    /**
     * Returns the prediction for one row, as the command line would make it. It does not use ND4J.
     *
     * @param row each column's value by name: a number, a boolean, text as a file would have it, or a {@code
     *     java.time} date or time. Null is a missing value, and other columns are ignored.
     * @throws InvalidInputException if a column is absent, or its value is not of the column's kind
     */
    public Prediction predict(Map<String, ?> row) {
        return new Prediction(trained.schema().targets(), model().predict(encode(row)));
    }

    /**
     * Returns a row as the numbers that {@link #model()} takes, and so does a DL4J graph made from it.
     *
     * @throws InvalidInputException as {@link #predict} does
     */
    public double[] encode(Map<String, ?> row) {
        return encoder.encode(row);
    }

    /** Returns what each of {@link #encode}'s numbers is, such as {@code age} or {@code colour=red}. */
    public List<String> inputNames() {
        return trained.schema().inputNames();
    }
}
