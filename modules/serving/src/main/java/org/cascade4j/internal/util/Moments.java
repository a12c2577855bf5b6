package org.cascade4j.internal.util;

import java.io.Serializable;
import java.util.function.IntToDoubleFunction;
import org.cascade4j.internal.concurrent.Parallel;

/** A running weighted mean and deviation, by West's update, which keeps its digits far from zero. */
public final class Moments implements Serializable {
    private static final long serialVersionUID = 1;
    private double weight;
    private double mean;
    private double squares;
    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;
    private boolean binary = true;

    /** The weight must be positive. */
    public void add(double value, double valueWeight) {
        weight += valueWeight;
        double distance = value - mean;
        mean += distance * (valueWeight / weight);
        squares += valueWeight * distance * (value - mean);
        min = value < min ? value : min;
        max = value > max ? value : max;
        binary &= value == 0 || value == 1;
    }

    /** Adds the values that are not NaN, and returns how many those are. Two passes spare a division for each. */
    public int addAll(double[] values, double[] weights) {
        Moments part = new Moments();
        int count = 0;
        double first = 0;
        double total = 0;
        double sum = 0;
        double least = min;
        double greatest = max;
        for (int i = 0; i < values.length; i++) {
            double value = values[i];
            if (!Double.isNaN(value)) {
                first = count++ == 0 ? value : first;
                total += weights[i];
                sum += weights[i] * (value - first);
                least = value < least ? value : least;
                greatest = value > greatest ? value : greatest;
            }
        }
        double centre = first + sum / total;
        double squared = 0;
        double offBinary = 0;
        for (int i = 0; i < values.length; i++) {
            double value = values[i];
            if (!Double.isNaN(value)) {
                squared += weights[i] * (value - centre) * (value - centre);
                offBinary += Math.abs(value * (value - 1));
            }
        }
        part.weight = total;
        part.mean = centre;
        part.squares = squared;
        part.min = least;
        part.max = greatest;
        part.binary = offBinary == 0;
        addAll(part);
        return count;
    }

    /** Of so many weighted values, side by side. */
    public static Moments of(int count, IntToDoubleFunction values, IntToDoubleFunction weights) {
        return Parallel.reduce(
                count,
                (from, to) -> {
                    Moments moments = new Moments();
                    for (int i = from; i < to; i++) {
                        moments.add(values.applyAsDouble(i), weights.applyAsDouble(i));
                    }
                    return moments;
                },
                (earlier, later) -> {
                    earlier.addAll(later);
                    return earlier;
                });
    }

    /** Takes in the values of another, by Chan's update. */
    public void addAll(Moments other) {
        if (other.weight > 0) {
            double total = weight + other.weight;
            double distance = other.mean - mean;
            squares += other.squares + (weight == 0 ? 0 : distance * distance * weight * (other.weight / total));
            mean += distance * (other.weight / total);
            weight = total;
            min = Math.min(min, other.min);
            max = Math.max(max, other.max);
            binary &= other.binary;
        }
    }

    public double weight() {
        return weight;
    }

    public double mean() {
        return mean;
    }

    /** The sum of squared distances from the mean. */
    public double squares() {
        return squares;
    }

    public double deviation() {
        return Math.sqrt(squares / weight);
    }

    public double min() {
        return min;
    }

    public double max() {
        return max;
    }

    public boolean varies() {
        return min < max;
    }

    /** Whether the values differ by more than rounding, as the sines of two Fridays do not. */
    public boolean variesBeyond(double rounding) {
        return max - min > rounding;
    }

    /** Whether every value was 0 or 1. */
    public boolean binary() {
        return binary;
    }
}
