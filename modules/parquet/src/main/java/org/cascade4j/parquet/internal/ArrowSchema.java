package org.cascade4j.parquet.internal;

import java.nio.ByteBuffer;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;

/** The schema that Arrow's writers add to a file, for what Parquet's own types cannot say. Fields are found by their paths. */
final class ArrowSchema {
    private static final int MAX_FIELDS = 1_000_000;
    private static final int CONTINUATION = -1;

    /** By Arrow's number for each. */
    private static final List<ChronoUnit> UNITS =
            List.of(ChronoUnit.SECONDS, ChronoUnit.MILLIS, ChronoUnit.MICROS, ChronoUnit.NANOS);

    private final Map<List<String>, Field> fields = new HashMap<>();
    private int visited;

    /** It is stored as an IPC message in Base64. */
    ArrowSchema(Optional<String> stored) {
        stored.ifPresent(text -> {
            ByteBuffer message = ByteBuffer.wrap(Base64.getDecoder().decode(text));
            message.position(message.getInt() == CONTINUATION ? 2 * Integer.BYTES : Integer.BYTES);
            Schema schema = (Schema) Message.getRootAsMessage(message.slice()).header(new Schema());
            IntStream.range(0, schema.fieldsLength()).forEach(index -> add(schema.fields(index), List.of()));
        });
    }

    private void add(Field field, List<String> parent) {
        if (++visited > MAX_FIELDS || parent.size() > Leaf.MAX_DEPTH) {
            throw new IllegalArgumentException("Arrow's schema is too large");
        }
        List<String> path = Stream.concat(parent.stream(), Stream.of(Objects.toString(field.name(), "")))
                .toList();
        fields.put(path, field);
        IntStream.range(0, field.childrenLength()).forEach(index -> add(field.children(index), path));
    }

    private Optional<Field> field(List<String> path, byte type) {
        return Optional.ofNullable(fields.get(path)).filter(field -> field.typeType() == type);
    }

    /** What a duration's integers count. */
    Optional<ChronoUnit> durationUnit(List<String> path) {
        return field(path, Type.Duration).map(field -> UNITS.get(((Duration) field.type(new Duration())).unit()));
    }

    Optional<String> zone(List<String> path) {
        return field(path, Type.Timestamp).map(field -> ((Timestamp) field.type(new Timestamp())).timezone());
    }

    boolean isCategorical(List<String> path) {
        return Optional.ofNullable(fields.get(path)).map(Field::dictionary).isPresent();
    }
}
