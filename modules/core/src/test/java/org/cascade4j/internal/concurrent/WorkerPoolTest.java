package org.cascade4j.internal.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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

    @ParameterizedTest
    @CsvSource({"1, 5, 7", "2, 5, 300", "3, 2, 7", "3, 3, 1", "2, 5, 0", "2, 0, 3"})
    void eachPartTakesAllItsTurnsInOrderAndOneAtATime(int threads, int parts, int turns) {
        List<List<Integer>> taken =
                Stream.<List<Integer>>generate(ArrayList::new).limit(parts).toList();
        AtomicIntegerArray running = new AtomicIntegerArray(parts);
        try (WorkerPool pool = new WorkerPool(threads)) {
            pool.runInTurns(parts, turns, (thread, part, turn) -> {
                assertThat(running.incrementAndGet(part)).isOne();
                taken.get(part).add(turn);
                running.decrementAndGet(part);
            });
        }
        for (List<Integer> own : taken) {
            assertThat(own).isEqualTo(IntStream.range(0, turns).boxed().toList());
        }
    }

    @Test
    @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aPartThatHasHadATurnWaitsBehindTheOthers() {
        // The two threads keep in step, which leaves neither alone with the third part's turns.
        Phaser together = new Phaser(2);
        AtomicIntegerArray firstSteps = new AtomicIntegerArray(3);
        try (WorkerPool pool = new WorkerPool(2)) {
            pool.runInTurns(3, 2, (thread, part, turn) -> {
                if (turn == 0) {
                    firstSteps.set(part, together.getPhase());
                }
                together.arriveAndAwaitAdvance();
            });
        }
        assertThat(IntStream.range(0, 3).map(firstSteps::get)).containsExactly(0, 0, 1);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aFailedTurnReachesTheCallerAndIsItsPartsLast(int threads) {
        AtomicIntegerArray taken = new AtomicIntegerArray(5);
        try (WorkerPool pool = new WorkerPool(threads)) {
            assertThatThrownBy(() -> pool.runInTurns(5, 4, (thread, part, turn) -> {
                        taken.incrementAndGet(part);
                        Objects.checkIndex(turn, part == 3 ? 1 : 4);
                    }))
                    .isInstanceOf(IndexOutOfBoundsException.class);
        }
        assertThat(taken.get(3)).isEqualTo(2);
    }
}
