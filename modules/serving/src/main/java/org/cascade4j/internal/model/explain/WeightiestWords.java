package org.cascade4j.internal.model.explain;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.cascade4j.internal.model.sparse.SparseWeights;
import org.cascade4j.internal.util.Vectors;

/** Finds the words of a text, or the pairs of a sparse cell, whose removal would change a prediction most. */
public final class WeightiestWords {
    /** For each word that is wanted, this many are tried: those that move the scores most by themselves. */
    private static final int TRIED_PER_WORD = 3;

    private WeightiestWords() {}

    /**
     * What each word adds, the largest first.
     *
     * @param quantity what is explained, given the cell's scores
     */
    public static Map<String, Double> of(
            SparseWeights weights, String cell, int count, ToDoubleFunction<double[]> quantity) {
        List<String> words = weights.format().split(cell);
        double whole = quantity.applyAsDouble(scores(weights, words));
        Map<String, Double> alone = new LinkedHashMap<>();
        for (String word : new LinkedHashSet<>(words)) {
            double[] scores = scores(weights, List.of(word));
            Arrays.setAll(scores, score -> scores[score] - weights.offsets()[score]);
            // A long word's vector is scaled down further than it is within the text.
            int tokens = weights.format().vector(List.of(word)).keys().length;
            alone.put(word, tokens * Vectors.dot(scores, 0, scores, scores.length));
        }
        Map<String, Double> effects = largest(alone, (long) TRIED_PER_WORD * count);
        effects.replaceAll((word, size) -> whole
                - quantity.applyAsDouble(scores(
                        weights,
                        words.stream().filter(other -> !other.equals(word)).toList())));
        return largest(effects, count);
    }

    private static double[] scores(SparseWeights weights, List<String> words) {
        return weights.scores(weights.format().vector(words));
    }

    private static Map<String, Double> largest(Map<String, Double> values, long count) {
        Map<String, Double> largest = new LinkedHashMap<>();
        values.entrySet().stream()
                .filter(entry -> entry.getValue() != 0)
                .sorted(Comparator.comparingDouble(entry -> -Math.abs(entry.getValue())))
                .limit(count)
                .forEachOrdered(entry -> largest.put(entry.getKey(), entry.getValue()));
        return largest;
    }
}
