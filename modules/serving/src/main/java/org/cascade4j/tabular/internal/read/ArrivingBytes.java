package org.cascade4j.tabular.internal.read;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A pipe's bytes, whose {@link #available} is 0 only if the writer has kept them waiting. A thread reads ahead, since that is
 * the only way to tell a pipe that has ended from one that has paused. Closing this leaves the pipe open.
 */
final class ArrivingBytes extends InputStream {
    /** The first rows show how the table is spelled, so they are waited for longer. */
    private static final long FIRST_PATIENCE = TimeUnit.MILLISECONDS.toNanos(250);

    private static final long PATIENCE = TimeUnit.MILLISECONDS.toNanos(5);
    private static final int PART_BYTES = 1 << 16;
    private static final int PARTS_AHEAD = 64;

    /** The last part has no bytes. */
    private record Part(
            ByteBuffer bytes, boolean isLast, @Nullable Exception failure) {}

    private final BlockingQueue<Part> parts = new ArrayBlockingQueue<>(PARTS_AHEAD);
    private Part current = new Part(ByteBuffer.allocate(0), false, null);

    /** How much longer bytes are waited for, in all, before a pause. */
    private long patience = FIRST_PATIENCE;

    private boolean pauses = true;
    private volatile boolean closed;

    ArrivingBytes(InputStream pipe) {
        Thread thread = new Thread(() -> readAhead(pipe), "cascade4j-input");
        thread.setDaemon(true);
        thread.start();
    }

    private void readAhead(InputStream pipe) {
        byte[] buffer = new byte[PART_BYTES];
        try {
            Exception failure = null;
            try {
                for (int count; !closed && (count = pipe.read(buffer)) >= 0; ) {
                    parts.put(new Part(ByteBuffer.wrap(Arrays.copyOf(buffer, count)), false, null));
                }
            } catch (IOException | RuntimeException thrown) {
                failure = thrown;
            }
            parts.put(new Part(ByteBuffer.allocate(0), true, failure));
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    /** Whether there are bytes, or the end, within this many nanoseconds. */
    private boolean await(long nanos) throws InterruptedIOException {
        try {
            while (!current.bytes().hasRemaining() && !current.isLast()) {
                Part next = parts.poll(nanos, TimeUnit.NANOSECONDS);
                if (next == null) {
                    return false;
                }
                current = next;
            }
            return true;
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    @Override
    public int available() throws IOException {
        long start = System.nanoTime();
        boolean arrived = !pauses || await(patience);
        patience -= System.nanoTime() - start;
        return arrived ? 1 : 0;
    }

    /** Makes {@link #available} always 1, which tells GZIP to look for a further member. */
    void stopPausing() {
        pauses = false;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        await(Long.MAX_VALUE);
        patience = patience > 0 ? patience : PATIENCE;
        if (current.failure() instanceof IOException failure) {
            throw failure;
        } else if (current.failure() instanceof RuntimeException failure) {
            throw failure;
        }
        int count = Math.min(length, current.bytes().remaining());
        current.bytes().get(into, offset, count);
        return current.isLast() ? -1 : count;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public void close() {
        closed = true;
        parts.clear();
    }
}
