package org.cascade4j.dl4j.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.cascade4j.Loss;
import org.cascade4j.Output;
import org.cascade4j.dl4j.internal.GraphDraft.Training;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.Scale;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.util.Vectors;
import org.deeplearning4j.nn.conf.graph.ElementWiseVertex;
import org.deeplearning4j.nn.conf.layers.LossLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.lossfunctions.LossFunctions.LossFunction;

/** The layers from all of a cascade's units to its probabilities, or to its values in the targets' units. */
final class OutputLayers {
    private final GraphDraft draft;
    private final Cascade cascade;
    private final TargetCoding targets;
    private final String features;

    OutputLayers(GraphDraft draft, Cascade cascade, String features) {
        this.draft = draft;
        this.cascade = cascade;
        this.features = features;
        targets = cascade.targets();
    }

    /** The factor that the head's weights need: the papers' sigmoid is tanh(z/2)/2. */
    double gain() {
        return targets.classes().isEmpty() && targets.output() == Output.SIGMOID ? 0.5 : 1;
    }

    /** Returns the graph's outputs. The head has a row of weights on the units for each entry of a prediction. */
    List<String> add(String units, List<double[]> head, Loss loss) {
        return targets.classes().isEmpty() ? List.of(values(units, head, loss)) : classes(units, head);
    }

    private List<String> classes(String units, List<double[]> head) {
        List<String> outputs = new ArrayList<>();
        int at = 0;
        for (int count : targets.classes()) {
            OutputLayer layer = new OutputLayer.Builder(LossFunction.MCXENT)
                    .activation(Activation.SOFTMAX)
                    .build();
            String name = "output" + (at == 0 ? "" : outputs.size() + 1);
            outputs.add(draft.dense(name, layer, Training.TRAINED, head.subList(at, at + count), units));
            at += count;
        }
        return outputs;
    }

    private String values(String units, List<double[]> head, Loss loss) {
        Activation function = targets.output() == Output.SIGMOID ? Activation.TANH : Activation.IDENTITY;
        String scaled = draft.dense("scaled_output", GraphDraft.denseLayer(function), Training.TRAINED, head, units);
        String values =
                perTarget("unscale", Activation.IDENTITY, scale -> gain() * scale.divisor(), Scale::offset, scaled);
        if (targets.link() != TargetCoding.Link.IDENTITY) {
            values = timesExposure(exponential(values));
        }
        LossFunction nearest = loss.hasLogLink()
                ? LossFunction.POISSON
                : loss.kind() == Loss.Kind.ABSOLUTE ? LossFunction.MEAN_ABSOLUTE_ERROR : LossFunction.MSE;
        return draft.layer(
                "output",
                new LossLayer.Builder(nearest).activation(Activation.IDENTITY).build(),
                values);
    }

    /**
     * DL4J has no exponential activation, but the logistic function of v - c is e^(v - c) to the last bit while v is
     * well below c. The offset c is as large as the number type has room for.
     */
    private String exponential(String logarithms) {
        double offset = draft.type() == DataType.DOUBLE ? TargetCoding.MAX_LOGARITHM + 40 : 50;
        String shrunk = perTarget("exp_shrunk", Activation.SIGMOID, scale -> 1, scale -> -offset, logarithms);
        return draft.affine(
                "exp",
                Activation.RELU,
                Training.FROZEN,
                Vectors.filled(targets.shifts().size(), Math.exp(offset)),
                targets.shifts().stream().mapToDouble(shift -> -shift).toArray(),
                shrunk);
    }

    private String timesExposure(String rates) {
        if (targets.exposureFeature() == TargetCoding.NO_EXPOSURE) {
            return rates;
        }
        List<double[]> copies = Collections.nCopies(
                targets.predictions(), GraphDraft.unitOfOneInput(cascade.features(), targets.exposureFeature(), 1, 0));
        String exposure = draft.dense(
                "exposure", GraphDraft.denseLayer(Activation.IDENTITY), Training.DETACHED, copies, features);
        return draft.vertex("times_exposure", new ElementWiseVertex(ElementWiseVertex.Op.Product), rates, exposure);
    }

    private String perTarget(
            String name,
            Activation function,
            ToDoubleFunction<Scale> factor,
            ToDoubleFunction<Scale> constant,
            String input) {
        return draft.affine(
                name,
                function,
                Training.FROZEN,
                targets.scales().stream().mapToDouble(factor).toArray(),
                targets.scales().stream().mapToDouble(constant).toArray(),
                input);
    }
}
