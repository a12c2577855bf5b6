package org.cascade4j.tabular.internal.store;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Objects;
import java.util.function.Function;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Provenance;
import org.cascade4j.spi.engine.MemoryBudget;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.internal.read.Limits;
import org.cascade4j.tabular.internal.read.Source;

/**
 * A JSON file that says what it is, which version of its format it has, and whether it is whole.
 *
 * @param kind the key of the content, and the end of the format's name
 */
record Envelope(String kind, int version) {
    private static final String PREFIX = "cascade4j-";

    void write(Path file, Object content) {
        JsonNode tree = Json.MAPPER.valueToTree(content);
        AtomicFile.write(file, out -> {
            ObjectNode root = Json.MAPPER
                    .createObjectNode()
                    .put("format", PREFIX + kind)
                    .put("version", version)
                    .put("sha256", checksum(tree));
            Json.MAPPER.writeValue(out, root.set(kind, tree));
            out.write('\n');
        });
    }

    /** Reads the content as a record of the type, and makes something of it, which may find it inconsistent. */
    <S, T> T read(Path file, Class<S> type, Function<S, T> make) {
        String name = Names.printable(file.toString());
        JsonNode root = parse(file, name);
        if (!root.path("format").asText().equals(PREFIX + kind)) {
            throw notOurs(name);
        } else if (root.path("version").asLong() > version) {
            throw new InvalidInputException(
                    name + " has format version " + root.path("version").asLong() + ", and this Cascade4j reads up to "
                            + version + "; it needs a newer release");
        }
        try {
            if (root.path("version").asLong() < 1
                    || !checksum(root.path(kind)).equals(root.path("sha256").asText())) {
                throw new InvalidInputException("its checksum does not match");
            }
            return make.apply(Json.MAPPER.treeToValue(root.path(kind), type));
        } catch (IOException | RuntimeException failure) {
            String cause = Objects.toString(failure.getMessage(), "a part is missing")
                    .lines()
                    .findFirst()
                    .orElse("");
            throw new InvalidInputException(name + " is damaged: " + Names.printable(cause), failure);
        }
    }

    private JsonNode parse(Path file, String name) {
        Source.requireReadable(file);
        try (InputStream in = new BufferedInputStream(new java.io.FileInputStream(file.toFile()))) {
            in.mark(256);
            if (!new String(in.readNBytes(256), StandardCharsets.ISO_8859_1).contains("\"format\"")) {
                throw notOurs(name);
            } else if (Files.size(file) > Limits.MODEL_BYTES) {
                throw new InvalidInputException(name + " is " + MemoryBudget.size(Files.size(file))
                        + ", and the limit is " + MemoryBudget.size(Limits.MODEL_BYTES));
            }
            in.reset();
            return Json.MAPPER.readTree(in);
        } catch (JsonProcessingException | java.io.CharConversionException failure) {
            throw new InvalidInputException(name + " is damaged: it is cut short or is not valid JSON", failure);
        } catch (IOException failure) {
            throw new InvalidInputException("cannot read " + name + ": " + failure.getMessage(), failure);
        }
    }

    private InvalidInputException notOurs(String name) {
        return new InvalidInputException(name + " is not a Cascade4j " + kind + " file");
    }

    /** Over the values rather than their text, so that other line ends or indentation do no harm. */
    static String checksum(JsonNode content) throws IOException {
        MessageDigest digest = Provenance.sha256();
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
