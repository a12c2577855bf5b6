package org.cascade4j.internal.engine.shard;

import java.io.Serializable;
import java.util.function.Function;
import org.cascade4j.spi.engine.ErrorSums;
import org.jspecify.annotations.Nullable;

/**
 * What some shards add to a pass.
 *
 * @param numbers a gradient or other sums; empty if there are none, or no rows
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record PassSums(ErrorSums errors, double[] numbers) implements Serializable {
    static final PassSums NONE = new PassSums(ErrorSums.ZERO, new double[0]);

    /** Runs a pass with a gradient of this length, or with none for 0. */
    static PassSums of(int length, Function<double @Nullable [], ErrorSums> pass) {
        double[] gradient = new double[length];
        return new PassSums(pass.apply(length == 0 ? null : gradient), gradient);
    }

    /** Uses up both. */
    PassSums plus(PassSums other) {
        if (numbers.length == other.numbers.length) {
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] += other.numbers[i];
            }
        }
        return new PassSums(errors.plus(other.errors), numbers.length > 0 ? numbers : other.numbers);
    }

    ErrorSums writeTo(double @Nullable [] gradient) {
        if (gradient != null) {
            System.arraycopy(numbers, 0, gradient, 0, gradient.length);
        }
        return errors;
    }
}
