package org.cascade4j.dl4j.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.dl4j.internal.GraphDraft.Training;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.DenseLayers;
import org.cascade4j.internal.model.EmbeddingIndex;
import org.cascade4j.internal.model.ObliviousTree;
import org.deeplearning4j.nn.conf.graph.ElementWiseVertex;
import org.deeplearning4j.nn.conf.graph.FrozenVertex;
import org.deeplearning4j.nn.conf.graph.SubsetVertex;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.EmbeddingSequenceLayer;
import org.deeplearning4j.nn.conf.layers.GlobalPoolingLayer;
import org.deeplearning4j.nn.conf.layers.PoolingType;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.activations.impl.ActivationReLU;
import org.nd4j.linalg.api.buffer.DataType;

/**
 * The layers that turn threshold tests into the index of a table's row: the bin of an embedding, or the leaf of a rule
 * tree. All are detached, because a step has no gradient and DL4J's embedding layers pass none back.
 */
final class LookupLayers {
    /** A threshold is scaled to about 2^68, where the next float64 is 2^16 away: the largest step that a test makes. */
    private static final int SCALED_EXPONENT = 68;

    /** Keeps the gain of a threshold near zero within float32. Only a value within 1e-30 above it misses the step. */
    private static final int MIN_EXPONENT = -52;

    private final GraphDraft draft;
    private final Cascade cascade;
    private final String features;

    LookupLayers(GraphDraft draft, Cascade cascade, String features) {
        boolean hasLookups =
                !cascade.trees().isEmpty() || !cascade.preprocessor().indices().isEmpty();
        if (hasLookups && draft.type() != DataType.DOUBLE && draft.type() != DataType.FLOAT) {
            throw new InvalidInputException(
                    "16-bit numbers cannot index boosted trees or embeddings; convert the base network to float32");
        }
        this.draft = draft;
        this.cascade = cascade;
        this.features = features;
    }

    /** A vertex of one activation: the embedding's index. */
    String index(String name, EmbeddingIndex index) {
        String value = draft.vertex(
                name + "_feature", new FrozenVertex(new SubsetVertex(index.feature(), index.feature())), features);
        if (!(index instanceof EmbeddingIndex.Bins bins) || bins.edges().length == 0) {
            return draft.dense(name, capped(index.size() - 1), Training.DETACHED, List.of(new double[] {0, 1}), value);
        }
        List<double[]> tests =
                Arrays.stream(bins.edges()).mapToObj(edge -> test(1, 0, edge)).toList();
        double[] count = new double[1 + tests.size()];
        Arrays.fill(count, 1, count.length, 1);
        return draft.dense(
                name,
                GraphDraft.denseLayer(Activation.IDENTITY),
                Training.DETACHED,
                List.of(count),
                draft.dense(name + "_tests", capped(1), Training.DETACHED, tests, value));
    }

    /**
     * A vertex with what the boosted trees add to each entry of a prediction. Layer d makes every tree's test d, as 0 or
     * 2^d, so the layers' sum is each tree's leaf. The leaves of all the trees are the rows of one embedding.
     */
    String ruleSums() {
        List<ObliviousTree> trees = cascade.trees();
        int depth = trees.stream().mapToInt(tree -> tree.features().length).reduce(1, Math::max);
        String[] bits = IntStream.range(0, depth).mapToObj(this::ruleTests).toArray(String[]::new);
        String leaves = depth == 1
                ? bits[0]
                : draft.vertex("rule_leaves", new FrozenVertex(new ElementWiseVertex(ElementWiseVertex.Op.Add)), bits);
        List<double[]> table = new ArrayList<>();
        double[] firstRows = new double[trees.size()];
        for (int tree = 0; tree < trees.size(); tree++) {
            firstRows[tree] = table.size();
            table.addAll(DenseLayers.ruleHead(trees.get(tree), cascade.targets()));
        }
        double[] ones = new double[trees.size()];
        Arrays.fill(ones, 1);
        String weights = draft.weighted(
                "rule_weights",
                new EmbeddingSequenceLayer.Builder()
                        .inputLength(trees.size())
                        .activation(Activation.IDENTITY)
                        .build(),
                Training.DETACHED,
                table.toArray(double[][]::new),
                draft.affine("rule_rows", Activation.IDENTITY, Training.DETACHED, ones, firstRows, leaves));
        return draft.layer(
                "rule_sums", Training.DETACHED.wrap(new GlobalPoolingLayer.Builder(PoolingType.SUM).build()), weights);
    }

    private String ruleTests(int level) {
        int width = cascade.features();
        List<double[]> tests = cascade.trees().stream()
                .map(tree -> level < tree.features().length
                        ? test(width, tree.features()[level], tree.thresholds()[level])
                        : new double[1 + width])
                .toList();
        return draft.dense("rule_tests" + (level + 1), capped(1 << level), Training.DETACHED, tests, features);
    }

    /**
     * A unit whose sum is at most 0 up to the threshold, and past any cap just above it. The gain is a power of two, so
     * nothing is rounded. A float32 is above a threshold exactly when it is above the threshold rounded down.
     */
    private double[] test(int inputs, int input, double threshold) {
        float nearest = (float) threshold;
        double exact =
                draft.type() == DataType.DOUBLE ? threshold : nearest > threshold ? Math.nextDown(nearest) : nearest;
        double gain = Math.scalb(1.0, SCALED_EXPONENT - Math.max(Math.getExponent(exact), MIN_EXPONENT));
        return GraphDraft.unitOfOneInput(inputs, input, gain, -gain * exact);
    }

    private static DenseLayer capped(double max) {
        return GraphDraft.denseLayer(new ActivationReLU(max, null, null));
    }
}
