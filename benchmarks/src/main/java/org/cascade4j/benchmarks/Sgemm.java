package org.cascade4j.benchmarks;

import java.io.IOException;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** The rate of a large square product, as a peer. */
final class Sgemm {
    private static final int SQUARE = 2048;

    private Sgemm() {}

    /** The peer's seconds are what this many multiplications would take at that rate. */
    static Timing beside(String name, int threads, Stopwatch ours, double multiplications)
            throws IOException, InterruptedException {
        try (Nd4jThreads limit = new Nd4jThreads(threads);
                INDArray a = Nd4j.rand(DataType.FLOAT, 'f', new long[] {SQUARE, SQUARE});
                INDArray b = a.dup('f');
                INDArray c = a.dup('f')) {
            Stopwatch sgemm = () -> Stopwatch.time(() -> Nd4j.gemm(a, b, c, false, false, 1, 0), 1)
                    * multiplications
                    / Math.pow(SQUARE, 3);
            return Timing.of(name, limit.count(), ours, "sgemm", sgemm, SpeedCase.SAMPLES);
        }
    }
}
