package org.cascade4j.spi.engine;

import java.util.Optional;
import org.cascade4j.Precision;
import org.cascade4j.spi.network.Network;

/** The cuda engine, which lives in its own jar and is found as a service. */
public interface Accelerator {
    /** Why it cannot run here, if it cannot. The first call runs a kernel. */
    Optional<String> obstacle();

    /** Why it cannot take this job, if it cannot. */
    Optional<String> obstacle(Workload job);

    Passes open(Rows rows, Objective objective, Precision precision);

    Forward forward(Network network, int rows);
}
