package org.cascade4j.internal.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * All that stands between a row's columns and the network, in two steps. The encoders make the features, which are
 * what a {@code Model} takes and what boosted trees test. The inputs and indices then make what the network sees.
 *
 * @param columns the numbers in a row: one for each column that the model reads
 * @param encoders their features lie end to end
 * @param inputs the network's dense inputs; a feature may have several or none
 * @param indices one for each of the network's embeddings
 */
public record Preprocessor(
        int columns,
        List<FeatureEncoder> encoders,
        List<ScaledInput> inputs,
        List<EmbeddingIndex> indices,
        TargetCoding targets)
        implements Serializable {
    public Preprocessor {
        encoders = List.copyOf(encoders);
        inputs = List.copyOf(inputs);
        indices = List.copyOf(indices);
        int features = width(encoders);
        if (encoders.stream()
                        .flatMapToInt(encoder -> encoder instanceof LevelTable table
                                ? Arrays.stream(table.columns())
                                : IntStream.of(encoder.column()))
                        .anyMatch(column -> column < 0 || column >= columns)
                || inputs.stream().anyMatch(input -> input.feature() >= features)
                || indices.stream().anyMatch(index -> index.feature() < 0 || index.feature() >= features)
                || targets.exposureFeature() >= features) {
            throw new IllegalArgumentException("the preprocessor reads a column or feature that does not exist");
        }
    }

    public Preprocessor withEncoders(List<FeatureEncoder> others) {
        return new Preprocessor(columns, others, inputs, indices, targets);
    }

    /** The same for rows that have more columns after these, which it does not read. */
    public Preprocessor withColumns(int count) {
        return new Preprocessor(count, encoders, inputs, indices, targets);
    }

    /** The number of features that these encoders make. */
    public static int width(List<FeatureEncoder> encoders) {
        return encoders.stream().mapToInt(FeatureEncoder::width).sum();
    }

    /** The number of features. */
    public int features() {
        return width(encoders);
    }

    /** The levels of a category that have an indicator or a target mean. */
    public BitSet knownLevels(int column) {
        BitSet known = new BitSet();
        for (FeatureEncoder encoder : encoders) {
            if (encoder.column() == column && encoder instanceof OneHot oneHot) {
                Arrays.stream(oneHot.levels()).forEach(known::set);
            } else if (encoder.column() == column
                    && encoder instanceof LevelTable table
                    && table.columns().length == 1) {
                Arrays.stream(table.keys()).forEach(level -> known.set((int) level));
            }
        }
        return known;
    }

    /** The length of a row as an engine holds it: the dense inputs, and then the embeddings' indices. */
    public int networkRowWidth() {
        return inputs.size() + indices.size();
    }

    /** Writes one row's features. */
    public void encode(double[] row, double[] features) {
        encode(encoders, row, features);
    }

    public static void encode(List<FeatureEncoder> encoders, double[] row, double[] features) {
        for (int i = 0, at = 0; i < encoders.size(); i++) {
            FeatureEncoder encoder = encoders.get(i);
            encoder.encode(row, features, at);
            at += encoder.width();
        }
    }

    /** Writes the network's row for one row's features. */
    public void scale(double[] features, double[] networkRow) {
        for (int i = 0; i < inputs.size(); i++) {
            networkRow[i] = inputs.get(i).of(features);
        }
        for (int i = 0; i < indices.size(); i++) {
            EmbeddingIndex index = indices.get(i);
            networkRow[inputs.size() + i] = index.of(features[index.feature()]);
        }
    }
}
