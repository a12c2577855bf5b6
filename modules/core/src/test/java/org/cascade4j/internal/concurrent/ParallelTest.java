package org.cascade4j.internal.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParallelTest {
    @ParameterizedTest
    @ValueSource(ints = {2, 3, 16})
    void aSumIsTheSameToTheLastBitOnAnyThreads(int threads) {
        double[] values = new SplittableRandom(1).doubles(1_000_003, -1e9, 1e9).toArray();
        Supplier<Double> sum = () -> ParallelArrays.sum(values.length, i -> values[i]);
        assertThat(Parallel.on(threads, sum)).isEqualTo(Parallel.on(1, sum));
        assertThat(Parallel.on(threads, sum)).isCloseTo(Arrays.stream(values).sum(), within(1.0));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 32_768, 100_001})
    void aFilterKeepsTheOrder(int count) {
        assertThat(Parallel.on(3, () -> ParallelArrays.filter(count, i -> i % 7 < 3)))
                .isEqualTo(IntStream.range(0, count).filter(i -> i % 7 < 3).toArray());
    }

    @Test
    void tasksRunSideBySideAndLoopsNest() {
        Semaphore arrived = new Semaphore(0);
        List<Integer> sums = Parallel.on(
                3,
                () -> Parallel.map(3, outer -> {
                    // No task gets past this until all three are running.
                    arrived.release();
                    while (arrived.availablePermits() < 3) {
                        Thread.onSpinWait();
                    }
                    return Parallel.<Integer>map(100, inner -> outer * inner).stream()
                            .mapToInt(Integer::intValue)
                            .sum();
                }));
        assertThat(sums).containsExactly(0, 4950, 9900);
    }

    @Test
    void oneThreadIsTheCallers() {
        assertThat(Parallel.on(1, () -> Parallel.map(50, task -> Thread.currentThread())))
                .containsOnly(Thread.currentThread());
    }

    @Test
    void theEarliestTasksFailureIsThrownEvenIfItComesLast() {
        Semaphore laterFailed = new Semaphore(0);
        assertThatThrownBy(() -> Parallel.on(
                        2,
                        () -> Parallel.map(2, task -> {
                            if (task == 0) {
                                laterFailed.acquireUninterruptibly();
                            }
                            laterFailed.release();
                            throw new IllegalStateException("task " + task);
                        })))
                .hasMessage("task 0");
    }
}
