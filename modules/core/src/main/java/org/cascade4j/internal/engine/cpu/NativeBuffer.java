package org.cascade4j.internal.engine.cpu;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.Objects;
import org.cascade4j.internal.engine.common.Arena;
import org.nd4j.linalg.api.ndarray.INDArray;

/** A flat INDArray opened for direct use: by BLAS through its address, and by Java loops through bulk copies. */
final class NativeBuffer {
    private static final int CACHE_LINE = 64;

    /** Numbers change their width in an array of this length, which is quicker than one at a time through the buffer. */
    private static final int RUN = 1024;

    private static final ThreadLocal<float[]> RUNS = ThreadLocal.withInitial(() -> new float[RUN]);

    private static final ThreadLocal<float[]> RUN_SUMS = ThreadLocal.withInitial(() -> new float[RUN]);

    private final Arena arena;
    private final INDArray array;
    private final int length;
    private final int width;
    private final long address;
    private final FloatBuffer floats;
    private final DoubleBuffer doubles;

    @SuppressWarnings("UnusedVariable") // Storing what prefetch read keeps the compiler from dropping the reads.
    private int prefetched;

    /** Zeros, starting on a cache line. */
    NativeBuffer(Arena arena, long length) {
        this.arena = arena;
        array = arena.zeros(length + CACHE_LINE / Float.BYTES, 1);
        this.length = (int) length;
        width = array.dataType().width();
        long start = array.data().address();
        int skipped = (int) (-start & (CACHE_LINE - 1));
        address = start + skipped;
        ByteBuffer bytes = array.data()
                .pointer()
                .asByteBuffer()
                .slice(skipped, this.length * width)
                .order(ByteOrder.nativeOrder());
        floats = bytes.asFloatBuffer();
        doubles = bytes.asDoubleBuffer();
    }

    /** This block if it has room for {@code needed} numbers; otherwise it is freed, and a larger one returned. */
    NativeBuffer atLeast(long needed) {
        if (needed <= length) {
            return this;
        }
        free();
        return new NativeBuffer(arena, needed + needed / 4);
    }

    void free() {
        arena.free(array);
    }

    boolean holdsFloats() {
        return width == Float.BYTES;
    }

    /** The address of a run of numbers, checked to lie inside the block, because BLAS checks nothing. */
    long address(int offset, int extent) {
        Objects.checkFromIndexSize(offset, extent, length);
        return address + (long) offset * width;
    }

    /** Reads a number from each cache line of a run, in order, which is how memory is fetched fastest. */
    void prefetch(int offset, int count) {
        int bits = 0;
        for (int i = offset * width / Float.BYTES;
                i < (offset + count) * width / Float.BYTES;
                i += CACHE_LINE / Float.BYTES) {
            bits += Float.floatToRawIntBits(floats.get(i));
        }
        prefetched = bits;
    }

    void read(int offset, float[] into, int count) {
        floats.get(offset, into, 0, count);
    }

    void write(int offset, float[] from, int count) {
        floats.put(offset, from, 0, count);
    }

    double get(int index) {
        return holdsFloats() ? floats.get(index) : doubles.get(index);
    }

    void set(int index, double value) {
        if (holdsFloats()) {
            floats.put(index, (float) value);
        } else {
            doubles.put(index, value);
        }
    }

    /** Stores {@code count} of the values, times {@code factor}, from {@code offset} on. */
    void set(int offset, double[] values, int from, int count, double factor) {
        if (holdsFloats()) {
            float[] run = RUNS.get();
            for (int done = 0; done < count; done += RUN) {
                int size = Math.min(RUN, count - done);
                narrow(values, from + done, factor, run, size);
                floats.put(offset + done, run, 0, size);
            }
        } else {
            for (int i = 0; i < count; i++) {
                doubles.put(offset + i, factor * values[from + i]);
            }
        }
    }

    /** Adds {@code count} numbers from {@code offset} on to the totals. */
    void addTo(int offset, double[] totals, int from, int count) {
        if (holdsFloats()) {
            float[] run = RUNS.get();
            for (int done = 0; done < count; done += RUN) {
                int size = Math.min(RUN, count - done);
                floats.get(offset + done, run, 0, size);
                addWidened(run, totals, from + done, size);
            }
        } else {
            for (int i = 0; i < count; i++) {
                totals[from + i] += doubles.get(offset + i);
            }
        }
    }

    /** Adds the same run of each buffer, in order, to the totals. Floats are summed before they are widened. */
    static void addAll(NativeBuffer[] buffers, int offset, double[] totals, int from, int count) {
        if (buffers.length == 1 || !buffers[0].holdsFloats()) {
            for (NativeBuffer buffer : buffers) {
                buffer.addTo(offset, totals, from, count);
            }
            return;
        }
        float[] run = RUNS.get();
        float[] sums = RUN_SUMS.get();
        for (int done = 0; done < count; done += RUN) {
            int size = Math.min(RUN, count - done);
            buffers[0].read(offset + done, sums, size);
            for (int index = 1; index < buffers.length; index++) {
                buffers[index].read(offset + done, run, size);
                add(run, sums, size);
            }
            addWidened(sums, totals, from + done, size);
        }
    }

    private static void add(float[] values, float[] sums, int count) {
        for (int i = 0; i < count; i++) {
            sums[i] += values[i];
        }
    }

    private static void narrow(double[] values, int from, double factor, float[] into, int count) {
        for (int i = 0; i < count; i++) {
            into[i] = (float) (factor * values[from + i]);
        }
    }

    private static void addWidened(float[] values, double[] totals, int from, int count) {
        for (int i = 0; i < count; i++) {
            totals[from + i] += values[i];
        }
    }

    /** Stores values[base + start] for each of the starts, from {@code offset} on. */
    void gather(int offset, double[] values, int base, int[] starts) {
        if (holdsFloats() && starts.length <= RUN) {
            float[] run = RUNS.get();
            for (int i = 0; i < starts.length; i++) {
                run[i] = (float) values[base + starts[i]];
            }
            write(offset, run, starts.length);
            return;
        }
        for (int i = 0; i < starts.length; i++) {
            set(offset + i, values[base + starts[i]]);
        }
    }

    /** The reverse of {@link #gather}: adds the numbers from {@code offset} on to the totals. */
    void scatterAdd(int offset, double[] totals, int base, int[] starts) {
        if (holdsFloats() && starts.length <= RUN) {
            float[] run = RUNS.get();
            read(offset, run, starts.length);
            for (int i = 0; i < starts.length; i++) {
                totals[base + starts[i]] += run[i];
            }
            return;
        }
        for (int i = 0; i < starts.length; i++) {
            totals[base + starts[i]] += get(offset + i);
        }
    }

    void copyTo(int offset, NativeBuffer destination, int destinationOffset, int count) {
        if (holdsFloats()) {
            destination.floats.put(destinationOffset, floats, offset, count);
        } else {
            destination.doubles.put(destinationOffset, doubles, offset, count);
        }
    }

    /** The row-major matrix that starts at {@code offset}, with {@code stride} numbers from one row to the next. */
    Matrix matrix(int offset, int stride) {
        return new Matrix(this, offset, stride, 1);
    }
}
