package org.cascade4j.tabular.internal.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cascade4j.InvalidInputException;
import org.cascade4j.StopReason;
import org.cascade4j.tabular.internal.io.AtomicFile;

/** Where an interrupted run saves its model, which may be barely trained. */
public final class InterruptedRun {
    private InterruptedRun() {}

    /** The file that was asked for, if that holds nothing, or only what the same run saved when it was last interrupted. */
    public static Path placeOfModel(Path wanted, boolean resumed) {
        if (isFree(wanted, resumed)) {
            return wanted;
        }
        String name = String.valueOf(wanted.getFileName());
        for (int number = 1; ; number++) {
            Path beside = wanted.resolveSibling(
                    name.replaceFirst("(?=\\.c4j$)|$", ".interrupted" + (number == 1 ? "" : "-" + number)));
            if (!Files.exists(beside) || (!AtomicFile.isDevice(beside) && isFree(beside, resumed))) {
                return beside;
            }
        }
    }

    /** An interrupted thread cannot read a file, so its flag is cleared meanwhile. */
    private static boolean isFree(Path file, boolean resumed) {
        if (!Files.isRegularFile(file)) {
            return true;
        }
        boolean interrupted = Thread.interrupted();
        try {
            return Files.size(file) == 0
                    || (resumed && ModelFile.read(file).summary().stopReason() == StopReason.INTERRUPTED);
        } catch (IOException | InvalidInputException notAModel) {
            return false;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
