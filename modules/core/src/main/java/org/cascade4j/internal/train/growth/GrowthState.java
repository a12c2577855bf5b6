package org.cascade4j.internal.train.growth;

import java.util.HashMap;
import java.util.Map;
import org.cascade4j.GrowthStep;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.model.network.Network;
import org.jspecify.annotations.Nullable;

/**
 * A trained network of one size, with all that growing the next one needs. Errors are means, as in {@link GrowthStep}.
 *
 * @param validationLoss what the size is judged by: the mean loss for auto and wherever a loss was chosen, and
 *     otherwise the validation error
 * @param carry the algorithm's own state, by name; never changed once here
 */
public record GrowthState(
        Network network,
        double trainError,
        @Nullable Double validationError,
        @Nullable Double validationLoss,
        @Nullable Double decay,
        boolean victory,
        Map<String, double[]> carry) {
    public double[] carried(String name) {
        double[] values = carry.get(name);
        if (values == null) {
            throw new InvalidInputException("the checkpoint is damaged: it lacks " + name);
        }
        return values.clone();
    }

    /** This state with one more array to carry. */
    GrowthState carrying(String name, double[] values) {
        Map<String, double[]> more = new HashMap<>(carry);
        more.put(name, values);
        return new GrowthState(network, trainError, validationError, validationLoss, decay, victory, more);
    }
}
