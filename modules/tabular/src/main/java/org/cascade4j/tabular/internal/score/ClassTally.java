package org.cascade4j.tabular.internal.score;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import org.cascade4j.spi.network.Vectors;
import org.cascade4j.tabular.internal.schema.Labels;

/** The errors of one class target. A row of an unseen class is wrong, with the least probability. */
final class ClassTally {
    private static final double LEAST_PROBABILITY = 1e-15;

    private final List<String> labels;
    private final long[][] confusion;
    private final long[] predicted;
    private final int firstScored;
    private double logLoss;
    private long scoresLeft;

    /** For each class, the probabilities that it got in its own rows and in the others; gone once there are too many. */
    private DoubleStream.Builder[][] scores;

    ClassTally(List<String> labels, long mostScores) {
        this.labels = labels;
        confusion = new long[labels.size()][labels.size()];
        predicted = new long[labels.size()];
        firstScored = labels.size() == 2 ? 1 : 0;
        scoresLeft = mostScores;
        scores = new DoubleStream.Builder[labels.size() - firstScored][];
        Arrays.setAll(scores, index -> new DoubleStream.Builder[] {DoubleStream.builder(), DoubleStream.builder()});
    }

    void add(double[] probabilities, int at, int actual) {
        int chosen = Vectors.argMax(probabilities, at, at + labels.size()) - at;
        predicted[chosen]++;
        if (actual != Labels.UNSEEN) {
            confusion[actual][chosen]++;
        }
        logLoss -= Math.log(Math.max(actual == Labels.UNSEEN ? 0 : probabilities[at + actual], LEAST_PROBABILITY));
        scoresLeft -= scores.length;
        if (scoresLeft < 0) {
            scores = new DoubleStream.Builder[0][];
        }
        for (int index = 0; index < scores.length; index++) {
            scores[index][firstScored + index == actual ? 0 : 1].add(probabilities[at + firstScored + index]);
        }
    }

    /** May be called once. */
    Metrics metrics(long rows) {
        List<Metrics.OfClass> each = new ArrayList<>();
        long right = 0;
        for (int index = 0; index < labels.size(); index++) {
            long hits = confusion[index][index];
            long own = Arrays.stream(confusion[index]).sum();
            each.add(new Metrics.OfClass(
                    labels.get(index),
                    own,
                    Metrics.ratio((double) hits, (double) predicted[index]),
                    Metrics.ratio((double) hits, (double) own)));
            right += hits;
        }
        DoubleSummaryStatistics areas = Arrays.stream(scores)
                .mapToDouble(pair -> area(
                        pair[0].build().sorted().toArray(),
                        pair[1].build().sorted().toArray()))
                .filter(Double::isFinite)
                .summaryStatistics();
        return new Metrics(
                rows,
                (double) (rows - right) / rows,
                logLoss / rows,
                Metrics.ratio(areas.getSum(), (double) areas.getCount()),
                null,
                null,
                null,
                null,
                null,
                each,
                List.of(confusion),
                null);
    }

    /** The chance that a positive outscores a negative, ties counting half. Both are sorted. NaN if either is empty. */
    private static double area(double[] positives, double[] negatives) {
        double wins = 0;
        int below = 0;
        int notAbove = 0;
        for (double score : positives) {
            while (below < negatives.length && negatives[below] < score) {
                below++;
            }
            while (notAbove < negatives.length && negatives[notAbove] <= score) {
                notAbove++;
            }
            wins += (below + (double) notAbove) / 2;
        }
        return wins / positives.length / negatives.length;
    }
}
