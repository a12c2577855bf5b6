package org.cascade4j.tabular.internal.read;

import java.io.IOException;
import java.io.Reader;

/** A text that {@link Pauses pauses} after a line's end whenever its source is not ready. */
final class PausingLines extends Reader implements Pauses {
    private final Reader source;
    private final char[] chunk = new char[1 << 16];
    private final StringBuilder held = new StringBuilder();
    private int position;

    /** Where the last whole line among the held characters ends. */
    private int end;

    private boolean mayPause;
    private boolean paused;
    private boolean enabled = true;

    PausingLines(Reader source) {
        this.source = source;
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        if (position == end && !fill()) {
            return -1;
        }
        int count = Math.min(length, end - position);
        held.getChars(position, position + count, into, offset);
        position += count;
        mayPause = enabled;
        return count;
    }

    private boolean fill() throws IOException {
        held.delete(0, end);
        position = 0;
        end = 0;
        while (end == 0) {
            paused = paused || (mayPause && !source.ready());
            if (paused) {
                return false;
            }
            int count = source.read(chunk);
            if (count < 0 || held.append(chunk, 0, count).length() > Limits.LINE_CHARACTERS) {
                mayPause = false;
                end = held.length();
                return end > 0;
            }
            int whole = count;
            while (whole > 0 && chunk[whole - 1] != '\n') {
                whole--;
            }
            end = whole == 0 ? 0 : held.length() - count + whole;
        }
        return true;
    }

    @Override
    public boolean isPaused() {
        return paused;
    }

    @Override
    public boolean resume() {
        boolean was = paused;
        paused = false;
        mayPause = mayPause && !was;
        return was;
    }

    /** For a format whose records run over several lines. */
    void stopPausing() {
        enabled = false;
        mayPause = false;
        paused = false;
    }

    @Override
    public void close() {}
}
