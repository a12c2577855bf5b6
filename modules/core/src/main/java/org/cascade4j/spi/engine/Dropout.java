package org.cascade4j.spi.engine;

import java.io.Serializable;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * Which rows each hidden ReLU unit is switched off in, for one pass (Srivastava and others 2014). A unit's mask is a
 * window on one fixed random sequence, so every engine has the same masks, and a pass needs one number for each unit.
 *
 * @param rate the share switched off; the rest are scaled up to make up for it
 * @param offsets where each hidden unit's window starts, below {@link #PERIOD}
 */
public record Dropout(double rate, List<Integer> offsets) implements Serializable {
    /** The sequence repeats after this many rows. */
    public static final int PERIOD = 1 << 16;

    public static final Dropout NONE = new Dropout(0, List.of());

    public static Dropout draw(double rate, int units, RandomGenerator random) {
        return rate == 0
                ? NONE
                : new Dropout(rate, random.ints(units, 0, PERIOD).boxed().toList());
    }

    /** The same masks, for a pass that starts this many rows further on. */
    public Dropout from(int position) {
        return new Dropout(
                rate,
                offsets.stream()
                        .map(offset -> (offset + position % PERIOD) % PERIOD)
                        .toList());
    }

    /** The factor on a unit that stays on. */
    public double scale() {
        return 1 / (1 - rate);
    }

    /** This much of the sequence: a unit is multiplied in a row by the entry at its offset plus the row's number. */
    public float[] sequence(int length) {
        SplittableRandom random = new SplittableRandom(0);
        float[] sequence = new float[length];
        for (int i = 0; i < length; i++) {
            sequence[i] = i >= PERIOD ? sequence[i - PERIOD] : random.nextDouble() < rate ? 0 : 1;
        }
        return sequence;
    }
}
