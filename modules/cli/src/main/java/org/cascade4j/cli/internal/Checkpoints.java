package org.cascade4j.cli.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.cascade4j.StopReason;
import org.cascade4j.spi.growth.Checkpoint;
import org.cascade4j.tabular.internal.store.AtomicFile;
import org.cascade4j.tabular.internal.store.CheckpointFile;
import org.cascade4j.tabular.internal.text.Texts;
import org.jspecify.annotations.Nullable;

/** The checkpoint beside a model file, from the start of a run to its end. */
final class Checkpoints {
    private final Path file;
    private final boolean kept;
    private final Console console;
    private final @Nullable Checkpoint paused;
    private boolean foreign;

    /** A model that goes to a device or a pipe has no checkpoint. */
    Checkpoints(Path model, boolean resume, Console console) {
        this.console = console;
        file = CheckpointFile.beside(model);
        kept = !AtomicFile.isDevice(model);
        if (kept) {
            AtomicFile.requireWritable(file);
        }
        paused = resume && Files.exists(file) ? CheckpointFile.read(file) : null;
        foreign = !resume && Files.exists(file);
        if (resume) {
            console.note(
                    paused == null
                            ? "warning: there is no " + file + " to resume from, so training starts afresh"
                            : "Resuming from "
                                    + Texts.count(paused.progress().latest().hiddenUnits(), "hidden unit"));
        }
    }

    @Nullable
    Checkpoint paused() {
        return paused;
    }

    void save(Checkpoint checkpoint) {
        if (kept) {
            setAsideForeign();
            CheckpointFile.write(file, checkpoint);
        }
    }

    /** Forgetting --resume must not cost the earlier run. */
    private void setAsideForeign() {
        if (foreign) {
            Path old = file.resolveSibling(file.getFileName() + ".old");
            try {
                Files.move(file, old, StandardCopyOption.REPLACE_EXISTING);
            } catch (IOException failure) {
                throw new UncheckedIOException("cannot set aside " + file, failure);
            }
            console.warn("an unfinished run's checkpoint is now " + old + "; rename it back to --resume that run");
            foreign = false;
        }
    }

    /** Keeps the checkpoint only if the run could go on. */
    void finish(StopReason reason) {
        if (foreign || !Files.exists(file)) {
            return;
        } else if (reason == StopReason.INTERRUPTED || reason == StopReason.TIME_LIMIT || reason == StopReason.MEMORY) {
            console.note("The same command with --resume goes on from " + file);
        } else if (!file.toFile().delete()) {
            console.warn("cannot remove " + file);
        }
    }
}
