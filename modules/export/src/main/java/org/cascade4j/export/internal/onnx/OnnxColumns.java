package org.cascade4j.export.internal.onnx;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import onnx.Onnx.TensorProto.DataType;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.tabular.internal.schema.MissingCells;
import org.cascade4j.tabular.source.ColumnKind;

/** The graph's inputs: one for each column that the model reads. */
final class OnnxColumns {
    private final OnnxGraph graph;
    private final List<String> missingTexts;
    private final double[] missingNumbers;

    /**
     * A column's values in the graph.
     *
     * @param value a float64, or for a category the level's int64 index, which is -1 if the level is unseen
     * @param missing whether the row has no number, or no known level
     */
    record Column(String value, String missing, boolean category) {}

    private OnnxColumns(OnnxGraph graph, Schema schema) {
        this.graph = graph;
        missingTexts = MissingCells.texts(schema);
        missingNumbers = MissingCells.numbers(schema);
    }

    static List<Column> add(OnnxGraph graph, Schema schema) {
        OnnxColumns columns = new OnnxColumns(graph, schema);
        return schema.features().stream()
                .map(input -> input instanceof CategoricalColumn category
                        ? columns.category(category)
                        : columns.number(input))
                .toList();
    }

    private Column number(InputColumn column) {
        String value = graph.input(column.name(), DataType.DOUBLE);
        String missing = graph.op("IsNaN", value);
        boolean temporal = column.kind() == ColumnKind.DATE || column.kind() == ColumnKind.TIME;
        for (double token : temporal ? new double[0] : missingNumbers) {
            missing = graph.op("Or", missing, graph.op("Equal", value, graph.constant(token)));
        }
        return new Column(value, missing, false);
    }

    /** As in the model, a level's exact text comes first, then the spellings of no value, then a level's other spellings. */
    private Column category(CategoricalColumn column) {
        List<String> levels = column.levels();
        Map<String, Integer> indices = new LinkedHashMap<>();
        IntStream.range(0, levels.size()).forEach(index -> indices.put(levels.get(index), index));
        int missingLevel = levels.indexOf(CategoricalColumn.MISSING);
        missingTexts.stream()
                .flatMap(text -> spellings(text, true).stream())
                .forEach(text -> indices.putIfAbsent(text, missingLevel));
        IntStream.range(0, levels.size())
                .forEach(index -> spellings(levels.get(index), !column.matchCase())
                        .forEach(text -> indices.putIfAbsent(text, index)));
        String index = graph.indexOf(graph.trim(graph.input(column.name(), DataType.STRING)), indices);
        return new Column(index, graph.op("Less", index, graph.integers(IntStream.of(0))), true);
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
