package org.cascade4j.cuda.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.LongStream;

/** Host memory on its way to or from the device. Each part that is added starts on a multiple of 16 bytes. */
final class Packet {
    static final int ALIGNMENT = 16;

    /** An entry of a matrix. */
    interface Entries {
        double get(int unit, int source);
    }

    private final int width;
    private ByteBuffer bytes = allocate(1 << 12);

    Packet(int width) {
        this.width = width;
    }

    private static ByteBuffer allocate(long size) {
        return ByteBuffer.allocateDirect(Math.toIntExact(size)).order(ByteOrder.nativeOrder());
    }

    Packet clear() {
        bytes.clear();
        return this;
    }

    ByteBuffer bytes() {
        return bytes;
    }

    /** The buffer with this limit, and with any contents. */
    ByteBuffer sized(long size) {
        clear().extend(size);
        return bytes.limit((int) size);
    }

    /** Adds room for this many bytes, and returns its offset. */
    int extend(long size) {
        int start = (bytes.position() + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
        if (start + size > bytes.capacity()) {
            bytes = allocate((start + size) * 5 / 4).put(bytes.flip());
        }
        bytes.position((int) (start + size));
        return start;
    }

    /** Sets the number at this index from a part's offset. */
    void set(int offset, int index, double value) {
        if (width == Float.BYTES) {
            bytes.putFloat(offset + index * width, (float) value);
        } else {
            bytes.putDouble(offset + index * width, value);
        }
    }

    /** Sets the numbers from this index on. */
    void set(int first, double[] values) {
        for (int index = 0; index < values.length; index++) {
            set(0, first + index, values[index]);
        }
    }

    double get(int index) {
        return width == Float.BYTES ? bytes.getFloat(index * width) : bytes.getDouble(index * width);
    }

    /** This and the methods below return the new part's offset in bytes. */
    long numbers(double[] values) {
        int offset = extend((long) values.length * width);
        for (int index = 0; index < values.length; index++) {
            set(offset, index, values[index]);
        }
        return offset;
    }

    long integers(LongStream values) {
        long[] all = values.toArray();
        int offset = extend((long) all.length * Long.BYTES);
        bytes.slice(offset, all.length * Long.BYTES)
                .order(bytes.order())
                .asLongBuffer()
                .put(all);
        return offset;
    }

    /** In float32, whatever the packet's precision. */
    long floats(float[] values) {
        int offset = extend((long) values.length * Float.BYTES);
        for (int index = 0; index < values.length; index++) {
            bytes.putFloat(offset + index * Float.BYTES, values[index]);
        }
        return offset;
    }

    /** Numbers below 2^16. */
    long shorts(int[] values) {
        int offset = extend((long) values.length * Short.BYTES);
        for (int index = 0; index < values.length; index++) {
            bytes.putShort(offset + index * Short.BYTES, (short) values[index]);
        }
        return offset;
    }

    /** Weights as tile.cuh's multiply takes them: source by source, padded with zeros to a multiple of four units. */
    long weights(int units, int sources, Entries entries) {
        int pitch = Sizes.roundUp(units, 4);
        int offset = extend((long) pitch * sources * width);
        for (int source = 0; source < sources; source++) {
            for (int unit = 0; unit < pitch; unit++) {
                set(offset, source * pitch + unit, unit < units ? entries.get(unit, source) : 0);
            }
        }
        return offset;
    }
}
