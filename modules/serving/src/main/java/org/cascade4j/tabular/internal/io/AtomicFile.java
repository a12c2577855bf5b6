package org.cascade4j.tabular.internal.io;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.util.Names;

/**
 * Writes a file whole or not at all: to a temporary file beside its place first, which is then moved there. A
 * temporary file that a killed process left is removed by the next write to that folder.
 */
public final class AtomicFile {
    /** Writes a file's content. */
    public interface Content {
        /** Writes all of it, and leaves the stream open. */
        void writeTo(OutputStream out) throws IOException;
    }

    private AtomicFile() {}

    /**
     * Finds out now, by trying, whether the file could be written later.
     *
     * @throws InvalidInputException with the reason, if it could not
     */
    public static void requireWritable(Path file) {
        try {
            if (Files.isDirectory(file)) {
                throw new FileSystemException(null, null, "it is a folder");
            } else if (Files.exists(file) && !Files.isWritable(file)) {
                throw new AccessDeniedException(null);
            } else if (!isDevice(file)) {
                Files.delete(TemporaryFiles.createBeside(target(file)));
            }
        } catch (IOException failure) {
            throw new InvalidInputException(cannotWrite(file, failure), failure);
        }
    }

    /**
     * Writes the file, and keeps the permissions of one that it replaces.
     *
     * @throws UncheckedIOException if it cannot be written; an earlier file is then as it was
     */
    public static void write(Path file, Content content) {
        try {
            if (isDevice(file)) {
                try (OutputStream out = Files.newOutputStream(file)) {
                    content.writeTo(out);
                }
                return;
            }
            Path target = target(file);
            Path temporary = TemporaryFiles.createBeside(target);
            try {
                if (Files.exists(target)
                        && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                    Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(target));
                }
                fill(temporary, content);
                Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
            } finally {
                Files.deleteIfExists(temporary);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(cannotWrite(file, failure), failure);
        }
    }

    private static void fill(Path temporary, Content content) throws IOException {
        if (!temporary.getFileSystem().equals(FileSystems.getDefault())) {
            try (OutputStream out = Files.newOutputStream(temporary)) {
                content.writeTo(out);
            }
            return;
        }
        // Unlike a channel, this stream still writes on an interrupted thread, which has a model to save.
        try (FileOutputStream out = new FileOutputStream(temporary.toFile())) {
            content.writeTo(out);
            out.getFD().sync();
        }
    }

    /** Returns whether it is a pipe or something like /dev/null, which is written to and never replaced. */
    public static boolean isDevice(Path file) {
        return Files.exists(file) && !Files.isRegularFile(file);
    }

    private static Path target(Path file) throws IOException {
        return Files.exists(file) ? file.toRealPath() : file;
    }

    private static String cannotWrite(Path file, IOException failure) {
        String reason = failure instanceof NoSuchFileException
                ? "its folder does not exist"
                : failure instanceof AccessDeniedException
                        ? "permission denied"
                        : failure instanceof FileSystemException known ? known.getReason() : failure.getMessage();
        return "cannot write " + Names.printable(file.toString()) + ": " + reason;
    }
}
