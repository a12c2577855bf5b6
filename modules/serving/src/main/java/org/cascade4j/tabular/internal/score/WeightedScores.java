package org.cascade4j.tabular.internal.score;

import java.util.Arrays;

/** Scores with weights, which are first all added and then sorted once. */
final class WeightedScores {
    private double[] scores = new double[16];

    /** Empty while every weight is 1. */
    private double[] weights = {};

    private int size;

    /** The scores in rising order, and for each position the weight from there to the end. */
    static final class Sorted {
        private final double[] scores;
        private final double[] weightFrom;

        private Sorted(double[] scores, double[] weightFrom) {
            this.scores = scores;
            this.weightFrom = weightFrom;
        }

        int size() {
            return scores.length;
        }

        double score(int position) {
            return scores[position];
        }

        /** Exact where the position is the first of its ties, or the size. */
        double weightFrom(int position) {
            return weightFrom[position];
        }

        double weightAtOrAbove(double threshold) {
            int low = 0;
            int high = scores.length;
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (scores[middle] < threshold) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return weightFrom[low];
        }
    }

    void add(double score, double weight) {
        // A constant prediction, such as the baseline's, takes one entry however many rows have it.
        if (size == 1 && scores[0] == score) {
            keepWeights();
            weights[0] += weight;
            return;
        } else if (size == scores.length) {
            scores = Arrays.copyOf(scores, size + size / 2);
        }
        if (weight != 1 || weights.length > 0) {
            keepWeights();
            weights[size] = weight;
        }
        scores[size++] = score;
    }

    private void keepWeights() {
        int known = weights.length;
        if (known < scores.length) {
            weights = Arrays.copyOf(weights, scores.length);
            Arrays.fill(weights, known, weights.length, 1);
        }
    }

    Sorted sorted() {
        double[] sorted = Arrays.copyOf(scores, size);
        Arrays.sort(sorted);
        double[] weightFrom = new double[size + 1];
        for (int index = 0; index < size; index++) {
            // Equal scores find the same position, so their weight gathers within their run.
            if (weights.length == 0) {
                weightFrom[index] = 1;
            } else {
                weightFrom[Arrays.binarySearch(sorted, scores[index])] += weights[index];
            }
        }
        for (int position = size - 1; position >= 0; position--) {
            weightFrom[position] += weightFrom[position + 1];
        }
        return new Sorted(sorted, weightFrom);
    }
}
