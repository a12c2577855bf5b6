package org.cascade4j.tabular.internal.store;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.cascade4j.Precision;
import org.cascade4j.spi.network.Vectors;

/**
 * An array of numbers as files hold it: little-endian IEEE 754 values in Base64. They are float32 where that loses
 * nothing, and otherwise float64.
 */
record PackedNumbers(Precision type, String base64) {
    static PackedNumbers of(double... values) {
        boolean single = Arrays.stream(values).allMatch(value -> Double.compare((float) value, value) == 0);
        ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(values.length, single ? Float.BYTES : Double.BYTES))
                .order(ByteOrder.LITTLE_ENDIAN);
        for (double value : values) {
            if (single) {
                bytes.putFloat((float) value);
            } else {
                bytes.putDouble(value);
            }
        }
        return new PackedNumbers(
                single ? Precision.FLOAT32 : Precision.FLOAT64,
                Base64.getEncoder().encodeToString(bytes.array()));
    }

    static PackedNumbers of(float[] values) {
        return of(IntStream.range(0, values.length)
                .mapToDouble(index -> values[index])
                .toArray());
    }

    /** One number of each item. */
    static <T> PackedNumbers of(List<T> items, ToDoubleFunction<T> number) {
        return of(items.stream().mapToDouble(number).toArray());
    }

    double[] doubles() {
        ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(base64)).order(ByteOrder.LITTLE_ENDIAN);
        int size = type == Precision.FLOAT32 ? Float.BYTES : Double.BYTES;
        if (bytes.remaining() % size != 0) {
            throw new IllegalArgumentException("an array of numbers is cut short");
        }
        double[] values = new double[bytes.remaining() / size];
        Arrays.setAll(values, index -> size == Float.BYTES ? bytes.getFloat() : bytes.getDouble());
        return values;
    }

    /** The numbers, of which there must be this many. */
    double[] doubles(int count) {
        double[] values = doubles();
        if (values.length != count) {
            throw new IllegalArgumentException("an array has " + values.length + " numbers instead of " + count);
        }
        return values;
    }

    /** The numbers, which must all be finite. */
    double[] finite() {
        double[] values = doubles();
        if (!Vectors.allFinite(values)) {
            throw new IllegalArgumentException("a weight is not finite");
        }
        return values;
    }

    /** The numbers, which must all be finite, as float32. */
    float[] floats() {
        double[] values = finite();
        float[] floats = new float[values.length];
        for (int index = 0; index < floats.length; index++) {
            floats[index] = (float) values[index];
        }
        return floats;
    }
}
