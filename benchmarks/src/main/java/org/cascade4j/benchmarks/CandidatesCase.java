package org.cascade4j.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cascade4j.Output;
import org.cascade4j.spi.engine.Passes;

/** One candidate epoch, update included: beside FANN's, and on every processor beside one thread. */
record CandidatesCase(String name, Shape shape, boolean withSgemm) implements SpeedCase {

    @Override
    public List<Timing> run(int threads, Path data) throws IOException, InterruptedException {
        int processors = Runtime.getRuntime().availableProcessors();
        List<Timing> timings = new ArrayList<>();
        try (Fann fann = new Fann("candidates", shape);
                Passes asked = shape.open(Output.LINEAR, threads);
                Passes one = shape.open(Output.LINEAR, 1);
                Passes all = shape.open(Output.LINEAR, processors)) {
            Stopwatch ours = shape.candidateEpochs(asked, 0).warm();
            timings.add(Timing.of(name, threads, ours, "fann", () -> fann.time(shape.epochs()), SAMPLES));
            if (withSgemm) {
                // The epoch has four products.
                timings.add(Sgemm.beside(
                        name,
                        threads,
                        ours,
                        2.0 * shape.rows() * shape.units() * (1 + shape.inputs() + shape.outputs())));
            }
            timings.add(Timing.of(
                    name,
                    processors,
                    shape.candidateEpochs(all, 0).warm(),
                    "one-thread",
                    shape.candidateEpochs(one, 0),
                    SAMPLES));
        }
        return timings;
    }
}
