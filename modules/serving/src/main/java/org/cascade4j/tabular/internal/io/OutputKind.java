package org.cascade4j.tabular.internal.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.util.Names;

/**
 * A kind of file that Cascade4j writes. An output replaces only an earlier one of its own kind, so that a slip in a name
 * costs no data.
 *
 * @param description such as {@code a model}
 * @param test whether a file is one
 */
public record OutputKind(String description, Test test) {
    private static final int HEAD_BYTES = 8192;

    /** Recognises a file. */
    public interface Test {
        /** Returns whether the file, which exists and is not empty, is of the kind. */
        boolean matches(Path file) throws IOException;
    }

    /** Returns the kind whose files begin with one ASCII text, and have another soon after. */
    public static OutputKind marked(String description, String start, String mark) {
        return new OutputKind(description, file -> {
            try (InputStream in = Files.newInputStream(file)) {
                String head = new String(in.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1);
                return head.startsWith(start) && head.contains(mark);
            }
        });
    }

    /**
     * Refuses to replace a file of another kind. An empty file or a device holds nothing to lose.
     *
     * @throws InvalidInputException if the file is there, and is not of this kind
     */
    public void requireReplaceable(Path file) {
        try {
            if (Files.isRegularFile(file) && Files.size(file) > 0 && !test.matches(file)) {
                throw refusal(file, "is not " + description);
            }
        } catch (IOException failure) {
            throw refusal(file, "cannot be read");
        }
    }

    private static InvalidInputException refusal(Path file, String why) {
        return new InvalidInputException(
                        Names.printable(file.toString()) + " exists and " + why + ", so it is left as it is")
                .withHint("force", "replaces it");
    }
}
