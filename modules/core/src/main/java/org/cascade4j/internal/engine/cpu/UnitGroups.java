package org.cascade4j.internal.engine.cpu;

import org.cascade4j.internal.model.network.Topology;

/** A network's units in groups, so that threads can share the copying of its weights and the adding up of its gradient. */
final class UnitGroups {
    private static final int GROUP_UNITS = 32;

    private final int stride;

    /** Where each unit's weights start in the packed array, and last where they all end. */
    private final int[] starts;

    UnitGroups(Topology topology) {
        int[] fanIns = topology.fanIns();
        stride = topology.units();
        starts = new int[fanIns.length + 1];
        for (int unit = 0; unit < fanIns.length; unit++) {
            starts[unit + 1] = starts[unit] + fanIns[unit];
        }
    }

    int count() {
        return (starts.length - 2) / GROUP_UNITS + 1;
    }

    /** Stores a group's weights with a row for each unit, as long as the last. */
    void spread(int group, double[] weights, NativeBuffer into) {
        for (int unit = group * GROUP_UNITS; unit < end(group); unit++) {
            into.set(unit * stride, weights, starts[unit], starts[unit + 1] - starts[unit], 1);
        }
    }

    /** Adds a group's rows of each of the sums to the packed gradient. */
    void addGradients(int group, NativeBuffer[] sums, double[] gradient) {
        for (int unit = group * GROUP_UNITS; unit < end(group); unit++) {
            NativeBuffer.addAll(sums, unit * stride, gradient, starts[unit], starts[unit + 1] - starts[unit]);
        }
    }

    private int end(int group) {
        return Math.min((group + 1) * GROUP_UNITS, starts.length - 1);
    }
}
