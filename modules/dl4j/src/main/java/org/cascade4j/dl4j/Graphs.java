package org.cascade4j.dl4j;

import static java.util.Objects.requireNonNull;

import java.util.Set;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Model;
import org.cascade4j.Trainer;
import org.cascade4j.dl4j.internal.Wiring;
import org.cascade4j.internal.fit.ModelBridge;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.Task;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.nd4j.linalg.dataset.api.iterator.DataSetIterator;

/**
 * Makes DL4J graphs of standard layers from grown networks. A graph takes the rows that its model takes, and has one
 * output for each class target, or one for all the values. It can be trained further; it is set up with Adam at a rate
 * of 1e-4, and its scaling layers are frozen.
 */
public final class Graphs {
    private Graphs() {}

    /** Returns a float64 graph that predicts what the model does. */
    public static ComputationGraph of(Model model) {
        return Wiring.standalone(ModelBridge.open(model));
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
        return Wiring.onto(base, layer, ModelBridge.open(head));
    }
}
