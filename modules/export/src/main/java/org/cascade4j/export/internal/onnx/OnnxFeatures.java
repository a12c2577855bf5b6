package org.cascade4j.export.internal.onnx;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import onnx.Onnx.TensorProto.DataType;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.OneHot;

/** A preprocessor's encoders as ONNX nodes. */
final class OnnxFeatures {
    private final OnnxGraph graph;
    private final List<OnnxColumns.Column> columns;

    private OnnxFeatures(OnnxGraph graph, List<OnnxColumns.Column> columns) {
        this.graph = graph;
        this.columns = columns;
    }

    /** The matrix of features, [rows, features]. */
    static String encode(OnnxGraph graph, List<OnnxColumns.Column> columns, List<FeatureEncoder> encoders) {
        OnnxFeatures features = new OnnxFeatures(graph, columns);
        return graph.concat(encoders.stream()
                .filter(encoder -> encoder.width() > 0)
                .map(features::encode)
                .toList());
    }

    private String encode(FeatureEncoder encoder) {
        OnnxColumns.Column column = columns.get(encoder.column());
        if (encoder instanceof FeatureEncoder.Imputed imputed) {
            return unlessMissing(column, column.value(), imputed.fill());
        } else if (encoder instanceof FeatureEncoder.MissingIndicator
                || (encoder instanceof FeatureEncoder.UnseenLevel && !column.category())) {
            return graph.toDouble(column.missing());
        } else if (encoder instanceof FeatureEncoder.Cyclic cyclic) {
            return unlessMissing(column, sineAndCosine(column.value(), cyclic.period()), 0);
        } else if (encoder instanceof FeatureEncoder.Phase phase) {
            String period = graph.constant(phase.period());
            String periods = floor(graph.op("Div", unlessMissing(column, column.value(), 0), period));
            return unlessMissing(column, graph.op("Sub", column.value(), graph.op("Mul", periods, period)), -1);
        } else if (encoder instanceof FeatureEncoder.UnseenLevel unseen) {
            String later = graph.op("Greater", column.value(), graph.integers(IntStream.of(unseen.levels() - 1)));
            return graph.toDouble(graph.op("Or", column.missing(), later));
        } else if (encoder instanceof OneHot oneHot) {
            return graph.toDouble(graph.op("Equal", column.value(), graph.integers(Arrays.stream(oneHot.levels()))));
        }
        return lookUp((LevelTable) encoder);
    }

    private String unlessMissing(OnnxColumns.Column column, String value, double otherwise) {
        return graph.op("Where", column.missing(), graph.constant(otherwise), value);
    }

    /** ONNX Runtime 1.17 has no float64 cosine, so it is the sine a quarter turn on. */
    private String sineAndCosine(String days, double period) {
        String angle = graph.op("Mul", days, graph.constant(2 * Math.PI / period));
        return graph.op("Sin", graph.op("Add", angle, graph.constant(0, Math.PI / 2)));
    }

    /** Nor has it a float64 floor. A cast rounds towards zero, which is one too many below zero. */
    private String floor(String value) {
        String whole = graph.toDouble(graph.cast(value, DataType.INT64));
        return graph.op("Sub", whole, graph.toDouble(graph.op("Greater", whole, value)));
    }

    /** An unseen level is -1, which makes a pair's key negative, or one that no second level can reach. */
    private String lookUp(LevelTable table) {
        int[] sources = table.columns();
        String key = columns.get(sources[0]).value();
        if (sources.length == 2) {
            String factor = graph.integers(IntStream.of(Math.toIntExact(LevelTable.PAIR_FACTOR)));
            key = graph.op(
                    "Add", graph.op("Mul", key, factor), columns.get(sources[1]).value());
        }
        float[] values = table.values();
        long[] keys = table.keys();
        String rows = graph.doubles(
                IntStream.range(0, values.length).mapToDouble(i -> values[i]).toArray(),
                keys.length + 1,
                table.width());
        // A LabelEncoder needs at least one key. With none, every row is at position 0.
        return graph.rowsAt(
                rows,
                keys.length == 0 ? graph.op("Mul", key, graph.integers(IntStream.of(0))) : graph.positionOf(key, keys));
    }
}
