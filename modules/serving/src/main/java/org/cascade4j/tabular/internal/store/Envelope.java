package org.cascade4j.tabular.internal.store;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Objects;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.util.Hashes;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.read.Limits;
import org.cascade4j.tabular.internal.read.OpenSource;

/**
 * A JSON file that says what it is, which version of its format it has, and whether it is whole.
 *
 * @param kind the key of the content, and the end of the format's name
 * @param version the one that is written, and the newest that is read
 */
record Envelope(String kind, int version) {
    private static final String PREFIX = "cascade4j-";

    /** The key "format" stands within this many bytes of the start. */
    private static final int HEAD_BYTES = 256;

    /** Makes something of the content of one version, and may find it inconsistent. */
    interface ContentReader<T> {
        T read(int version, JsonNode content) throws IOException;
    }

    void write(OutputStream out, Object content) throws IOException {
        JsonNode tree = Json.MAPPER.valueToTree(content);
        ObjectNode root = Json.MAPPER
                .createObjectNode()
                .put("format", PREFIX + kind)
                .put("version", version)
                .put("sha256", checksum(tree));
        Json.MAPPER.writeValue(out, root.set(kind, tree));
        out.write('\n');
        out.flush();
    }

    <T> T read(Path file, ContentReader<T> reader) {
        String name = Names.printable(file.toString());
        OpenSource.requireReadable(file);
        try (InputStream in = Files.newInputStream(file)) {
            return read(in, name, reader);
        } catch (IOException failure) {
            throw cannotRead(name, failure);
        }
    }

    /** Reads to the end of the stream, and leaves it open. */
    <T> T read(InputStream in, String name, ContentReader<T> reader) {
        JsonNode root = parse(in, name);
        long found = root.path("version").asLong();
        if (!root.path("format").asText().equals(PREFIX + kind)) {
            throw notOurs(name);
        } else if (found > version) {
            throw new InvalidInputException(name + " has format version " + found + ", and this Cascade4j reads up to "
                    + version + "; it needs a newer release");
        }
        try {
            if (found < 1
                    || !checksum(root.path(kind)).equals(root.path("sha256").asText())) {
                throw new InvalidInputException("its checksum does not match");
            }
            return reader.read((int) found, root.path(kind));
        } catch (IOException | RuntimeException failure) {
            String cause = Objects.toString(failure.getMessage(), "a part is missing")
                    .lines()
                    .findFirst()
                    .orElse("");
            throw new InvalidInputException(name + " is damaged: " + Names.printable(cause), failure);
        }
    }

    private JsonNode parse(InputStream in, String name) {
        try {
            PushbackInputStream bytes = new PushbackInputStream(in, HEAD_BYTES);
            byte[] head = bytes.readNBytes(HEAD_BYTES);
            if (!new String(head, StandardCharsets.ISO_8859_1).contains("\"format\"")) {
                throw notOurs(name);
            }
            bytes.unread(head);
            return Json.MAPPER.readTree(bytes);
        } catch (StreamConstraintsException failure) {
            throw new InvalidInputException(
                    name + " is too large or too deeply nested; the limit is " + Names.size(Limits.MODEL_BYTES),
                    failure);
        } catch (JsonProcessingException | CharConversionException failure) {
            throw new InvalidInputException(name + " is damaged: it is cut short or is not valid JSON", failure);
        } catch (IOException failure) {
            throw cannotRead(name, failure);
        }
    }

    private static InvalidInputException cannotRead(String name, IOException failure) {
        return new InvalidInputException("cannot read " + name + ": " + failure.getMessage(), failure);
    }

    private InvalidInputException notOurs(String name) {
        return new InvalidInputException(name + " is not a Cascade4j " + kind + " file");
    }

    /** Over the values rather than their text, so that other line ends or indentation do no harm. */
    static String checksum(JsonNode content) throws IOException {
        MessageDigest digest = Hashes.sha256();
        ByteBuffer number = ByteBuffer.allocate(Double.BYTES);
        try (JsonParser tokens = content.traverse()) {
            for (JsonToken token = tokens.nextToken(); token != null; token = tokens.nextToken()) {
                digest.update(
                        token.isNumeric()
                                ? number.putDouble(0, tokens.getDoubleValue() + 0.0)
                                        .array()
                                : tokens.getText().getBytes(StandardCharsets.UTF_8));
                digest.update((byte) 0);
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }
}
