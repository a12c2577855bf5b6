package org.cascade4j.tabular.internal.score;

import java.io.Serializable;
import java.util.List;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.internal.util.Names;
import org.cascade4j.internal.util.Vectors;

/**
 * How probabilities become a class.
 *
 * @param positive for a target of two classes, the index of the one that a threshold is about
 * @param threshold the least probability at which that class is chosen; NaN to choose the likeliest class
 */
public record DecisionRule(int positive, double threshold) implements Serializable {
    public static final DecisionRule LIKELIEST = new DecisionRule(1, Double.NaN);

    /** This rule with a threshold, which the targets must allow. */
    public DecisionRule withThreshold(double probability, List<Target> targets) {
        requireTwoClasses("a threshold", targets);
        if (!(probability >= 0 && probability <= 1)) {
            throw new InvalidInputException("the threshold must be a probability from 0 to 1, not " + probability);
        }
        return new DecisionRule(positive, probability);
    }

    /** This rule with the positive class of this name. */
    public DecisionRule withPositive(String label, List<Target> targets) {
        requireTwoClasses("a positive class", targets);
        List<String> classes = targets.get(0).classes();
        if (targets.size() > 1) {
            throw new InvalidInputException("with several targets, the positive class is the second of each");
        } else if (!classes.contains(label)) {
            throw new InvalidInputException("the model has no class " + Names.quote(label) + "; its classes are "
                    + Names.quote(classes.get(0)) + " and " + Names.quote(classes.get(1)));
        }
        return new DecisionRule(classes.indexOf(label), threshold);
    }

    private static void requireTwoClasses(String what, List<Target> targets) {
        for (Target target : targets) {
            int classes = target.classes().size();
            if (classes != 2) {
                throw new InvalidInputException(what + " needs a target of two classes, and "
                        + Names.quote(target.name()) + (classes == 0 ? " is a number" : " has " + classes));
            }
        }
    }

    /** The index of the class chosen among the probabilities from {@code at} on. */
    public int choose(double[] probabilities, int at, int classes) {
        if (Double.isNaN(threshold)) {
            return Vectors.argMax(probabilities, at, at + classes) - at;
        }
        return probabilities[at + positive] >= threshold ? positive : 1 - positive;
    }
}
