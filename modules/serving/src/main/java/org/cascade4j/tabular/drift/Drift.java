package org.cascade4j.tabular.drift;

/**
 * A cell that is unlike any that the model was trained on, so that the prediction rests on less.
 *
 * @param column the column's name
 * @param kind how it differs
 */
public record Drift(String column, Kind kind) {
    /** The ways in which a cell can be new to a model. */
    public enum Kind {
        /** A number or date below the least, or above the greatest, of the training rows. */
        OUT_OF_RANGE,
        /** A level that the model does not know. */
        UNSEEN_LEVEL,
        /** No value, in a column that always had one in training. */
        NEWLY_MISSING
    }
}
