package org.cascade4j.parquet.internal;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.function.LongFunction;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.cascade4j.tabular.source.CellSink;
import org.jspecify.annotations.Nullable;

/** Hands a column's decoded values to a row. The entries of a dictionary of text are converted only once. */
final class CellConverter extends PrimitiveConverter {
    /** A double holds every whole number below this. */
    private static final long LARGE = 1_000_000_000_000_000L;

    private final ValueType type;
    private Object[] dictionary = {};
    private @Nullable CellSink row;

    CellConverter(ValueType type) {
        this.type = type;
    }

    void sendTo(CellSink sink) {
        row = sink;
    }

    private CellSink row() {
        return requireNonNull(row);
    }

    @Override
    public boolean hasDictionarySupport() {
        return type.physical() == Type.BYTE_ARRAY;
    }

    @Override
    public void setDictionary(Dictionary entries) {
        dictionary = new Object[entries.getMaxId() + 1];
        Arrays.setAll(dictionary, id -> type.ofBytes().apply(entries.decodeToBinary(id)));
    }

    @Override
    public void addValueFromDictionary(int id) {
        row().add(dictionary[id]);
    }

    @Override
    public void addBinary(Binary value) {
        row().add(type.ofBytes().apply(value));
    }

    @Override
    public void addBoolean(boolean value) {
        row().add(value);
    }

    @Override
    public void addDouble(double value) {
        row().add(value);
    }

    @Override
    public void addFloat(float value) {
        row().add((double) value);
    }

    @Override
    public void addInt(int value) {
        addLong(value);
    }

    @Override
    public void addLong(long value) {
        LongFunction<Object> read = type.ofInteger();
        if (read != null) {
            row().add(read.apply(value));
        } else if (value > -LARGE && value < LARGE) {
            row().add((double) value);
        } else {
            row().add((Object) value);
        }
    }
}
