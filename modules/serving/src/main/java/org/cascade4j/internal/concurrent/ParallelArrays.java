package org.cascade4j.internal.concurrent;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;

/** Arrays and sums with an entry for each of so many indices, made by {@link Parallel} loops. */
public final class ParallelArrays {
    private static final int FILTERED_AT_A_TIME = 1 << 15;

    private ParallelArrays() {}

    public static int[] ints(int count, IntUnaryOperator value) {
        int[] values = new int[count];
        Parallel.forRanges(count, (from, to) -> {
            for (int index = from; index < to; index++) {
                values[index] = value.applyAsInt(index);
            }
        });
        return values;
    }

    public static double[] doubles(int count, IntToDoubleFunction value) {
        double[] values = new double[count];
        Parallel.forRanges(count, (from, to) -> {
            for (int index = from; index < to; index++) {
                values[index] = value.applyAsDouble(index);
            }
        });
        return values;
    }

    public static double sum(int count, IntToDoubleFunction value) {
        return Parallel.reduce(
                count,
                (from, to) -> {
                    double sum = 0;
                    for (int index = from; index < to; index++) {
                        sum += value.applyAsDouble(index);
                    }
                    return sum;
                },
                Double::sum);
    }

    /** How many of the indices pass the test. */
    public static int count(int count, IntPredicate test) {
        return (int) sum(count, index -> test.test(index) ? 1 : 0);
    }

    /** The indices that pass the test, rising. */
    public static int[] filter(int count, IntPredicate test) {
        return join(Parallel.map((count - 1) / FILTERED_AT_A_TIME + 1, part -> {
            int from = part * FILTERED_AT_A_TIME;
            return filter(from, from + Math.min(FILTERED_AT_A_TIME, count - from), test);
        }));
    }

    /** The same for a range, on the calling thread. */
    public static int[] filter(int from, int to, IntPredicate test) {
        int[] passed = new int[to - from];
        int size = 0;
        for (int index = from; index < to; index++) {
            passed[size] = index;
            size += test.test(index) ? 1 : 0;
        }
        return size == passed.length ? passed : Arrays.copyOf(passed, size);
    }

    public static int[] join(List<int[]> parts) {
        IntBuffer all =
                IntBuffer.allocate(parts.stream().mapToInt(part -> part.length).sum());
        parts.forEach(all::put);
        return all.array();
    }
}
