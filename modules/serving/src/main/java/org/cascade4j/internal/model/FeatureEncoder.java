package org.cascade4j.internal.model;

import java.io.Serializable;

/**
 * Makes some of a model's features from a row that has one number for each column: an amount, days since 1970, or a
 * level's index, with NaN for a missing value. No feature is ever NaN.
 */
public sealed interface FeatureEncoder extends Serializable
        permits FeatureEncoder.Imputed,
                FeatureEncoder.MissingIndicator,
                FeatureEncoder.Cyclic,
                FeatureEncoder.Phase,
                FeatureEncoder.UnseenLevel,
                OneHot,
                LevelTable {
    /** The column that it reads, or the first of two. */
    int column();

    /** The number of features. */
    default int width() {
        return 1;
    }

    /** Writes the features from {@code at} on. */
    void encode(double[] columns, double[] features, int at);

    /** The value itself, or {@code fill} if it is missing. */
    record Imputed(int column, double fill) implements FeatureEncoder {
        @Override
        public void encode(double[] columns, double[] features, int at) {
            features[at] = Double.isNaN(columns[column]) ? fill : columns[column];
        }
    }

    /** 1 if the value is missing, else 0. */
    record MissingIndicator(int column) implements FeatureEncoder {
        @Override
        public void encode(double[] columns, double[] features, int at) {
            features[at] = Double.isNaN(columns[column]) ? 1 : 0;
        }
    }

    /** 0 for a category's first so many levels, or a boolean's two, and 1 for any other, or for none. */
    record UnseenLevel(int column, int levels) implements FeatureEncoder {
        @Override
        public void encode(double[] columns, double[] features, int at) {
            features[at] = columns[column] >= 0 && columns[column] < levels ? 0 : 1;
        }
    }

    /** The sine and then the cosine of a date over a period in days; both 0 if it is missing. */
    record Cyclic(int column, double period) implements FeatureEncoder {
        @Override
        public int width() {
            return 2;
        }

        @Override
        public void encode(double[] columns, double[] features, int at) {
            double angle = 2 * Math.PI / period * columns[column];
            features[at] = Double.isNaN(angle) ? 0 : StrictMath.sin(angle);
            features[at + 1] = Double.isNaN(angle) ? 0 : StrictMath.cos(angle);
        }
    }

    /** The days since a period began, v - period·floor(v / period), such as the time of day; -1 if it is missing. */
    record Phase(int column, double period) implements FeatureEncoder {
        @Override
        public void encode(double[] columns, double[] features, int at) {
            double days = columns[column];
            features[at] = Double.isNaN(days) ? -1 : days - period * Math.floor(days / period);
        }
    }
}
