package org.cascade4j.tabular.internal.store;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spi.text.Names;

/** Writes a file whole or not at all: beside its place first, and then moved there. */
public final class AtomicFile {
    /** Writes a file's content. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private AtomicFile() {}

    /** Finds out now, by trying, whether the file could be written later. */
    public static void requireWritable(Path file) {
        try {
            if (Files.isDirectory(file)) {
                throw new FileSystemException(null, null, "it is a folder");
            } else if (Files.exists(file) && !Files.isWritable(file)) {
                throw new AccessDeniedException(null);
            } else if (!isDevice(file)) {
                Files.delete(Files.createFile(draftOf(target(file))));
            }
        } catch (IOException failure) {
            throw new InvalidInputException(cannotWrite(file, failure), failure);
        }
    }

    public static void write(Path file, Content content) {
        try {
            if (isDevice(file)) {
                try (OutputStream out = Files.newOutputStream(file)) {
                    content.writeTo(out);
                }
                return;
            }
            Path target = target(file);
            Path draft = draftOf(target);
            try {
                try (FileOutputStream out =
                        new FileOutputStream(Files.createFile(draft).toFile())) {
                    if (Files.exists(target)
                            && target.getFileSystem()
                                    .supportedFileAttributeViews()
                                    .contains("posix")) {
                        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
                    }
                    content.writeTo(out);
                    out.getFD().sync();
                }
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(cannotWrite(file, failure), failure);
        }
    }

    /** A pipe or something like /dev/null, which must be written to and not replaced. */
    public static boolean isDevice(Path file) {
        return Files.exists(file) && !Files.isRegularFile(file);
    }

    private static Path target(Path file) throws IOException {
        return Files.exists(file) ? file.toRealPath() : file;
    }

    private static Path draftOf(Path file) {
        return file.resolveSibling(".cascade4j-" + UUID.randomUUID() + ".tmp");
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
