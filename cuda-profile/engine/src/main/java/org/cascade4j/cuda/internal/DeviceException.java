package org.cascade4j.cuda.internal;

import com.sun.jna.Pointer;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.cascade4j.spi.engine.DeviceMemoryException;

/** The GPU or its driver failed. Like a failure of a disk, it is no fault of the data or of the program. */
final class DeviceException extends UncheckedIOException {
    private static final long serialVersionUID = 1;

    DeviceException(String message) {
        super(message, new IOException(message));
    }

    /** Throws unless a driver call's result is success. */
    static void check(Driver driver, int result, String doing) {
        if (result != 0) {
            long[] text = new long[1];
            String cause =
                    driver.cuGetErrorString(result, text) == 0 ? new Pointer(text[0]).getString(0) : "unknown error";
            String message = doing + " failed: " + cause + " (CUDA error " + result + ")";
            throw result == Driver.OUT_OF_MEMORY ? new DeviceMemoryException(message) : new DeviceException(message);
        }
    }
}
