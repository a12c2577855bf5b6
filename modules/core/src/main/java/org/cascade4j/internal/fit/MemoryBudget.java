package org.cascade4j.internal.fit;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Precision;
import org.cascade4j.spi.network.Topology;

/** Compares what the engines will allocate with the machine's memory, since running out of it kills the process. */
public final class MemoryBudget {
    /** Engines make room for units in steps of up to this many. */
    private static final int SLACK = 8;

    private MemoryBudget() {}

    /** The machine's or the container's memory, less what the Java heap has taken and a tenth for everything else. */
    static long available() {
        long total =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        return total - total / 10 - Runtime.getRuntime().totalMemory();
    }

    /**
     * How many units' activations can be cached beside the data.
     *
     * @throws InvalidInputException if the data itself does not fit
     */
    static int unitsThatFit(long rows, Topology empty, Precision precision, long available) {
        long column = rows * (precision == Precision.FLOAT32 ? Float.BYTES : Double.BYTES);
        long needed = column * (empty.units() + 2L * empty.outputs() + 1 + SLACK);
        if (needed > available) {
            throw new InvalidInputException("training on " + rows + " rows of " + empty.inputs() + " inputs and "
                    + empty.outputs() + " outputs needs " + size(needed) + " of memory, and this machine has "
                    + size(available) + " for it");
        }
        return (int) Math.min((available - needed) / column + 1, Integer.MAX_VALUE);
    }

    /** A number of bytes, for a message. */
    public static String size(long bytes) {
        return bytes < 1e9
                ? String.format(Locale.ROOT, "%.0f MB", bytes / 1e6)
                : String.format(Locale.ROOT, "%.1f GB", bytes / 1e9);
    }
}
