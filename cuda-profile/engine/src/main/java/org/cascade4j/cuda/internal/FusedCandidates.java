package org.cascade4j.cuda.internal;

import java.nio.DoubleBuffer;
import org.cascade4j.spi.engine.Candidates;

/** Lays out a pool for the kernel of candidates.cu, and runs it. */
final class FusedCandidates {
    private final Session session;
    private final FusedLauncher launcher;
    private final int outputs;

    FusedCandidates(Session session, FusedLauncher launcher, int outputs) {
        this.session = session;
        this.launcher = launcher;
        this.outputs = outputs;
    }

    /** The sources, each candidate's value and delta, the residual and the rows' weights. */
    private long lines(Candidates pool, int sources) {
        return sources + 2L * pool.size() + outputs + 1;
    }

    boolean fits(Candidates pool, int sources) {
        return launcher.fits(lines(pool, sources));
    }

    void run(Candidates pool, int sources) {
        int size = pool.size();
        Packet packet = session.packet();
        packet.weights(size, sources, (candidate, source) -> pool.weights()[candidate * sources + source]);
        long factors =
                packet.weights(size, outputs, (candidate, output) -> pool.factors()[candidate * outputs + output]);
        long curvatures = packet.numbers(pool.curvatures());
        long activations = packet.integers(pool.activations().stream().mapToLong(Codes::of));
        long base = session.send();
        int squares = pool.withSquares() ? size : 0;
        DoubleBuffer sums = launcher.run(
                Kernel.CANDIDATES,
                lines(pool, sources),
                (long) size * (sources + outputs) + squares,
                new Fields()
                        .add(sources, size, base, base + factors, base + curvatures, base + activations)
                        .add(pool.withSquares()));
        sums.get(pool.gradient()).get(pool.correlations()).get(pool.squares(), 0, squares);
    }
}
