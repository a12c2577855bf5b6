package org.cascade4j.internal.concurrent;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BinaryOperator;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * Loops whose turns run side by side. The work is cut by its size alone and results are merged in order, so nothing depends on
 * the number of threads. A loop uses the threads of the enclosing {@link #on}, or else the common pool's. Loops may nest.
 */
public final class Parallel {
    /** Fewer items than this, at a few nanoseconds each, do not repay waking a thread. */
    private static final int MIN_RANGE = 1 << 14;

    private static final int MAX_RANGES = 256;

    private record Threads(int count, Executor helpers) {}

    private static final ThreadLocal<Threads> THREADS = ThreadLocal.withInitial(
            () -> new Threads(ForkJoinPool.getCommonPoolParallelism() + 1, ForkJoinPool.commonPool()));

    /** Work on the items from one index up to another. */
    public interface RangeTask {
        void run(int from, int to);
    }

    /** The same, with a result. */
    public interface RangeFunction<R> {
        R apply(int from, int to);
    }

    private Parallel() {}

    /** Runs a job on the calling thread, and its loops on this many threads in all. */
    public static <T> T on(int threads, Supplier<T> job) {
        Threads outer = THREADS.get();
        ForkJoinPool helpers = new ForkJoinPool(Math.max(1, threads - 1));
        THREADS.set(new Threads(threads, helpers));
        try {
            return job.get();
        } finally {
            THREADS.set(outer);
            helpers.shutdown();
        }
    }

    public static int threads() {
        return THREADS.get().count();
    }

    /** Returns when every task has run. If some fail, it throws what the first of them in order threw. */
    public static void forEach(int tasks, IntConsumer task) {
        Threads threads = THREADS.get();
        if (tasks < 2 || threads.count() == 1) {
            for (int index = 0; index < tasks; index++) {
                task.accept(index);
            }
            return;
        }
        Loop loop = new Loop(tasks, task);
        for (int helper = 1; helper < Math.min(tasks, threads.count()); helper++) {
            threads.helpers().execute(() -> {
                THREADS.set(threads);
                loop.takeTasks();
                THREADS.remove();
            });
        }
        loop.takeTasks();
        loop.await();
    }

    /** The caller takes tasks too, and never waits for a helper that has taken none. So busy helpers cannot block it. */
    private static final class Loop {
        private final int tasks;
        private final IntConsumer task;
        private final AtomicInteger next = new AtomicInteger();
        private final Semaphore done = new Semaphore(0);
        private final NavigableMap<Integer, Throwable> failures = new ConcurrentSkipListMap<>();

        Loop(int tasks, IntConsumer task) {
            this.tasks = tasks;
            this.task = task;
        }

        void takeTasks() {
            int taken = 0;
            for (int index = next.getAndIncrement(); index < tasks; index = next.getAndIncrement(), taken++) {
                try {
                    if (failures.isEmpty() || index < failures.firstKey()) {
                        task.accept(index);
                    }
                } catch (RuntimeException | Error failure) {
                    failures.put(index, failure);
                }
            }
            done.release(taken);
        }

        void await() {
            done.acquireUninterruptibly(tasks);
            Throwable first = failures.isEmpty() ? null : failures.firstEntry().getValue();
            if (first instanceof RuntimeException exception) {
                throw exception;
            } else if (first instanceof Error error) {
                throw error;
            }
        }
    }

    public static <R> List<R> map(int tasks, IntFunction<R> task) {
        List<R> results = new ArrayList<>(Collections.nCopies(tasks, null));
        forEach(tasks, index -> results.set(index, task.apply(index)));
        return results;
    }

    /** Covers so many items by ranges of at least this size, or else by one. */
    public static void forRanges(int count, int minSize, RangeTask task) {
        int ranges = ranges(count, minSize);
        forEach(ranges, range -> task.run(start(range, ranges, count), start(range + 1, ranges, count)));
    }

    public static void forRanges(int count, RangeTask task) {
        forRanges(count, MIN_RANGE, task);
    }

    /** Merges the ranges' results from the first on. It holds only a few for each thread at a time. */
    public static <R> R reduce(int count, int minSize, RangeFunction<R> task, BinaryOperator<R> merge) {
        int ranges = ranges(count, minSize);
        int wave = 8 * threads();
        List<R> results = new ArrayList<>();
        for (int next = 0; next < ranges; next += wave) {
            int first = next;
            results.addAll(map(
                    Math.min(wave, ranges - first),
                    i -> task.apply(start(first + i, ranges, count), start(first + i + 1, ranges, count))));
            results = new ArrayList<>(List.of(results.stream().reduce(merge).orElseThrow()));
        }
        return results.get(0);
    }

    public static <R> R reduce(int count, RangeFunction<R> task, BinaryOperator<R> merge) {
        return reduce(count, MIN_RANGE, task, merge);
    }

    private static int ranges(int count, int minSize) {
        return Math.max(1, Math.min(count / minSize, MAX_RANGES));
    }

    private static int start(int range, int ranges, int count) {
        return (int) ((long) count * range / ranges);
    }
}
