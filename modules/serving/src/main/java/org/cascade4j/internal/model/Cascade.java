package org.cascade4j.internal.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.cascade4j.internal.model.network.Embedding;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;

/**
 * A trained model as a function, in float64 and plain Java. An output's sum is the mean of the network's members, plus
 * the weights of the boosted trees that are on.
 */
public record Cascade(Preprocessor preprocessor, Network network, List<ObliviousTree> trees) implements Serializable {
    public Cascade {
        trees = List.copyOf(trees);
        Topology topology = network.topology();
        int features = preprocessor.features();
        if (topology.denseInputs() != preprocessor.inputs().size()
                || topology.outputs() != preprocessor.targets().outputs()
                || !topology.embeddings().stream()
                        .map(Embedding::size)
                        .toList()
                        .equals(preprocessor.indices().stream()
                                .map(EmbeddingIndex::size)
                                .toList())
                || trees.stream()
                        .anyMatch(tree -> tree.outputs() != topology.outputs()
                                || Arrays.stream(tree.features()).anyMatch(each -> each < 0 || each >= features))) {
            throw new IllegalArgumentException("the network, its boosted trees and its preprocessor differ in size");
        }
    }

    public Topology topology() {
        return network.topology();
    }

    public TargetCoding targets() {
        return preprocessor.targets();
    }

    /**
     * The trees that were boosted on the training rows. The others come after them, and correct the sums of a row that has
     * an unseen level. Their last test is of such a feature, and those features come last.
     */
    public List<ObliviousTree> boostedTrees() {
        int firstUnseen = Preprocessor.width(learnedEncoders());
        return trees.stream()
                .filter(tree -> Arrays.stream(tree.features()).allMatch(feature -> feature < firstUnseen))
                .toList();
    }

    private List<FeatureEncoder> learnedEncoders() {
        return preprocessor.encoders().stream()
                .filter(encoder -> !(encoder instanceof FeatureEncoder.UnseenLevel))
                .toList();
    }

    /** The model as it was trained, before its corrections for unseen levels. */
    public Cascade withoutUnseenLevels() {
        return new Cascade(preprocessor.withEncoders(learnedEncoders()), network, boostedTrees());
    }

    /** The features of a row that has one number for each column. */
    public double[] encode(double[] columns) {
        double[] features = new double[features()];
        preprocessor.encode(columns, features);
        return features;
    }

    /** The outputs' sums for one row's features. */
    public double[] sums(double[] features) {
        double[] row = new double[preprocessor.networkRowWidth()];
        preprocessor.scale(features, row);
        double[] sums = network.sums(row);
        for (ObliviousTree tree : trees) {
            tree.addTo(features, sums);
        }
        return sums;
    }

    /** Predicts about this many rows at a time, each given as one number for each column. */
    public TilePredictor columnPredictor(int rows) {
        return new TilePredictor(preprocessor, network, trees, rows, true);
    }

    /** Predicts about this many rows at a time, each given as features. */
    public TilePredictor featurePredictor(int rows) {
        return new TilePredictor(preprocessor, network, trees, rows, false);
    }

    public double[] predict(double[] features) {
        return targets().decode(sums(features), targets().exposure(features));
    }

    public double[][] predict(double[][] rows) {
        double[][] predictions = new double[rows.length][];
        featurePredictor(rows.length)
                .predict(
                        rows.length,
                        (into, row) -> System.arraycopy(rows[row], 0, into, 0, into.length),
                        (row, prediction) -> predictions[row] = prediction);
        return predictions;
    }

    public int features() {
        return preprocessor.features();
    }

    public List<Integer> classes() {
        return targets().classes();
    }

    public int members() {
        return network.members();
    }

    public List<Integer> layerSizes() {
        return topology().layers();
    }

    public int connections() {
        return topology().parameters();
    }

    public int ruleTrees() {
        return boostedTrees().size();
    }
}
