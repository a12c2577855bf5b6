package org.cascade4j.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The whole process of {@code ./cascade4j train} on two threads, beside the same on one. */
record ThreadsCase(String name, int runs, Table table) implements SpeedCase {

    /** Finds a file in the folder of public data sets, or writes one. */
    interface Table {
        Path file(Path data) throws IOException;
    }

    @Override
    public List<Timing> run(int threads, Path data) throws IOException, InterruptedException {
        Path file = table.file(data);
        if (!Files.exists(file)) {
            System.err.println(name + " is skipped: there is no " + file);
            return List.of();
        }
        return List.of(Timing.of(name, 2, train(file, 2), "one-thread", train(file, 1), runs));
    }

    private static Stopwatch train(Path file, int threads) {
        return () -> Peers.seconds(
                Benchmarks.root().resolve("cascade4j"),
                "train",
                file,
                "--threads",
                threads,
                "-o",
                Peers.scratch("threads.c4j"));
    }
}
