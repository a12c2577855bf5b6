package org.cascade4j.tabular.internal.io;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;

/**
 * Temporary files whose names say which process writes which file, so that one left by a killed process can be told
 * from one in use.
 */
final class TemporaryFiles {
    private static final Pattern NAME =
            Pattern.compile("\\.cascade4j-(?:(\\d{1,18})_(\\p{XDigit}+)_)?[\\p{XDigit}-]{36}\\.tmp");

    /** A process on another machine or in another container cannot be seen, but it keeps its file fresh. */
    private static final Duration ABANDONED = Duration.ofHours(1);

    private TemporaryFiles() {}

    /** Removes the abandoned ones of the target's folder, and makes an empty one there. */
    static Path createBeside(Path target) throws IOException {
        removeAbandoned(target);
        return Files.createFile(target.resolveSibling(
                ".cascade4j-" + ProcessHandle.current().pid() + "_" + tag(target) + "_" + UUID.randomUUID() + ".tmp"));
    }

    /** The same for a model and for its checkpoint. */
    private static String tag(Path target) {
        String name = String.valueOf(target.getFileName()).replaceFirst("\\.checkpoint$", "");
        return Integer.toHexString(name.hashCode());
    }

    private static void removeAbandoned(Path target) {
        try (DirectoryStream<Path> found =
                Files.newDirectoryStream(target.toAbsolutePath().resolveSibling("."), ".cascade4j-*.tmp")) {
            for (Path file : found) {
                if (isAbandoned(file, tag(target))) {
                    Files.deleteIfExists(file);
                }
            }
        } catch (IOException | DirectoryIteratorException failure) {
            LoggerFactory.getLogger(TemporaryFiles.class).debug("cannot tidy the folder of {}", target, failure);
        }
    }

    /** Its process is gone, and it is either old or was to become the file that is now written again. */
    private static boolean isAbandoned(Path file, String tag) throws IOException {
        Matcher name = NAME.matcher(String.valueOf(file.getFileName()));
        if (!name.matches()
                || (name.group(1) != null
                        && ProcessHandle.of(Long.parseLong(name.group(1))).isPresent())) {
            return false;
        }
        return tag.equals(name.group(2))
                || Files.getLastModifiedTime(file)
                        .toInstant()
                        .isBefore(Instant.now().minus(ABANDONED));
    }
}
