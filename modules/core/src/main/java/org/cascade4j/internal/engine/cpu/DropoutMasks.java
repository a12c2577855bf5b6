package org.cascade4j.internal.engine.cpu;

import org.cascade4j.spi.engine.Dropout;

/** A pass's {@link Dropout}, at the tile that a worker is on. */
final class DropoutMasks {
    private final int width;
    private Dropout dropout = Dropout.NONE;
    private float[] sequence = {};
    private double sequenceRate;
    private int firstRow;

    DropoutMasks(int width) {
        this.width = width;
    }

    void use(Dropout next) {
        dropout = next;
        if (active() && next.rate() != sequenceRate) {
            sequence = next.sequence(Dropout.PERIOD + width);
            sequenceRate = next.rate();
        }
    }

    void moveTo(int row) {
        firstRow = row;
    }

    boolean active() {
        return dropout.rate() > 0;
    }

    double scale() {
        return dropout.scale();
    }

    /** Copies a unit's zeros and ones for the tile. */
    void read(int unit, float[] into, int at) {
        System.arraycopy(sequence, (dropout.offsets().get(unit) + firstRow) % Dropout.PERIOD, into, at, width);
    }
}
