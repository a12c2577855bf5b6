package org.cascade4j.cuda.internal;

import static java.util.Objects.requireNonNull;

import com.sun.jna.Native;
import com.sun.jna.Platform;
import java.util.Arrays;
import java.util.Optional;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.spi.data.ArrayRows;
import org.cascade4j.spi.engine.Accelerator;
import org.cascade4j.spi.engine.Forward;
import org.cascade4j.spi.engine.MemoryBudget;
import org.cascade4j.spi.engine.Objective;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.engine.Rows;
import org.cascade4j.spi.engine.Workload;
import org.cascade4j.spi.network.Network;
import org.jspecify.annotations.Nullable;

/** The cuda engine as core finds it. The driver is not touched until the engine is first asked about. */
public final class CudaAccelerator implements Accelerator {
    private final String library;
    private @Nullable Device device;
    private @Nullable String obstacle;

    /** For {@link java.util.ServiceLoader}. */
    public CudaAccelerator() {
        this(Platform.isWindows() ? "nvcuda" : "libcuda.so.1");
    }

    CudaAccelerator(String library) {
        this.library = library;
    }

    @Override
    public synchronized Optional<String> obstacle() {
        if (device == null && obstacle == null) {
            try {
                device = probed(new Device(Native.load(library, Driver.class)));
            } catch (UnsatisfiedLinkError absent) {
                obstacle = "no NVIDIA driver: " + library + " did not load";
            } catch (DeviceException failure) {
                obstacle = failure.getMessage();
            }
        }
        return Optional.ofNullable(obstacle);
    }

    /** Runs an output pass whose answer is known: 1 + 2·3 misses 5 by 2. */
    private static Device probed(Device device) {
        Rows row = new ArrayRows(new double[][] {{3}}, new double[][] {{5}}, null);
        double[] gradient = new double[2];
        try (Passes passes = open(device, row, new Objective(Output.LINEAR, 0), Precision.FLOAT32)) {
            if (passes.outputs(new double[] {1, 2}, gradient).squared() != 4
                    || !Arrays.equals(gradient, new double[] {2, 6})) {
                throw new DeviceException("the " + device.name() + " gave a wrong answer to a test");
            }
        }
        return device;
    }

    synchronized Device device() {
        obstacle().ifPresent(reason -> {
            throw new DeviceException(reason);
        });
        return requireNonNull(device);
    }

    @Override
    public Optional<String> obstacle(Workload job) {
        // While the cache widens, the old one is still there.
        long lines =
                2 + job.inputs() + 2L * job.outputs() + (job.cached() == 0 ? 0 : 2L * (job.cached() + Tiles.GROWTH));
        long data = (job.rows() / Tiles.ROWS + 2)
                * Tiles.STRIDE
                * lines
                * (job.precision() == Precision.FLOAT32 ? Float.BYTES : Double.BYTES);
        long needed = (job.repeated() ? data * job.copies() : 0) + Reducer.MAX_BYTES;
        long free = device().freeBytes();
        return needed <= free
                ? Optional.empty()
                : Optional.of("the job needs " + MemoryBudget.size(needed)
                        + (job.cached() == 0 ? "" : " at max_units " + job.cached()) + ", and the " + device().name()
                        + " has " + MemoryBudget.size(free) + " free");
    }

    @Override
    public Passes open(Rows rows, Objective objective, Precision precision) {
        return open(device(), rows, objective, precision);
    }

    private static Passes open(Device device, Rows rows, Objective objective, Precision precision) {
        return Session.owned(device, precision, session -> new CudaPasses(session, rows, objective));
    }

    @Override
    public Forward forward(Network network, int rows) {
        return Session.owned(device(), Precision.FLOAT32, session -> new CudaForward(session, network, rows));
    }
}
