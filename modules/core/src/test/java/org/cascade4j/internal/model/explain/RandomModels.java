package org.cascade4j.internal.model.explain;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.cascade4j.Activation;
import org.cascade4j.internal.model.Background;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.EmbeddingIndex;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.ObliviousTree;
import org.cascade4j.internal.model.OneHot;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.Scale;
import org.cascade4j.internal.model.ScaledInput;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.network.Embedding;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Vectors;

/** Models with random weights, over a number with gaps, a date, two categories, an exposure and an unused column. */
final class RandomModels {
    static final int COLUMNS = 6;
    static final int EXPOSURE_COLUMN = 4;
    static final int UNUSED_COLUMN = 5;
    static final int EXPOSURE_FEATURE = 0;

    private final SplittableRandom random = new SplittableRandom(5);

    double[] row() {
        return new double[] {
            random.nextInt(5) == 0 ? Double.NaN : random.nextGaussian(),
            random.nextDouble(-1, 1),
            random.nextInt(-1, 3),
            random.nextInt(2),
            random.nextDouble(0.5, 3),
            random.nextGaussian()
        };
    }

    Background background() {
        return new Background(Stream.generate(this::row).limit(Background.ROWS).toArray(double[][]::new));
    }

    /** Two members of two layers, with an embedding, and 20 trees. A pair adds a feature of both categories. */
    Cascade model(TargetCoding targets, Activation activation, boolean withPair) {
        return model(targets, activation, withPair, List.of(6, 6));
    }

    Cascade model(TargetCoding targets, Activation activation, boolean withPair, List<Integer> layers) {
        List<FeatureEncoder> encoders = new ArrayList<>(List.of(
                new FeatureEncoder.Imputed(EXPOSURE_COLUMN, 1),
                new FeatureEncoder.Imputed(0, 0),
                new FeatureEncoder.MissingIndicator(0),
                new FeatureEncoder.Imputed(1, 0),
                new FeatureEncoder.Cyclic(1, 7),
                new OneHot(2, new int[] {0, 1, 2}),
                new LevelTable(new int[] {3}, new long[] {0, 1}, List.of("mean"), floats(3))));
        if (withPair) {
            encoders.add(new LevelTable(
                    new int[] {2, 3}, new long[] {1, LevelTable.PAIR_FACTOR}, List.of("mean"), floats(3)));
        }
        int features = Preprocessor.width(encoders);
        List<ScaledInput> inputs = new ArrayList<>();
        for (int feature = 1; feature < features; feature++) {
            inputs.add(new ScaledInput(feature, -2, 2, new Scale(0.1, 1.5)));
        }
        Topology topology = new Topology(
                inputs.size() + 2,
                layers,
                Collections.nCopies(layers.stream().mapToInt(size -> size).sum(), activation),
                targets.outputs(),
                List.of(new Embedding(3, 2)));
        List<ObliviousTree> trees = Stream.generate(() -> new ObliviousTree(
                        random.ints(4, 1, features).toArray(),
                        random.doubles(4, -0.5, 0.5).toArray(),
                        floats(16 * targets.outputs())))
                .map(tree -> tree.times(0.1))
                .limit(20)
                .toList();
        return new Cascade(
                new Preprocessor(
                        COLUMNS,
                        encoders,
                        inputs,
                        List.of(new EmbeddingIndex.Bins(3, new double[] {-0.3, 0.3})),
                        targets),
                new Network(topology, targets.output(), Vectors.uniform(2 * topology.parameters(), 0.8, random)),
                trees);
    }

    private float[] floats(int length) {
        float[] values = new float[length];
        for (int i = 0; i < length; i++) {
            values[i] = random.nextFloat(-1, 1);
        }
        return values;
    }
}
