package org.cascade4j.internal.train.compact;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;

/**
 * The bytes that a part of the model may take, and what they must earn.
 *
 * @param price the least loss that a byte must remove
 */
record ByteBudget(int bytes, double price) {
    ByteBudget less(int spent) {
        return new ByteBudget(bytes - spent, price);
    }

    ByteBudget share(double share) {
        return new ByteBudget((int) (share * bytes), price);
    }

    /** What is worth a price for its bytes, best first, as far as the bytes go. */
    <T> List<T> choose(List<T> offered, ToIntFunction<T> size, ToDoubleFunction<T> worth) {
        List<T> chosen = new ArrayList<>();
        int left = bytes;
        for (T each : offered.stream()
                .sorted(Comparator.comparingDouble(one -> -worth.applyAsDouble(one) / size.applyAsInt(one)))
                .toList()) {
            if (size.applyAsInt(each) <= left && worth.applyAsDouble(each) > price * size.applyAsInt(each)) {
                left -= size.applyAsInt(each);
                chosen.add(each);
            }
        }
        return chosen;
    }
}
