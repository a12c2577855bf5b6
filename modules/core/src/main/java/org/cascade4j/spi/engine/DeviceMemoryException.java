package org.cascade4j.spi.engine;

import java.io.IOException;
import java.io.UncheckedIOException;

/** A GPU's memory ran out, which another program can cause at any time. The card itself still works. */
public final class DeviceMemoryException extends UncheckedIOException {
    private static final long serialVersionUID = 1;

    public DeviceMemoryException(String message) {
        super(message, new IOException(message));
    }
}
