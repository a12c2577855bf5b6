package org.cascade4j.internal.train.forecast;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.model.forecast.SeriesLayout;
import org.cascade4j.internal.util.Moments;
import org.cascade4j.internal.util.Vectors;

/**
 * Seasonal profiles by classical decomposition, one cycle after another. Each series' profile is shrunk towards the one that all
 * share, and that towards none, by how noisy they are (empirical Bayes).
 */
final class Seasons {
    /** A series shows a cycle from this many turns of it on. */
    private static final double MIN_TURNS = 1.3;

    /** A year counts this much beside the next. */
    private static final double DECAY = 0.75;

    /** A day's or a week's profile ages as much in this many turns. */
    private static final int TURNS_PER_DECAY = 10;

    private Seasons() {}

    /**
     * One series' own profile.
     *
     * @param shares each mean's variance over that of one turn's value; infinite in a slot that has none
     * @param variance of one turn's value; NaN if no slot has two
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Profile(double[] means, double[] shares, double variance) {}

    /** Returns each series' slots, cycle after cycle, and takes them out of its values, which end at the given steps. */
    static double[][] extract(double[][] values, int[] lasts, SeriesLayout layout) {
        double[][] all = new double[values.length]
                [layout.cycles().stream().mapToInt(SeriesLayout.Cycle::slots).sum()];
        int first = 0;
        for (SeriesLayout.Cycle cycle : layout.cycles()) {
            double decaySteps = Math.min(TURNS_PER_DECAY * cycle.steps(), layout.stepsPerYear());
            List<double[]> effects = shrunk(
                    Parallel.map(values.length, i -> profile(values[i], lasts[i], cycle, decaySteps)), cycle.slots());
            for (int i = 0; i < values.length; i++) {
                System.arraycopy(effects.get(i), 0, all[i], first, cycle.slots());
                for (int at = 0; at < values[i].length; at++) {
                    values[i][at] -= effects.get(i)[cycle.slotOf(lasts[i] - values[i].length + 1 + at)];
                }
            }
            first += cycle.slots();
        }
        return all;
    }

    private static Profile profile(double[] values, int last, SeriesLayout.Cycle cycle, double decaySteps) {
        Moments[] slots = Stream.generate(Moments::new).limit(cycle.slots()).toArray(Moments[]::new);
        double[] squaredWeights = new double[slots.length];
        int turn = (int) Math.round(cycle.steps());
        double[] departures = values.length < MIN_TURNS * turn ? new double[0] : departures(values, turn);
        // Neighbours in one slot share their noise, so they count as one value.
        double sum = 0;
        int count = 0;
        for (int at = 0; at < departures.length; at++) {
            int step = last - departures.length + 1 + at;
            int slot = cycle.slotOf(step);
            if (!Double.isNaN(departures[at])) {
                sum += departures[at];
                count++;
            }
            if (count > 0 && (step == last || cycle.slotOf(step + 1) != slot)) {
                double weight = Math.pow(DECAY, (last - step) / decaySteps) + 1e-100;
                slots[slot].add(sum / count, weight);
                squaredWeights[slot] += weight * weight;
                sum = 0;
                count = 0;
            }
        }
        double[] means = new double[slots.length];
        double[] shares = Vectors.filled(slots.length, Double.POSITIVE_INFINITY);
        double squares = 0;
        double freedom = 0;
        for (int slot = 0; slot < slots.length; slot++) {
            double weight = slots[slot].weight();
            if (weight > 0) {
                means[slot] = slots[slot].mean();
                shares[slot] = squaredWeights[slot] / weight / weight;
                squares += slots[slot].squares();
                freedom += weight * (1 - shares[slot]);
            }
        }
        return new Profile(means, shares, freedom > 1e-6 ? squares / freedom : Double.NaN);
    }

    /** Each value less the mean of the turn around it. The drift is taken out first, as the turns at the ends are off centre. */
    private static double[] departures(double[] values, int turn) {
        double drift = IntStream.range(turn, values.length)
                .mapToDouble(at -> (values[at] - values[at - turn]) / turn)
                .filter(Double::isFinite)
                .average()
                .orElse(0);
        double[] sums = new double[values.length + 1];
        int[] counts = new int[values.length + 1];
        for (int at = 0; at < values.length; at++) {
            boolean present = !Double.isNaN(values[at]);
            sums[at + 1] = sums[at] + (present ? values[at] - drift * at : 0);
            counts[at + 1] = counts[at] + (present ? 1 : 0);
        }
        double[] departures = new double[values.length];
        Arrays.setAll(departures, at -> {
            int start = Math.max(0, Math.min(at - turn / 2, values.length - turn));
            return values[at]
                    - drift * at
                    - (sums[start + turn] - sums[start]) / (counts[start + turn] - counts[start]);
        });
        return departures;
    }

    private static List<double[]> shrunk(List<Profile> profiles, int slots) {
        double usual = Medians.of(profiles.stream().mapToDouble(Profile::variance));
        if (Double.isNaN(usual)) {
            return Collections.nCopies(profiles.size(), new double[slots]);
        }
        List<double[]> variances = profiles.stream()
                .map(own -> Arrays.stream(own.shares())
                        .map(share -> share * ((Double.isNaN(own.variance()) ? usual : own.variance()) + 1e-100))
                        .toArray())
                .toList();
        double[] shared = shared(profiles, variances, slots);
        return IntStream.range(0, profiles.size())
                .mapToObj(i -> towards(shared, profiles.get(i).means(), variances.get(i)))
                .toList();
    }

    private static double[] shared(List<Profile> profiles, List<double[]> variances, int slots) {
        double usual = Medians.of(variances.stream().flatMapToDouble(Arrays::stream));
        double[] means = new double[slots];
        double[] noise = new double[slots];
        for (int slot = 0; slot < slots; slot++) {
            double total = 0;
            for (int i = 0; i < profiles.size(); i++) {
                double variance = variances.get(i)[slot];
                if (Double.isFinite(variance)) {
                    double weight = usual / (variance + usual);
                    total += weight;
                    means[slot] += weight * profiles.get(i).means()[slot];
                    noise[slot] += weight * weight * variance;
                }
            }
            means[slot] = total > 0 ? means[slot] / total : 0;
            noise[slot] = total > 0 ? noise[slot] / total / total : Double.POSITIVE_INFINITY;
        }
        return towards(new double[slots], means, noise);
    }

    /** Draws noisy means towards a prior, by how much more they differ from it than their noise explains. */
    private static double[] towards(double[] prior, double[] means, double[] variances) {
        double spread = IntStream.range(0, means.length)
                .mapToDouble(slot -> Math.pow(means[slot] - prior[slot], 2) - variances[slot])
                .filter(Double::isFinite)
                .average()
                .orElse(0);
        double[] shrunk = prior.clone();
        for (int slot = 0; spread > 0 && slot < means.length; slot++) {
            shrunk[slot] += (means[slot] - prior[slot]) * spread / (spread + variances[slot]);
        }
        return shrunk;
    }
}
