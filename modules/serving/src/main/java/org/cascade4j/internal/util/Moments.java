package org.cascade4j.internal.util;

import java.io.Serializable;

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

    /** Takes in the values of another, by Chan's update. */
    public void addAll(Moments other) {
        if (other.weight > 0) {
            double total = weight + other.weight;
            double distance = other.mean - mean;
            squares += other.squares + distance * distance * weight * (other.weight / total);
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
