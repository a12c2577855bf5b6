package org.cascade4j.internal.concurrent;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the numbered parts of a job on the calling thread and some helpers. An epoch can be shorter than waking a thread
 * takes, which rules out an executor: helpers spin briefly between jobs, and the caller never waits for one that has not
 * taken a part.
 */
public final class WorkerPool implements AutoCloseable {
    private static final long SPIN_NANOS = 200_000;

    /** It has no helpers, so any threads may share it, and it needs no closing. */
    public static final WorkerPool CALLER = new WorkerPool(1);

    /** One part of a job, run by the thread of that number. */
    public interface Part {
        void run(int thread, int part);
    }

    private record Job(Part work, int parts, AtomicInteger taken, AtomicInteger done) {}

    private final List<Thread> helpers = new ArrayList<>();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private volatile @Nullable Job current;
    private volatile boolean closed;

    public WorkerPool(int threads) {
        for (int number = 1; number < threads; number++) {
            int thread = number;
            Thread helper = new Thread(() -> help(thread), "cascade4j-worker-" + number);
            helper.setDaemon(true);
            helpers.add(helper);
        }
        helpers.forEach(Thread::start);
    }

    public int threads() {
        return helpers.size() + 1;
    }

    /** Returns when every part has run, and throws what a part threw. */
    public void run(int parts, Part work) {
        if (helpers.isEmpty() || parts < 2) {
            for (int part = 0; part < parts; part++) {
                work.run(0, part);
            }
            return;
        }
        Job job = new Job(work, parts, new AtomicInteger(), new AtomicInteger());
        current = job;
        helpers.forEach(LockSupport::unpark);
        take(job, 0);
        for (int spins = 0; job.done().get() < parts; spins++) {
            if (spins < 2000) {
                Thread.onSpinWait();
            } else {
                LockSupport.parkNanos(20_000);
            }
        }
        Throwable thrown = failure.getAndSet(null);
        if (thrown instanceof RuntimeException exception) {
            throw exception;
        } else if (thrown instanceof Error error) {
            throw error;
        }
    }

    /** One of the turns of a part, which come in order. */
    public interface Turn {
        void run(int thread, int part, int turn);
    }

    /** Gives each part so many turns. A part goes to the back of the queue after each, so five keep two threads equally busy. */
    public void runInTurns(int parts, int turns, Turn work) {
        if (helpers.isEmpty() || parts <= threads()) {
            run(parts, (thread, part) -> IntStream.range(0, turns).forEach(turn -> work.run(thread, part, turn)));
            return;
        }
        int[] taken = new int[parts];
        Queue<Integer> waiting = new ConcurrentLinkedQueue<>(
                IntStream.range(0, turns > 0 ? parts : 0).boxed().toList());
        run(threads(), (thread, lane) -> {
            for (Integer part = waiting.poll(); part != null; part = waiting.poll()) {
                work.run(thread, part, taken[part]++);
                if (taken[part] < turns) {
                    waiting.add(part);
                }
            }
        });
    }

    private void help(int thread) {
        long idleSince = System.nanoTime();
        while (!closed) {
            Job job = current;
            if (job != null && job.taken().get() < job.parts()) {
                take(job, thread);
                idleSince = System.nanoTime();
            } else if (System.nanoTime() - idleSince < SPIN_NANOS) {
                Thread.onSpinWait();
            } else {
                LockSupport.park(this);
                idleSince = System.nanoTime();
            }
        }
    }

    private void take(Job job, int thread) {
        for (int part = job.taken().getAndIncrement();
                part < job.parts();
                part = job.taken().getAndIncrement()) {
            try {
                job.work().run(thread, part);
            } catch (RuntimeException | Error thrown) {
                failure.compareAndSet(null, thrown);
            } finally {
                job.done().incrementAndGet();
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        helpers.forEach(LockSupport::unpark);
    }
}
