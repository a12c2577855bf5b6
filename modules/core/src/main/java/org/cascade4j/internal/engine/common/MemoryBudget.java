package org.cascade4j.internal.engine.common;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Precision;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Names;

/** Compares what the engines will allocate with the machine's memory, since running out of it kills the process. */
public final class MemoryBudget {
    /** Engines make room for units in steps of up to this many. */
    private static final int SLACK = 8;

    /** The cpu engine keeps at most this many partial gradients in a full epoch. */
    private static final int MAX_PARTS = 64;

    /** In a batch it keeps about this many, and its copy of the weights. */
    private static final int PARTS_OF_A_BATCH = 8;

    /** A member's weights, gradient, momentum, direction and best weights, and those of the sizes that are kept. */
    private static final int COPIES_OF_WEIGHTS = 10;

    /** For the order of the rows and for each output's targets. */
    private static final int HEAP_BYTES_PER_ROW = 16;

    private MemoryBudget() {}

    /** The machine's or the container's memory, less what the Java heap has taken and a tenth for everything else. */
    public static long available() {
        long total =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        return total - total / 10 - Runtime.getRuntime().totalMemory();
    }

    /**
     * How many units' activations can be cached beside the data.
     *
     * @throws InvalidInputException if the data itself does not fit
     */
    public static int unitsThatFit(long rows, Topology empty, Precision precision, long available) {
        long column = rows * width(precision);
        long gradients = (long) MAX_PARTS * empty.connections() * width(precision);
        long needed = column * (empty.units() + 2L * empty.outputs() + 1 + SLACK) + gradients;
        require(needed, available, rows, empty);
        return (int) Math.min((available - needed) / column + 1, Integer.MAX_VALUE);
    }

    /**
     * Checks the room for auto: the rows, each thread's partial gradients, and each member's weights and update.
     *
     * @throws InvalidInputException if they do not fit
     */
    public static void requireRoomForBatches(
            long rows, int rowWidth, Topology largest, Settings settings, long available) {
        int width = width(settings.get(Setting.PRECISION));
        long stored =
                rows * (rowWidth + largest.outputs() + 1) * width + rows * HEAP_BYTES_PER_ROW * (1 + largest.outputs());
        long perMember = (long) largest.parameters() * COPIES_OF_WEIGHTS * Double.BYTES
                + (long) (largest.hidden() + largest.outputs()) * largest.units() * width * PARTS_OF_A_BATCH;
        require(stored + perMember * settings.get(Setting.MEMBERS), available, rows, largest);
    }

    private static int width(Precision precision) {
        return precision == Precision.FLOAT32 ? Float.BYTES : Double.BYTES;
    }

    private static void require(long needed, long available, long rows, Topology topology) {
        if (needed > available) {
            throw new InvalidInputException("training on " + rows + " rows of " + topology.inputs() + " inputs and "
                    + topology.outputs() + " outputs needs " + Names.size(needed) + " of memory, and this machine has "
                    + Names.size(available) + " for it");
        }
    }
}
