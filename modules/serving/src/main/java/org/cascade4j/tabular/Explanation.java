package org.cascade4j.tabular;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One prediction as a base and a contribution from each column. These are Shapley values, and add up to the prediction
 * on the stated scale.
 *
 * @param prediction what is explained
 * @param scale what the base and the contributions add up to
 * @param label the class whose log odds they add up to; null for a value
 * @param base what the model gives for typical training rows, before it knows this row's columns
 * @param contributions by column, in the model's order
 */
public record Explanation(
        Prediction prediction, Scale scale, @Nullable String label, double base, Map<String, Double> contributions) {
    /** What a base and its contributions add up to. */
    public enum Scale {
        /** The predicted value, in the target's units. */
        VALUE,
        /** The natural logarithm of the predicted value. */
        LOG,
        /** The same once a shift is added, for a target that has zeros. It is 1 for counts; {@link Explainer#describeScale} gives it. */
        LOG1P,
        /** The log odds of one class against all the others. */
        LOG_ODDS
    }

    /** Copies the contributions. */
    public Explanation {
        contributions = Collections.unmodifiableMap(new LinkedHashMap<>(contributions));
    }

    /** Returns the base plus all the contributions. */
    public double total() {
        return base
                + contributions.values().stream()
                        .mapToDouble(Double::doubleValue)
                        .sum();
    }
}
