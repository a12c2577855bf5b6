package org.cascade4j.cuda.internal;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Topology;
import org.jspecify.annotations.Nullable;

/** Lays out a network's weights for the kernel of network.cu, and runs it. */
final class FusedNetwork {
    private final Session session;
    private final FusedLauncher launcher;
    private final Objective objective;

    FusedNetwork(Session session, FusedLauncher launcher, Objective objective) {
        this.session = session;
        this.launcher = launcher;
        this.objective = objective;
    }

    /** The sources, and each unit's value and delta. */
    private static long lines(Topology topology) {
        return 1 + topology.inputs() + 2L * (topology.hidden() + topology.outputs());
    }

    boolean fits(Topology topology) {
        return launcher.fits(lines(topology));
    }

    /** Runs a network whose inputs are the table's and then as many cached units as it has more. */
    Tally run(Topology topology, double[] weights, double @Nullable [] gradient, Residual residual) {
        int[] fanIns = topology.fanIns();
        int[] offsets = new int[fanIns.length];
        Arrays.setAll(offsets, unit -> unit == 0 ? 0 : offsets[unit - 1] + fanIns[unit - 1]);
        int sources = 1 + topology.inputs();
        Packet packet = session.packet();
        Packet.Entries entries = (unit, source) -> weights[offsets[unit] + source];
        packet.weights(fanIns.length, sources, entries);
        long layers = layers(topology, entries, packet);
        long activations = packet.integers(topology.activations().stream().mapToLong(Codes::of));
        long base = session.send();
        int sums = gradient == null ? 0 : fanIns.length * topology.units();
        DoubleBuffer results = launcher.run(
                Kernel.NETWORK,
                lines(topology),
                sums,
                Codes.of(objective, residual == Residual.RAW_DELTAS)
                        .add(sources, topology.hidden(), base)
                        .add(base + layers, topology.layers().size() + 1L, base + activations)
                        .add(residual != Residual.UNCHANGED));
        for (int unit = 0; gradient != null && unit < fanIns.length; unit++) {
            results.get(unit * topology.units(), gradient, offsets[unit], fanIns[unit]);
        }
        return Tally.sum(results.position(sums), launcher.blocks());
    }

    /** Adds each layer's weights from the hidden units before it and to the units after it, and then their table. */
    private long layers(Topology topology, Packet.Entries entries, Packet packet) {
        int sources = 1 + topology.inputs();
        int all = topology.hidden() + topology.outputs();
        LongStream.Builder table = LongStream.builder();
        for (int layer = 0, next = 0; next < all; layer++) {
            int start = next;
            int end =
                    layer < topology.layers().size() ? start + topology.layers().get(layer) : all;
            long fromEarlier =
                    packet.weights(end - start, start, (own, earlier) -> entries.get(start + own, sources + earlier));
            long toLater = packet.weights(
                    end - start, all - end, (own, later) -> entries.get(end + later, sources + start + own));
            table.add(start).add(end - start).add(fromEarlier / session.width()).add(toLater / session.width());
            next = end;
        }
        return packet.integers(table.build());
    }
}
