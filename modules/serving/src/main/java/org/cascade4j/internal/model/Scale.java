package org.cascade4j.internal.model;

import java.io.Serializable;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.util.Moments;

/** One column's scaling: the network sees (value - offset) / divisor. */
public record Scale(double offset, double divisor) implements Serializable {
    public static final Scale NONE = new Scale(0, 1);

    public Scale {
        if (!Double.isFinite(offset) || !Double.isFinite(divisor) || divisor <= 0) {
            throw new InvalidInputException("a column's values are too large or too close together to standardise");
        }
    }

    public static Scale standard(Moments column) {
        return new Scale(column.mean(), column.varies() ? column.deviation() : 1);
    }

    public double apply(double value) {
        return (value - offset) / divisor;
    }

    public double undo(double scaled) {
        return scaled * divisor + offset;
    }
}
