package org.cascade4j.spi.engine;

import org.cascade4j.Precision;
import org.cascade4j.spi.network.Topology;

/**
 * The size of some work, for choosing its engine.
 *
 * @param inputs of the network
 * @param cached the most hidden units whose activations will be cached
 * @param copies of the rows, one for each member of an ensemble
 * @param repeated whether the rows are used for many epochs, which repays moving them to a device
 */
public record Workload(
        long rows, int inputs, int cached, int outputs, Precision precision, int copies, boolean repeated) {
    public static Workload of(long rows, Topology topology, Precision precision) {
        return new Workload(rows, topology.inputs(), 0, topology.outputs(), precision, 1, true);
    }

    public Workload growing(int mostCached, int members) {
        return new Workload(rows, inputs, mostCached, outputs, precision, members, repeated);
    }

    public Workload once() {
        return new Workload(rows, inputs, cached, outputs, precision, copies, false);
    }
}
