package org.cascade4j.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.tabular.internal.plan.DataSplits;

/** Reading a large CSV file until it is ready to train on, beside the readers of pandas, DuckDB and Polars. */
record LoadCase(String name, int rows) implements SpeedCase {
    static final int COLUMNS = 50;

    @Override
    public List<Timing> run(int threads, Path data) throws IOException, InterruptedException {
        Path file = write(rows);
        try {
            List<Timing> timings = new ArrayList<>();
            Stopwatch ours = () -> Stopwatch.time(() -> Parallel.on(threads, () -> load(file)), 1);
            for (String peer : List.of("pandas", "duckdb", "polars")) {
                Stopwatch theirs = () -> Peers.python("read_csv.py", peer, file, threads)[0];
                timings.add(Timing.of(name, threads, ours, peer, theirs, 5));
            }
            return timings;
        } finally {
            Files.delete(file);
        }
    }

    static DataSplits load(Path file) {
        return BenchmarkTable.read(file, null);
    }

    /** Numbers with six decimals. The last column depends on the first three. */
    static Path write(int rows) throws IOException {
        Path file = Peers.scratch("large.csv");
        SplittableRandom random = new SplittableRandom(1);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(IntStream.rangeClosed(1, COLUMNS)
                    .mapToObj(i -> "x" + i)
                    .collect(Collectors.joining(",", "", "\n")));
            for (int row = 0; row < rows; row++) {
                double[] values = Vectors.uniform(COLUMNS, 3, random);
                values[COLUMNS - 1] = values[0] * values[1] + Math.sin(values[2]) + values[COLUMNS - 1] / 30;
                out.write(Arrays.stream(values)
                        .mapToObj(value ->
                                BigDecimal.valueOf(Math.round(value * 1e6), 6).toPlainString())
                        .collect(Collectors.joining(",", "", "\n")));
            }
        }
        return file;
    }
}
