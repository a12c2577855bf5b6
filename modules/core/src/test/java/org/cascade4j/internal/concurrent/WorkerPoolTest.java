package org.cascade4j.internal.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkerPoolTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 8})
    void everyPartOfEveryJobRunsOnceBeforeItReturns(int threads) {
        try (WorkerPool pool = new WorkerPool(threads)) {
            for (int parts = 0; parts < 200; parts++) {
                AtomicIntegerArray runs = new AtomicIntegerArray(parts);
                pool.run(parts, (thread, part) -> runs.incrementAndGet(part));
                assertThat(IntStream.range(0, parts).map(runs::get)).allMatch(count -> count == 1);
            }
        }
    }

    @Test
    void partsRunSideBySideEachUnderItsThreadsNumber() {
        Phaser together = new Phaser(3);
        Map<Integer, Thread> threads = new ConcurrentHashMap<>();
        try (WorkerPool pool = new WorkerPool(3)) {
            pool.run(3, (thread, part) -> {
                threads.put(thread, Thread.currentThread());
                together.arriveAndAwaitAdvance();
            });
        }
        assertThat(threads).containsOnlyKeys(0, 1, 2).containsEntry(0, Thread.currentThread());
        assertThat(threads.values()).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aFailureReachesTheCallerAndSpoilsNoLaterJob(int threads) {
        try (WorkerPool pool = new WorkerPool(threads)) {
            assertThatThrownBy(() -> pool.run(50, (thread, part) -> Objects.checkIndex(part, 49)))
                    .isInstanceOf(IndexOutOfBoundsException.class);
            AtomicInteger total = new AtomicInteger();
            pool.run(5, (thread, part) -> total.addAndGet(part));
            assertThat(total).hasValue(10);
        }
    }
}
