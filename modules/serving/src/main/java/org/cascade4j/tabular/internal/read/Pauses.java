package org.cascade4j.tabular.internal.read;

/**
 * The points at which a pipe has given whole lines, and nothing more for now. To readers a pause looks like the end, so they
 * hand on the rows that they have, and those are answered before any more are waited for.
 */
public interface Pauses {
    /** Of a source whose only end is its real one. */
    Pauses NONE = new Pauses() {
        @Override
        public boolean isPaused() {
            return false;
        }

        @Override
        public boolean resume() {
            return false;
        }
    };

    boolean isPaused();

    /** Lets the next read wait for more, and returns whether there was a pause. */
    boolean resume();
}
