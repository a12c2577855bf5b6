package org.cascade4j.export.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import onnx.Onnx.TensorProto.DataType;
import org.cascade4j.Activation;
import org.cascade4j.Output;
import org.cascade4j.spi.model.DenseLayers;
import org.cascade4j.spi.model.Preprocessor;
import org.cascade4j.spi.model.Scale;
import org.cascade4j.spi.model.ScaledInput;
import org.cascade4j.tabular.Task;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.schema.InputColumn;
import org.cascade4j.tabular.internal.schema.Target;
import org.cascade4j.tabular.internal.store.Json;

/** A model as an ONNX graph from raw columns to predictions, all in float64. docs/export.md describes its interface. */
public final class OnnxExport {
    private final OnnxGraph graph;
    private final Preprocessor preprocessor;

    private OnnxExport(Trained model) {
        graph = new OnnxGraph(
                model.schema().features().stream().map(InputColumn::name).toList());
        preprocessor = model.fitted().preprocessor();
    }

    public static void write(Trained model, OutputStream out) throws IOException {
        OnnxExport export = new OnnxExport(model);
        List<Target> targets = model.schema().targets();
        String inputs = export.scaled(OnnxColumns.encode(export.graph, model.schema()));
        String sums = DenseLayers.of(model.fitted()).stream()
                .map(member -> export.sums(inputs, member))
                .reduce((first, second) -> export.graph.op("Add", first, second))
                .orElseThrow();
        if (model.schema().task() == Task.REGRESSION) {
            export.values(sums);
        } else {
            export.classes(sums, targets);
        }
        Map<String, List<String>> classes = new LinkedHashMap<>();
        targets.forEach(target -> classes.put(target.name(), target.classes()));
        export.graph
                .model(Map.of("targets", Json.MAPPER.valueToTree(classes).toString()))
                .writeTo(out);
    }

    private String scaled(String columns) {
        String values = graph.op(
                "Gather",
                "axis",
                1,
                List.of(columns, graph.integers(preprocessor.inputs().stream().mapToInt(ScaledInput::column))));
        if (preprocessor.inputs().stream().anyMatch(ScaledInput::bounded)) {
            values = graph.op("Min", graph.op("Max", values, perInput(ScaledInput::low)), perInput(ScaledInput::high));
        }
        return graph.op(
                "Div",
                graph.op("Sub", values, perInput(input -> input.scale().offset())),
                perInput(input -> input.scale().divisor()));
    }

    private String perInput(ToDoubleFunction<ScaledInput> value) {
        return graph.constant(preprocessor.inputs().stream().mapToDouble(value).toArray());
    }

    private String sums(String inputs, DenseLayers member) {
        String seen = inputs;
        for (List<DenseLayers.Run> layer : member.layers()) {
            List<String> parts = new ArrayList<>(List.of(seen));
            for (DenseLayers.Run run : layer) {
                parts.add(activated(graph.dense(seen, run.weights()), run.activation()));
            }
            seen = graph.concat(parts);
        }
        return graph.dense(seen, member.head());
    }

    private String activated(String sums, Activation activation) {
        return switch (activation) {
            case SIGMOID -> graph.op("Sub", graph.op("Sigmoid", sums), graph.constant(0.5));
            case GAUSSIAN -> graph.op("Exp", graph.op("Neg", graph.op("Mul", sums, sums)));
            case RELU -> graph.op("Relu", sums);
        };
    }

    private void values(String sums) {
        String outputs = preprocessor.output() == Output.SIGMOID ? activated(sums, Activation.SIGMOID) : sums;
        String divisors = graph.constant(
                preprocessor.targets().stream().mapToDouble(Scale::divisor).toArray());
        String offsets = graph.constant(
                preprocessor.targets().stream().mapToDouble(Scale::offset).toArray());
        graph.output(
                "prediction",
                graph.op("Add", graph.op("Mul", outputs, divisors), offsets),
                DataType.DOUBLE,
                preprocessor.predictions());
    }

    private void classes(String logits, List<Target> targets) {
        List<String> labels = new ArrayList<>();
        List<String> probabilities = new ArrayList<>();
        int at = 0;
        for (Target target : targets) {
            String own = graph.op(
                    "Gather", "axis", 1, List.of(logits, graph.integers(IntStream.range(at, at + target.width()))));
            labels.add(graph.labelAt(graph.op("ArgMax", "axis", 1, List.of(own)), target.classes()));
            probabilities.add(graph.op("Softmax", own));
            at += target.width();
        }
        graph.output("prediction", graph.concat(labels), DataType.STRING, targets.size());
        graph.output("probabilities", graph.concat(probabilities), DataType.DOUBLE, at);
    }
}
