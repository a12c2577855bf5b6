package org.cascade4j.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.util.Names;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs the timed cases and prints them. */
@Command(name = "speed", description = "Times each case beside its peer: warm, taking turns, the median of several.")
final class Speed implements Callable<Integer> {
    private static final List<SpeedCase> CASES = List.of(
            new CandidatesCase("candidates-small", new Shape(194, 11, 8, 1), false),
            new CandidatesCase("candidates-medium", new Shape(3600, 29, 8, 3), false),
            new CandidatesCase("candidates-large", new Shape(100_000, 63, 32, 10), true),
            new NetworkCase("network-medium", new Shape(3600, 21, 8, 3)),
            new FitCase("fit-thyroid"),
            new StepCase("auto-step", new Shape(100_000, 200, 192, 1)),
            new PredictCase("predict-bulk", new Shape(100_000, 21, 30, 3), true),
            new PredictCase("predict-one", new Shape(1000, 21, 30, 3), false),
            new LoadCase("load-csv", 1_000_000),
            new StartCase("start-up"),
            new ThreadsCase("train-200k", 3, data -> LoadCase.write(200_000)),
            new ThreadsCase("train-1500k", 1, data -> LoadCase.write(1_500_000)),
            new ThreadsCase("train-flights", 1, data -> data.resolve("large/flights-train.parquet")));

    @Option(names = "--only", split = ",", paramLabel = "CASE", description = "Run only these cases.")
    private List<String> only = new ArrayList<>();

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Holds proben1/thyroid/thyroid1.dt and large/flights-train.parquet (default ../shared/data).")
    private Path data = Benchmarks.root().resolve("../shared/data");

    @Option(names = "--threads", paramLabel = "N", description = "Ours and the peers' (default 1). FANN uses one.")
    private int threads = 1;

    @Option(names = "--json", description = "Print one JSON list.")
    private boolean json;

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<String> names = CASES.stream().map(SpeedCase::name).toList();
        for (String name : only) {
            if (!names.contains(name)) {
                throw new InvalidInputException(
                        "unknown case " + Names.quote(name) + "; the cases are " + String.join(", ", names));
            }
        }
        if (threads < 1) {
            throw new InvalidInputException("--threads must be at least 1");
        }
        List<Timing> timings = new ArrayList<>();
        for (SpeedCase speedCase : CASES) {
            if (only.isEmpty() || only.contains(speedCase.name())) {
                for (Timing timing : speedCase.run(threads, data)) {
                    timings.add(timing);
                    (json ? System.err : System.out).println(timing.line());
                }
            }
        }
        if (json) {
            System.out.println(
                    new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(timings));
        }
        return 0;
    }
}
