package org.cascade4j.internal.growth;

import java.util.Map;
import org.cascade4j.GrowthStep;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spi.network.Network;
import org.jspecify.annotations.Nullable;

/**
 * A trained network of one size, with all that growing the next one needs. Errors are means, as in {@link GrowthStep}.
 *
 * @param carry the algorithm's own state, by name; never changed once here
 */
public record GrowthState(
        Network network,
        double trainError,
        @Nullable Double validationError,
        @Nullable Double decay,
        boolean victory,
        Map<String, double[]> carry) {
    double[] carried(String name) {
        double[] values = carry.get(name);
        if (values == null) {
            throw new InvalidInputException("the checkpoint is damaged: it lacks " + name);
        }
        return values.clone();
    }
}
