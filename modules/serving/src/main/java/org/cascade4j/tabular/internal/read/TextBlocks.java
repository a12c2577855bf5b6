package org.cascade4j.tabular.internal.read;

import java.io.CharArrayReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A text in blocks of whole lines. */
final class TextBlocks {
    private static final int MIN_CHARACTERS = 1 << 18;
    private static final int MAX_CHARACTERS = 1 << 23;

    /** The characters from one index up to another. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Block(char[] text, int from, int to) {
        boolean isEmpty() {
            return from == to;
        }

        Reader reader() {
            return new CharArrayReader(text, from, to - from);
        }

        Block withoutLines(long lines) {
            int at = from;
            for (long passed = 0; passed < lines && at < to; at++) {
                passed += text[at] == '\n' || (text[at] == '\r' && (at + 1 == to || text[at + 1] != '\n')) ? 1 : 0;
            }
            return new Block(text, at, to);
        }

        Block followedBy(Block next) {
            CharBuffer both = CharBuffer.allocate(to - from + next.to - next.from)
                    .put(text, from, to - from)
                    .put(next.text, next.from, next.to - next.from);
            return new Block(both.array(), 0, both.capacity());
        }
    }

    private final TextInput text;
    private final int size;
    private char[] unfinishedLine = {};
    private boolean ended;

    TextBlocks(TextInput text) {
        this.text = text;
        long lineLength = text.head().length() / text.head().lines().count();
        size = (int) Math.max(MIN_CHARACTERS, Math.min(TableChunk.MIN_ROWS * lineLength, MAX_CHARACTERS));
    }

    /** How many blocks give each of so many threads a few, without holding much of a wide table. */
    int blocksFor(int threads) {
        return threads * Math.max(1, 8 * MIN_CHARACTERS / size);
    }

    Pauses pauses() {
        return text.pauses();
    }

    /** Null at the end, and at a pause. The last line gets a line end if it has none. */
    @Nullable
    Block next() throws IOException {
        char[] read = unfinishedLine;
        int length = read.length;
        while (!ended) {
            read = Arrays.copyOf(read, length + size + 1);
            length = fill(read, length);
            if (ended && length > 0 && read[length - 1] != '\n') {
                read[length++] = '\n';
            }
            int end = length;
            // A carriage return that ends the buffer may have its line feed still to come.
            while (end > 0 && read[end - 1] != '\n' && (read[end - 1] != '\r' || end == length)) {
                end--;
            }
            if (end > 0) {
                unfinishedLine = Arrays.copyOfRange(read, end, length);
                return new Block(read, 0, end);
            } else if (pauses().isPaused()) {
                break;
            }
        }
        return null;
    }

    /** Leaves room for one more character. */
    private int fill(char[] buffer, int start) throws IOException {
        int length = start;
        for (int count = 0; count >= 0 && length < buffer.length - 1; ) {
            count = text.read(buffer, length, buffer.length - 1 - length);
            ended = count < 0 && !pauses().isPaused();
            length += Math.max(count, 0);
        }
        return length;
    }
}
