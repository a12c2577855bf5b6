package org.cascade4j.export.internal.onnx;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import onnx.Onnx.AttributeProto;
import onnx.Onnx.GraphProto;
import onnx.Onnx.ModelProto;
import onnx.Onnx.NodeProto;
import onnx.Onnx.OperatorSetIdProto;
import onnx.Onnx.TensorProto;
import onnx.Onnx.TensorShapeProto;
import onnx.Onnx.TypeProto;
import onnx.Onnx.ValueInfoProto;
import org.nd4j.shade.protobuf.ByteString;

/** Builds an ONNX graph node by node. A value is its name, and no two have the same one. */
final class OnnxGraph {
    private static final String ML = "ai.onnx.ml";
    private static final int MIN_NARROWED = 64;

    private final GraphProto.Builder graph = GraphProto.newBuilder().setName("cascade4j");
    private final Set<String> taken;
    private int count;

    /** Operators on text came with opset 20, which a graph needs only if it has them. */
    private boolean splitsText;

    /** The inputs' names are kept free. */
    OnnxGraph(Collection<String> inputs) {
        taken = new HashSet<>(inputs);
    }

    private String freeName(String wanted) {
        String name = wanted;
        while (!taken.add(name)) {
            name += "_";
        }
        return name;
    }

    /** An input of shape [N, 1]. */
    String input(String name, TensorProto.DataType type) {
        graph.addInput(matrix(name, type, 1));
        return name;
    }

    void output(String name, String value, TensorProto.DataType type, int width) {
        String own = freeName(name);
        graph.addNode(
                NodeProto.newBuilder().setOpType("Identity").addInput(value).addOutput(own));
        graph.addOutput(matrix(own, type, width));
    }

    private static ValueInfoProto.Builder matrix(String name, TensorProto.DataType type, int width) {
        TensorShapeProto.Builder shape = TensorShapeProto.newBuilder()
                .addDim(TensorShapeProto.Dimension.newBuilder().setDimParam("N"))
                .addDim(TensorShapeProto.Dimension.newBuilder().setDimValue(width));
        return ValueInfoProto.newBuilder()
                .setName(name)
                .setType(TypeProto.newBuilder()
                        .setTensorType(TypeProto.Tensor.newBuilder()
                                .setElemType(type.getNumber())
                                .setShape(shape)));
    }

    String op(String type, String... inputs) {
        return add(NodeProto.newBuilder().setOpType(type), List.of(inputs));
    }

    /** An operator with one whole-number attribute. */
    String op(String type, String attribute, long value, List<String> inputs) {
        return add(NodeProto.newBuilder().setOpType(type).addAttribute(integer(attribute, value)), inputs);
    }

    /** The matrices side by side. */
    String concat(List<String> parts) {
        return parts.size() == 1 ? parts.get(0) : op("Concat", "axis", 1, parts);
    }

    String cast(String value, TensorProto.DataType type) {
        return op("Cast", "to", type.getNumber(), List.of(value));
    }

    String toDouble(String value) {
        return cast(value, TensorProto.DataType.DOUBLE);
    }

    /** These columns of a matrix. */
    String columns(String matrix, IntStream indices) {
        return op("Gather", "axis", 1, List.of(matrix, integers(indices)));
    }

    /** The sums along one axis, which is dropped. */
    String sum(String value, int axis) {
        return op("ReduceSum", "keepdims", 0, List.of(value, integers(IntStream.of(axis))));
    }

    /** For a column of indices, the matrix of those rows of a table. */
    String rowsAt(String table, String indices) {
        return op("Gather", table, op("Squeeze", indices, integers(IntStream.of(1))));
    }

    /** Each row of weights starts with its bias. */
    String dense(String input, List<double[]> rows) {
        String weights = table(
                rows.stream().map(row -> Arrays.copyOfRange(row, 1, row.length)).toList());
        return op(
                "Gemm",
                "transB",
                1,
                List.of(
                        input,
                        weights,
                        constant(rows.stream().mapToDouble(row -> row[0]).toArray())));
    }

    /**
     * A column of text without the spaces around each cell, which a split into one part removes. A row is added for the time, since
     * a column that is all empty would have no parts.
     */
    String trim(String texts) {
        splitsText = true;
        String word =
                initializer(tensor(TensorProto.DataType.STRING, 1, 1).addStringData(ByteString.copyFromUtf8("x")));
        String parts = freeName("parts_" + count++);
        graph.addNode(NodeProto.newBuilder()
                .setOpType("StringSplit")
                .addAttribute(integer("maxsplit", 0))
                .addInput(op("Concat", "axis", 0, List.of(texts, word)))
                .addOutput(parts)
                .addOutput(freeName("counts_" + count++)));
        return op("Slice", op("Flatten", parts), integers(IntStream.of(0)), integers(IntStream.of(-1)));
    }

    /** The index of each text, or -1. */
    String indexOf(String texts, Map<String, Integer> indices) {
        return lookUp(
                texts,
                texts("keys_strings", indices.keySet()),
                indices.values().stream().mapToLong(index -> index),
                -1);
    }

    /** The position of each number among the keys, or the number of keys. */
    String positionOf(String numbers, long[] keys) {
        return lookUp(
                numbers, longs("keys_int64s", Arrays.stream(keys)), LongStream.range(0, keys.length), keys.length);
    }

    private String lookUp(String input, AttributeProto.Builder keys, LongStream values, long otherwise) {
        return add(
                NodeProto.newBuilder()
                        .setOpType("LabelEncoder")
                        .setDomain(ML)
                        .addAttribute(keys)
                        .addAttribute(longs("values_int64s", values))
                        .addAttribute(integer("default_int64", otherwise)),
                List.of(input));
    }

    /** The label at each index. */
    String labelAt(String indices, List<String> labels) {
        String table = initializer(tensor(TensorProto.DataType.STRING, labels.size())
                .addAllStringData(labels.stream().map(ByteString::copyFromUtf8).toList()));
        return op("Gather", table, indices);
    }

    /** A vector, which operators repeat for every row. */
    String constant(double... values) {
        return doubles(values, values.length);
    }

    String integers(IntStream values) {
        List<Long> all = values.asLongStream().boxed().toList();
        return initializer(tensor(TensorProto.DataType.INT64, all.size()).addAllInt64Data(all));
    }

    String int32s(int[] values, int... shape) {
        TensorProto.Builder tensor = tensor(TensorProto.DataType.INT32, shape);
        Arrays.stream(values).forEach(tensor::addInt32Data);
        return initializer(tensor);
    }

    String table(List<double[]> rows) {
        return doubles(rows.stream().flatMapToDouble(Arrays::stream).toArray(), rows.size(), rows.get(0).length);
    }

    /** A float64 constant. Many values that are exact in float32 are stored so, and a runtime widens them on loading. */
    String doubles(double[] values, int... shape) {
        if (values.length >= MIN_NARROWED && Arrays.stream(values).allMatch(value -> value == (float) value)) {
            TensorProto.Builder narrow = tensor(TensorProto.DataType.FLOAT, shape);
            Arrays.stream(values).forEach(value -> narrow.addFloatData((float) value));
            return toDouble(initializer(narrow));
        }
        TensorProto.Builder tensor = tensor(TensorProto.DataType.DOUBLE, shape);
        Arrays.stream(values).forEach(tensor::addDoubleData);
        return initializer(tensor);
    }

    private static TensorProto.Builder tensor(TensorProto.DataType type, int... shape) {
        TensorProto.Builder tensor = TensorProto.newBuilder().setDataType(type.getNumber());
        Arrays.stream(shape).forEach(tensor::addDims);
        return tensor;
    }

    private String initializer(TensorProto.Builder tensor) {
        String name = freeName("constant_" + count++);
        graph.addInitializer(tensor.setName(name));
        return name;
    }

    private String add(NodeProto.Builder node, List<String> inputs) {
        String name = freeName(node.getOpType() + "_" + count++);
        graph.addNode(node.setName(name).addAllInput(inputs).addOutput(name));
        return name;
    }

    private static AttributeProto.Builder integer(String name, long value) {
        return AttributeProto.newBuilder()
                .setName(name)
                .setType(AttributeProto.AttributeType.INT)
                .setI(value);
    }

    private static AttributeProto.Builder longs(String name, LongStream values) {
        return AttributeProto.newBuilder()
                .setName(name)
                .setType(AttributeProto.AttributeType.INTS)
                .addAllInts(values.boxed().toList());
    }

    private static AttributeProto.Builder texts(String name, Collection<String> values) {
        return AttributeProto.newBuilder()
                .setName(name)
                .setType(AttributeProto.AttributeType.STRINGS)
                .addAllStrings(values.stream().map(ByteString::copyFromUtf8).toList());
    }

    /** The model, with these entries in its metadata. */
    ModelProto model(Map<String, String> metadata) {
        ModelProto.Builder model = ModelProto.newBuilder()
                .setIrVersion(splitsText ? 9 : 7)
                .setProducerName("cascade4j")
                .setGraph(graph)
                .addOpsetImport(OperatorSetIdProto.newBuilder().setVersion(splitsText ? 20 : 13))
                .addOpsetImport(OperatorSetIdProto.newBuilder().setDomain(ML).setVersion(2));
        metadata.forEach(
                (key, value) -> model.addMetadataPropsBuilder().setKey(key).setValue(value));
        return model.build();
    }
}
