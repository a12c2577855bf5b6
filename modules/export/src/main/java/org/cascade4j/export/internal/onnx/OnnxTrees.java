package org.cascade4j.export.internal.onnx;

import java.util.List;
import java.util.stream.IntStream;
import onnx.Onnx.TensorProto.DataType;
import org.cascade4j.internal.model.ObliviousTree;

/**
 * Rule trees as tensor operations. ONNX's own tree ensemble would spell out every branch of an oblivious tree, at ten
 * times the size, and sums in float32.
 */
final class OnnxTrees {
    /** The trees are run a block at a time, so that a large batch does not hold every test's result at once. */
    private static final int TREES_PER_BLOCK = 64;

    private OnnxTrees() {}

    /** What the trees add to the outputs' sums, [rows, outputs]. */
    static String sums(OnnxGraph graph, List<ObliviousTree> trees, String features) {
        String byFeature = graph.op("Transpose", features);
        return IntStream.iterate(0, from -> from < trees.size(), from -> from + TREES_PER_BLOCK)
                .mapToObj(from -> trees.subList(from, Math.min(from + TREES_PER_BLOCK, trees.size())))
                .map(block -> block(graph, block, byFeature))
                .reduce((total, next) -> graph.op("Add", total, next))
                .orElseThrow();
    }

    /** The tests are laid out [depth, trees, rows]. A shallower tree is padded with tests whose bit is 0. */
    private static String block(OnnxGraph graph, List<ObliviousTree> trees, String byFeature) {
        int count = trees.size();
        int depth = trees.stream().mapToInt(tree -> tree.features().length).reduce(1, Math::max);
        int[] tested = new int[depth * count];
        double[] thresholds = new double[depth * count];
        int[] bits = new int[depth * count];
        int[] firstLeaves = new int[count];
        int leaves = 0;
        for (int index = 0; index < count; index++) {
            ObliviousTree tree = trees.get(index);
            for (int test = 0; test < tree.features().length; test++) {
                tested[test * count + index] = tree.features()[test];
                thresholds[test * count + index] = tree.thresholds()[test];
                bits[test * count + index] = 1 << test;
            }
            firstLeaves[index] = leaves;
            leaves += 1 << tree.features().length;
        }
        String values = graph.op("Gather", byFeature, graph.int32s(tested, depth, count));
        String above = graph.op("Greater", values, graph.doubles(thresholds, depth, count, 1));
        String setBits = graph.op("Mul", graph.cast(above, DataType.INT32), graph.int32s(bits, depth, count, 1));
        String reached = graph.op("Add", graph.sum(setBits, 0), graph.int32s(firstLeaves, count, 1));
        double[] weights = trees.stream()
                .map(ObliviousTree::weights)
                .flatMapToDouble(own -> IntStream.range(0, own.length).mapToDouble(i -> own[i]))
                .toArray();
        return graph.sum(
                graph.op("Gather", graph.doubles(weights, leaves, trees.get(0).outputs()), reached), 0);
    }
}
