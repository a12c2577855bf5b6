package org.cascade4j;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Locale;
import org.cascade4j.internal.util.Names;
import org.jspecify.annotations.Nullable;

/** What a regression model minimises, and so what its prediction estimates. */
public final class Loss implements Serializable {
    private static final long serialVersionUID = 1;
    /** Squared error: predicts the mean. */
    public static final Loss SQUARED = new Loss(Kind.SQUARED, 0);

    /** Absolute error: predicts the median. */
    public static final Loss ABSOLUTE = new Loss(Kind.ABSOLUTE, 0);

    /** {@link #huber} with a threshold of 1. */
    public static final Loss HUBER = huber(1);

    /** Poisson deviance: predicts the mean of a count, which is never negative. */
    public static final Loss POISSON = new Loss(Kind.POISSON, 0);

    /** {@link #tweedie} with a power of 1.5. */
    public static final Loss TWEEDIE = tweedie(1.5);

    /** The families of losses. More may be added. */
    public enum Kind {
        SQUARED,
        ABSOLUTE,
        HUBER,
        POISSON,
        TWEEDIE,
        QUANTILE
    }

    private final Kind kind;
    private final double parameter;

    private Loss(Kind kind, double parameter) {
        this.kind = kind;
        this.parameter = parameter;
    }

    /**
     * Returns the loss that is squared for small errors and absolute for large ones, so that outliers count for little.
     *
     * @param threshold where it changes, in robust standard deviations of the target
     */
    public static Loss huber(double threshold) {
        require(threshold > 0 && Double.isFinite(threshold), "the Huber threshold must be above 0");
        return new Loss(Kind.HUBER, threshold);
    }

    /** Returns the Tweedie deviance, for amounts with many zeros. The power is between 1 (Poisson) and 2 (gamma). */
    public static Loss tweedie(double power) {
        require(power > 1 && power < 2, "the Tweedie power must be between 1 and 2");
        return new Loss(Kind.TWEEDIE, power);
    }

    /** Returns the pinball loss, which predicts the value that this share of the targets lies below. */
    public static Loss quantile(double share) {
        require(share > 0 && share < 1, "the quantile must be between 0 and 1");
        return new Loss(Kind.QUANTILE, share);
    }

    private static void require(boolean valid, String message) {
        if (!valid) {
            throw new InvalidInputException(message);
        }
    }

    /** Reads what {@link #toString} writes, and throws an IllegalArgumentException for other text. */
    static Loss parse(String text) {
        String[] parts = text.toUpperCase(Locale.ROOT).split(" *: *", 2);
        Kind kind = Kind.valueOf(parts[0]);
        Double given = parts.length == 1 ? null : new BigDecimal(parts[1]).doubleValue();
        return switch (kind) {
            case HUBER -> given == null ? HUBER : huber(given);
            case TWEEDIE -> given == null ? TWEEDIE : tweedie(given);
            case QUANTILE -> quantile(given == null ? Double.NaN : given);
            case SQUARED, ABSOLUTE, POISSON -> {
                require(given == null, "this loss has no parameter");
                yield new Loss(kind, 0);
            }
        };
    }

    /** Returns the family. */
    public Kind kind() {
        return kind;
    }

    /** Returns Huber's threshold, Tweedie's power or the quantile; 0 for the others. */
    public double parameter() {
        return parameter;
    }

    /** Returns whether the network predicts the mean's logarithm, so that no target may be negative. */
    public boolean hasLogLink() {
        return kind == Kind.POISSON || kind == Kind.TWEEDIE;
    }

    /** Returns the name of what it measures, such as {@code RMSE} or {@code Poisson deviance}. */
    public String measure() {
        return switch (kind) {
            case SQUARED -> "RMSE";
            case ABSOLUTE -> "MAE";
            case HUBER -> "Huber loss";
            case POISSON -> "Poisson deviance";
            case TWEEDIE -> "Tweedie deviance";
            case QUANTILE -> "pinball loss";
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Loss loss && kind == loss.kind && parameter == loss.parameter;
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    /** Returns it as a config file has it, such as {@code poisson} or {@code quantile:0.9}. */
    @Override
    public String toString() {
        return Names.of(kind) + (parameter == 0 ? "" : ":" + parameter);
    }
}
