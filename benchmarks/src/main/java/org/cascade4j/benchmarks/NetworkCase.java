package org.cascade4j.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cascade4j.Output;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.BatchRows;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.nd4j.linalg.dataset.DataSet;
import org.nd4j.linalg.learning.config.RmsProp;
import org.nd4j.linalg.lossfunctions.LossFunctions.LossFunction;

/** One whole-network epoch of a cascade, update included: beside FANN's, and beside a DL4J graph's. */
record NetworkCase(String name, Shape shape) implements SpeedCase {
    @Override
    public List<Timing> run(int threads, Path data) throws IOException, InterruptedException {
        try (Fann fann = new Fann("network", shape);
                BatchRows loaded = shape.openBatches(Output.SOFTMAX, threads);
                BatchPass pass = loaded.newPass(threads);
                Nd4jThreads limit = new Nd4jThreads(threads)) {
            Stopwatch ours = shape.networkEpochs(pass).warm();
            ComputationGraph graph = graph();
            DataSet rows = shape.dataSet();
            Stopwatch dl4j = () -> Stopwatch.time(() -> graph.fit(rows), 10);
            return List.of(
                    Timing.of(name, threads, ours, "fann", () -> fann.time(shape.epochs()), SAMPLES),
                    Timing.of(name, limit.count(), ours, "dl4j", dl4j.warm(), SAMPLES));
        }
    }

    /** The same cascade in float32. DL4J has no RPROP, so it steps by RMSProp. */
    private ComputationGraph graph() {
        ComputationGraphConfiguration.GraphBuilder builder = new NeuralNetConfiguration.Builder()
                .updater(new RmsProp(0.01))
                .graphBuilder()
                .addInputs("inputs");
        List<String> seen = new ArrayList<>(List.of("inputs"));
        for (int unit = 0; unit < shape.units(); unit++) {
            builder.addLayer(
                    "unit" + unit,
                    new DenseLayer.Builder()
                            .nIn(shape.inputs() + unit)
                            .nOut(1)
                            .activation(org.nd4j.linalg.activations.Activation.SIGMOID)
                            .build(),
                    seen.toArray(String[]::new));
            seen.add("unit" + unit);
        }
        builder.addLayer(
                "outputs",
                new OutputLayer.Builder(LossFunction.MCXENT)
                        .nIn(shape.inputs() + shape.units())
                        .nOut(shape.outputs())
                        .activation(org.nd4j.linalg.activations.Activation.SOFTMAX)
                        .build(),
                seen.toArray(String[]::new));
        ComputationGraph graph =
                new ComputationGraph(builder.setOutputs("outputs").build());
        graph.init();
        return graph;
    }
}
