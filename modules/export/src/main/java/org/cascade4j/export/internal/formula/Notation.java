package org.cascade4j.export.internal.formula;

import java.util.List;

/** A language to write {@link Equations} in. Each method returns an expression that can stand as a factor of a product. */
public interface Notation {
    /** The functions that equations call. */
    enum Operation {
        CLAMP,
        COS,
        EXP,
        GAUSSIAN,
        MAX,
        MOD,
        TANH,
        /** The argument after the first whose position, from 0, the first gives. */
        PICK,
        RELU,
        /** The logistic function. */
        SIGMOID,
        SIN
    }

    /** A name for a new variable, like this one and unlike any other. */
    String variable(String wanted);

    /** The variable for a target's value. */
    String target(String name);

    /** A number, which may be rounded by as much as the tolerance. */
    String number(double value, double tolerance);

    String pi();

    String call(Operation operation, List<String> arguments);

    /** A numeric column, where it is known to have a value. */
    String column(int column);

    /** A numeric column, or the fill if it is missing. */
    String filled(int column, double fill, double tolerance);

    /** The first expression if a numeric column is missing, and otherwise the second. */
    String ifMissing(int column, String then, String otherwise);

    /** 1 if a numeric column is missing, else 0. */
    String isMissing(int column);

    /** 1 if a category has one of these levels, else 0. The level of a missing cell comes alone. */
    String isAmong(int column, List<String> levels);

    /** 1 if a category has none of its levels, else 0. */
    String isUnseen(int column);

    /** 1 if the value is above the threshold, else 0. */
    String isAbove(String value, String threshold);
}
