package org.cascade4j.parquet.internal;

/** A page or a cell is larger than is read. The message names the limit. */
final class LimitException extends RuntimeException {
    private static final long serialVersionUID = 1;

    LimitException(String reason) {
        super(reason);
    }
}
