package org.cascade4j.tabular.internal.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.cascade4j.StopReason;
import org.cascade4j.Warning;
import org.cascade4j.internal.plan.Plan;
import org.cascade4j.internal.train.growth.Checkpoint;
import org.cascade4j.tabular.internal.io.AtomicFile;
import org.jspecify.annotations.Nullable;

/** The checkpoint beside a model file, from the start of a run to its end. */
public final class CheckpointKeeper implements AutoCloseable {
    private final Path file;

    /** A size that comes sooner than this after the start, or after the last that was written, waits. */
    private final Duration interval;

    private final Consumer<Warning> warn;
    private final @Nullable Checkpoint paused;

    /** Whether the file is still that of an earlier run, which this one does not resume. */
    private boolean foreign;

    /** It is the same at every size, and takes a while to pack. */
    private @Nullable StoredPlan plan;

    private long lastWrite = System.nanoTime();

    /** Writes the latest size, if the file lacks it. */
    private @Nullable Runnable pendingWrite;

    /** Refuses a place where it could not be written. */
    public CheckpointKeeper(Path model, boolean resume, Duration interval, Consumer<Warning> warn) {
        this.interval = interval;
        this.warn = warn;
        file = model.resolveSibling(model.getFileName() + ".checkpoint");
        AtomicFile.requireWritable(file);
        paused = resume && Files.exists(file) ? CheckpointFile.read(file) : null;
        foreign = !resume && Files.exists(file);
        if (resume && paused == null) {
            warn.accept(new Warning("there is no " + file + " to resume from, so training starts afresh"));
        }
    }

    public @Nullable Checkpoint paused() {
        return paused;
    }

    /** The run's plan lacks its table's columns, so they are given. */
    public void save(Checkpoint checkpoint, Plan.Columns columns) {
        if (foreign) {
            setAside();
        }
        pendingWrite = () -> write(checkpoint, columns);
        if (Duration.ofNanos(System.nanoTime() - lastWrite).compareTo(interval) >= 0) {
            flush();
        }
    }

    private void flush() {
        Runnable write = pendingWrite;
        pendingWrite = null;
        if (write != null) {
            write.run();
        }
    }

    private void write(Checkpoint checkpoint, Plan.Columns columns) {
        if (plan == null) {
            plan = StoredPlan.of(requireNonNull(checkpoint.plan()), columns);
        }
        CheckpointFile.write(file, checkpoint, plan);
        lastWrite = System.nanoTime();
    }

    /** Forgetting to resume must not cost the earlier run. */
    private void setAside() {
        Path old = file.resolveSibling(file.getFileName() + ".old");
        try {
            Files.move(file, old, StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException failure) {
            throw new UncheckedIOException("cannot set aside " + file, failure);
        }
        warn.accept(new Warning("an unfinished run's checkpoint is now " + old)
                .withHint("resume", "goes on with that run, once the file has its old name"));
        foreign = false;
    }

    /** Removes the checkpoint unless the run could go on, and returns it if it is kept. */
    public Optional<Path> finish(StopReason reason) {
        boolean resumable =
                reason == StopReason.INTERRUPTED || reason == StopReason.TIME_LIMIT || reason == StopReason.MEMORY;
        if (resumable) {
            flush();
        }
        pendingWrite = null;
        if (foreign || !Files.exists(file)) {
            return Optional.empty();
        } else if (resumable) {
            return Optional.of(file);
        }
        try {
            Files.delete(file);
        } catch (IOException failure) {
            warn.accept(new Warning("cannot remove " + file));
        }
        return Optional.empty();
    }

    /** A run that failed keeps its latest size. */
    @Override
    public void close() {
        flush();
    }
}
