package org.cascade4j.cuda.internal;

import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.spi.engine.Dropout;

/** Dropout's sequence on the device, scaled, for the rate that was last asked for. */
final class DropoutMasks {
    static final Fields NONE = new Fields().add(0, 0);

    private final Session session;
    private final Session.Array factors;
    private double uploadedRate;

    DropoutMasks(Session session) {
        this.session = session;
        factors = session.array();
    }

    /** The kernels' struct Masks. It may use the session's packet. */
    Fields at(double rate) {
        if (rate == 0) {
            return NONE;
        }
        if (rate != uploadedRate) {
            Dropout dropout = new Dropout(rate, List.of());
            float[] sequence = dropout.sequence(Dropout.PERIOD);
            Packet packet = session.packet();
            packet.numbers(IntStream.range(0, sequence.length)
                    .mapToDouble(index -> sequence[index] * dropout.scale())
                    .toArray());
            session.device()
                    .upload(packet.bytes(), factors.reserve(packet.bytes().position()));
            uploadedRate = rate;
        }
        return new Fields().add(factors.address(), Dropout.PERIOD);
    }
}
