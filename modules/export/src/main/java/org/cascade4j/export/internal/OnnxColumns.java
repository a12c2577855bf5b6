package org.cascade4j.export.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import onnx.Onnx.TensorProto.DataType;
import org.cascade4j.tabular.internal.read.ColumnKind;
import org.cascade4j.tabular.internal.schema.CategoricalColumn;
import org.cascade4j.tabular.internal.schema.Labels;
import org.cascade4j.tabular.internal.schema.NumericColumn;
import org.cascade4j.tabular.internal.schema.Schema;
import org.cascade4j.tabular.internal.text.Missing;

/** A schema's encoding as ONNX nodes: an input for each feature in, and one matrix of numbers out. */
final class OnnxColumns {
    private final OnnxGraph graph;
    private final Missing missing;

    private OnnxColumns(OnnxGraph graph, Missing missing) {
        this.graph = graph;
        this.missing = missing;
    }

    static String encode(OnnxGraph graph, Schema schema) {
        OnnxColumns columns = new OnnxColumns(graph, new Missing(schema.missing()));
        return graph.concat(schema.features().stream()
                .map(feature -> feature instanceof CategoricalColumn category
                        ? columns.oneHot(category)
                        : columns.quantity((NumericColumn) feature))
                .toList());
    }

    private String quantity(NumericColumn quantity) {
        String given = graph.input(quantity.name(), DataType.DOUBLE);
        String absent = graph.op("IsNaN", given);
        for (double token : quantity.kind() == ColumnKind.DATE ? new double[0] : missing.numbers()) {
            absent = graph.op("Or", absent, graph.op("Equal", given, graph.constant(token)));
        }
        String value = graph.op("Where", absent, graph.constant(quantity.fill()), given);
        List<String> parts = new ArrayList<>(List.of(value));
        for (double period : quantity.periods()) {
            // ONNX Runtime has no float64 cosine, so it is the sine a quarter turn on.
            String angles = graph.op(
                    "Add",
                    graph.op("Mul", value, graph.constant(2 * Math.PI / period)),
                    graph.constant(0, Math.PI / 2));
            parts.add(graph.op("Mul", graph.op("Sin", angles), graph.toDouble(graph.op("Not", absent))));
        }
        if (quantity.marksMissing()) {
            parts.add(graph.toDouble(absent));
        }
        return graph.concat(parts);
    }

    private String oneHot(CategoricalColumn category) {
        Map<String, Integer> indices = new LinkedHashMap<>();
        category.levels().forEach(level -> indices.put(level, indices.size()));
        for (int index = 0; index < category.levels().size(); index++) {
            String level = category.levels().get(index);
            boolean gap = level.equals(Labels.MISSING);
            for (String text : gap ? missing.keys() : List.of(level)) {
                for (String spelling : spellings(text, gap || !category.matchCase())) {
                    indices.putIfAbsent(spelling, index);
                }
            }
        }
        String index = graph.indexOf(graph.input(category.name(), DataType.STRING), indices);
        return graph.toDouble(graph.op("Equal", index, graph.integers(IntStream.range(0, category.width()))));
    }

    /** ONNX compares text exactly, so a level's usual other spellings are listed beside it. */
    private static List<String> spellings(String text, boolean anyCase) {
        String lower = text.toLowerCase(Locale.ROOT);
        if (text.matches("-?(0|[1-9]\\d{0,14})")) {
            return List.of(text, text + ".0");
        } else if (!anyCase || text.isEmpty()) {
            return List.of(text);
        }
        int second = lower.offsetByCodePoints(0, 1);
        return List.of(
                text,
                lower,
                text.toUpperCase(Locale.ROOT),
                lower.substring(0, second).toUpperCase(Locale.ROOT) + lower.substring(second),
                lower.equals("nan") ? "NaN" : text);
    }
}
