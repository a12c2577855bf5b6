package org.cascade4j.cuda.internal;

import java.nio.DoubleBuffer;
import org.cascade4j.spi.engine.ErrorSums;

/** What a pass found, and the sum of its weighted squared deltas. */
record Tally(ErrorSums errors, double squaredDeltas) {
    /** Of units.cuh's struct Tally. */
    static final int BYTES = 4 * Double.BYTES;

    /** The shared memory in which a block adds up its threads' tallies. */
    static final int SHARED_BYTES = Device.THREADS * BYTES;

    /** Reads so many blocks' tallies, and adds them in order. */
    static Tally sum(DoubleBuffer from, int blocks) {
        double loss = 0;
        double squared = 0;
        double squaredDeltas = 0;
        double worst = 0;
        for (int block = 0; block < blocks; block++) {
            loss += from.get();
            squared += from.get();
            squaredDeltas += from.get();
            worst = Math.max(worst, from.get());
        }
        return new Tally(new ErrorSums(loss, squared, worst), squaredDeltas);
    }
}
