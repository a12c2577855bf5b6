package org.cascade4j.cuda.internal;

/** What a network pass leaves in the table's residual. */
enum Residual {
    UNCHANGED,
    /** The outputs' weighted deltas. */
    DELTAS,
    /** The same without a sigmoid output's slope. */
    RAW_DELTAS
}
