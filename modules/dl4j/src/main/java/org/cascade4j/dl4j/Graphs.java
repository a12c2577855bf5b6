package org.cascade4j.dl4j;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Set;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Model;
import org.cascade4j.Spi;
import org.cascade4j.Trainer;
import org.cascade4j.dl4j.internal.GraphFile;
import org.cascade4j.dl4j.internal.GraphTranslator;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.Task;
import org.cascade4j.tabular.internal.io.OutputKind;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.nd4j.linalg.dataset.api.iterator.DataSetIterator;

/**
 * Makes DL4J graphs of standard layers from grown networks. A graph takes the rows that its model takes, and has one
 * output for each class target, or one for all the values. It can be trained further; it is set up with Adam at a rate
 * of 1e-4, and its scaling layers and boosted trees are frozen.
 */
public final class Graphs {
    /** The files that hold what {@link #write} wrote. */
    @Spi
    public static final OutputKind ZIP = new OutputKind("a DL4J export", GraphFile::isExport);

    private Graphs() {}

    /** Returns a float64 graph that predicts what the model does. */
    public static ComputationGraph of(Model model) {
        return GraphTranslator.standalone(model);
    }

    /** Returns a float64 graph that predicts what the model does, from the numbers that {@link TableModel#encode} gives. */
    public static ComputationGraph of(TableModel model) {
        model.trained().requireNoSeries("a DL4J graph");
        return of(model.model());
    }

    /**
     * Writes the model's graph as the zip that DL4J's {@code ModelSerializer} restores, and leaves the stream open. The
     * entry {@code cascade4j-columns.json} says how the graph's inputs are made from a row.
     *
     * @throws UncheckedIOException if the stream fails
     */
    public static void write(TableModel model, OutputStream out) {
        model.trained().requireNoSeries("a DL4J graph");
        model.trained().requireNoSparseColumn("a DL4J file");
        try {
            GraphFile.write(model.trained(), out);
        } catch (IOException failure) {
            throw new UncheckedIOException("cannot write the DL4J model", failure);
        }
    }

    /**
     * Grows a cascade on one layer's activations, and returns one graph: a copy of the base as far as that layer, and
     * then the cascade, in the base's number type. The base is not changed. A {@code MultiLayerNetwork} becomes a base
     * through its {@code toComputationGraph()}.
     *
     * @param layer the name of a layer or vertex whose activations are [rows, features]
     * @throws InvalidInputException if the base has several inputs or no such layer, or as {@link DataSets} does
     */
    public static ComputationGraph growHead(
            ComputationGraph base, String layer, DataSetIterator data, Task task, Trainer trainer) {
        Set<String> names = base.getConfiguration().getVertices().keySet();
        if (base.getNumInputArrays() != 1) {
            throw new InvalidInputException("the base network must have one input, as a DataSet has");
        } else if (!names.contains(layer)) {
            throw new InvalidInputException(
                    "the base network has no layer " + Names.quote(layer) + Names.suggestion(layer, names));
        }
        Model head = trainer.fit(DataSets.examples(
                data, task, rows -> requireNonNull(base.feedForward(rows, false).get(layer))));
        return GraphTranslator.onto(base, layer, head);
    }
}
