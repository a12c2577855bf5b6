package org.cascade4j.tabular.internal.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.function.Consumer;
import org.cascade4j.StopReason;
import org.cascade4j.Warning;
import org.cascade4j.internal.plan.Plan;
import org.cascade4j.internal.train.growth.Checkpoint;
import org.cascade4j.tabular.internal.io.AtomicFile;
import org.jspecify.annotations.Nullable;

/** The checkpoint beside a model file, from the start of a run to its end. */
public final class CheckpointKeeper {
    private final Path file;
    private final Consumer<Warning> warn;
    private final @Nullable Checkpoint paused;

    /** Whether the file is still that of an earlier run, which this one does not resume. */
    private boolean foreign;

    /** It is the same at every size, and takes a while to pack. */
    private @Nullable StoredPlan plan;

    /** Refuses a place where it could not be written. */
    public CheckpointKeeper(Path model, boolean resume, Consumer<Warning> warn) {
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
        if (plan == null) {
            plan = StoredPlan.of(requireNonNull(checkpoint.plan()), columns);
        }
        CheckpointFile.write(file, checkpoint, plan);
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
        if (foreign || !Files.exists(file)) {
            return Optional.empty();
        } else if (reason == StopReason.INTERRUPTED || reason == StopReason.TIME_LIMIT || reason == StopReason.MEMORY) {
            return Optional.of(file);
        }
        try {
            Files.delete(file);
        } catch (IOException failure) {
            warn.accept(new Warning("cannot remove " + file));
        }
        return Optional.empty();
    }
}
