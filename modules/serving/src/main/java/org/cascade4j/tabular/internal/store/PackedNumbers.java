package org.cascade4j.tabular.internal.store;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.cascade4j.Precision;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.tabular.internal.read.Limits;

/**
 * An array of numbers as files hold it: little-endian IEEE 754 values, compressed by zlib, in Base64. They are float32
 * where that loses nothing, and otherwise float64.
 */
record PackedNumbers(Precision type, int count, String zlibBase64) {
    static PackedNumbers of(double... values) {
        boolean single = true;
        for (double value : values) {
            single &= Double.compare((float) value, value) == 0;
        }
        ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(values.length, single ? Float.BYTES : Double.BYTES))
                .order(ByteOrder.LITTLE_ENDIAN);
        for (double value : values) {
            if (single) {
                bytes.putFloat((float) value);
            } else {
                bytes.putDouble(value);
            }
        }
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        // Weights hardly repeat, so the search for repeats takes most of the time and saves nothing.
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        deflater.setStrategy(Deflater.HUFFMAN_ONLY);
        try (OutputStream zlib = new DeflaterOutputStream(compressed, deflater, bytes.capacity() + 64)) {
            zlib.write(bytes.array());
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        } finally {
            deflater.end();
        }
        return new PackedNumbers(
                single ? Precision.FLOAT32 : Precision.FLOAT64,
                values.length,
                Base64.getEncoder().encodeToString(compressed.toByteArray()));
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
        int size = type == Precision.FLOAT32 ? Float.BYTES : Double.BYTES;
        if ((long) count * size > Limits.MODEL_BYTES) {
            throw new IllegalArgumentException("an array of numbers is too large");
        }
        ByteBuffer bytes;
        try (InputStream zlib = new InflaterInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(zlibBase64)))) {
            bytes = ByteBuffer.wrap(zlib.readNBytes(count * size)).order(ByteOrder.LITTLE_ENDIAN);
        } catch (IOException failure) {
            throw new IllegalArgumentException("an array of numbers cannot be unpacked", failure);
        }
        if (bytes.remaining() < count * size) {
            throw new IllegalArgumentException("an array of numbers is cut short");
        }
        double[] values = new double[count];
        Arrays.setAll(values, index -> size == Float.BYTES ? bytes.getFloat() : bytes.getDouble());
        return values;
    }

    /** The numbers, of which there must be this many. */
    double[] doubles(int expected) {
        if (count != expected) {
            throw new IllegalArgumentException("an array has " + count + " numbers instead of " + expected);
        }
        return doubles();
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
