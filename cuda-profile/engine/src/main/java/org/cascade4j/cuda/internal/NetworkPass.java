package org.cascade4j.cuda.internal;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.Objective;
import org.cascade4j.spi.network.Topology;
import org.jspecify.annotations.Nullable;

/** Lays out a network's weights for the network kernel, and runs it. */
final class NetworkPass {
    private final Session session;
    private final Reducer reducer;
    private final Objective objective;
    private final Session.Array masks;
    private double maskRate;

    NetworkPass(Session session, Reducer reducer, Objective objective) {
        this.session = session;
        this.reducer = reducer;
        this.objective = objective;
        masks = session.array();
    }

    /**
     * Runs a network whose inputs are the data's and then as many cached units as it has more.
     *
     * @param kept where to leave the outputs' deltas, or their sums if there are no targets; 0 for nowhere
     * @param raw whether the deltas are y - t
     */
    Reducer.Tally run(
            Topology topology,
            double[] weights,
            double @Nullable [] gradient,
            Dropout dropout,
            long kept,
            boolean raw) {
        long maskAddress = masks(dropout);
        int[] fanIns = topology.fanIns();
        int[] offsets = new int[fanIns.length];
        Arrays.setAll(offsets, unit -> unit == 0 ? 0 : offsets[unit - 1] + fanIns[unit - 1]);
        int sources = 1 + topology.inputs();
        Packet packet = session.packet();
        Packet.Entries entries = (unit, source) -> weights[offsets[unit] + source];
        packet.weights(fanIns.length, sources, entries);
        long layers = layers(topology, entries, packet);
        long units = packet.integers(IntStream.range(0, topology.hidden())
                .boxed()
                .flatMapToLong(unit -> LongStream.of(
                        Codes.of(topology.activations().get(unit)),
                        maskAddress == 0 ? 0 : dropout.offsets().get(unit))));
        long base = session.send();
        reducer.run(
                "network",
                sources + 2L * fanIns.length,
                gradient == null ? 0 : (long) fanIns.length * topology.units(),
                Codes.of(objective.output()),
                Codes.of(objective.primeOffset()),
                Codes.of(raw),
                sources,
                topology.hidden(),
                base,
                base + layers,
                topology.layers().size() + 1L,
                base + units,
                maskAddress,
                Dropout.PERIOD,
                kept);
        for (int unit = 0; gradient != null && unit < fanIns.length; unit++) {
            reducer.sums(unit * topology.units(), gradient, offsets[unit], fanIns[unit]);
        }
        return reducer.errorSums();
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

    private long masks(Dropout dropout) {
        if (dropout.rate() > 0 && dropout.rate() != maskRate) {
            float[] sequence = dropout.sequence(Dropout.PERIOD);
            Packet packet = session.packet();
            packet.numbers(IntStream.range(0, sequence.length)
                    .mapToDouble(index -> sequence[index] * dropout.scale())
                    .toArray());
            session.device().upload(packet.bytes(), masks.reserve(packet.bytes().position()));
            maskRate = dropout.rate();
        }
        return dropout.rate() > 0 ? masks.address() : 0;
    }
}
