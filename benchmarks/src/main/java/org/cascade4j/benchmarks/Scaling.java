package org.cascade4j.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.cascade4j.Output;
import org.cascade4j.export.internal.charts.Charts;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.tabular.internal.display.TextTable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Shows how time and memory grow with the rows and the units. Each size runs in a process of its own. */
@Command(
        name = "scaling",
        description = "Measures an epoch's time and the peak memory at several sizes. Needs Linux and GNU time.")
final class Scaling implements Callable<Integer> {
    private static final int INPUTS = 50;
    private static final int POOL = 8;
    private static final int OUTPUTS = 3;
    private static final int[] ROWS = {10_000, 100_000, 1_000_000, 10_000_000};
    private static final int[] UNITS = {10, 30, 100, 300};

    /** Ten million rows of 300 units would need 14 GB. */
    private static final long MAX_CELLS = 1_700_000_000;

    @Option(names = "--plot", paramLabel = "FILE.svg", description = "Also draw the epochs' times.")
    private @Nullable Path plot;

    @Override
    public Integer call() throws IOException, InterruptedException {
        TextTable epochs = new TextTable(0, List.of("rows", "units", "ms an epoch", "matrices, MB", "peak memory, MB"));
        Map<String, List<double[]>> lines = new LinkedHashMap<>();
        for (int units : UNITS) {
            double[] sizes = Arrays.stream(ROWS)
                    .filter(rows -> (long) rows * (INPUTS + units) <= MAX_CELLS)
                    .asDoubleStream()
                    .toArray();
            double[] times = new double[sizes.length];
            for (int i = 0; i < sizes.length; i++) {
                Peers.Usage usage = Peers.usage(Peers.java(Epochs.class, ROWS[i], units));
                times[i] = 1e3 * Double.parseDouble(usage.printed());
                epochs.add(figures(
                        sizes[i],
                        units,
                        times[i],
                        megabytes(ROWS[i], 2 + INPUTS + units + 2 * OUTPUTS),
                        usage.megabytes()));
            }
            lines.put(
                    units + " units",
                    IntStream.range(0, sizes.length)
                            .mapToObj(i -> new double[] {Math.log10(sizes[i]), times[i]})
                            .toList());
        }
        if (plot != null) {
            Files.writeString(
                    plot, Charts.lines("A candidate epoch", "rows, as a power of ten", "milliseconds", lines));
        }
        System.out.println(epochs.markdown() + "\n" + files().markdown());
        return 0;
    }

    /** The command line on a large CSV file. */
    private static TextTable files() throws IOException, InterruptedException {
        TextTable grid = new TextTable(
                0, List.of("rows", "seconds to load", "seconds to train", "matrices, MB", "peak memory, MB"));
        for (int rows : new int[] {100_000, 1_000_000}) {
            Path file = LoadCase.write(rows);
            double load = Stopwatch.medians(3, () -> Stopwatch.time(() -> LoadCase.load(file), 1))[0];
            Peers.Usage usage = Peers.usage(
                    Benchmarks.root().resolve("cascade4j"),
                    "train",
                    file,
                    "-o",
                    Peers.scratch("large.c4j"),
                    "--time-limit",
                    "20s",
                    "--json");
            double train =
                    new ObjectMapper().readTree(usage.printed()).path("seconds").asDouble();
            grid.add(figures(rows, load, train, megabytes(rows, LoadCase.COLUMNS), usage.megabytes()));
            Files.delete(file);
        }
        return grid;
    }

    private static double megabytes(int rows, int columns) {
        return (double) rows * columns * Float.BYTES / 1e6;
    }

    private static List<String> figures(double... values) {
        return Arrays.stream(values)
                .mapToObj(value -> TextTable.figure(value, 3))
                .toList();
    }

    /** Prints the seconds of a candidate epoch on every processor, for a number of rows and of installed units. */
    static final class Epochs {
        private Epochs() {}

        public static void main(String[] arguments) throws IOException, InterruptedException {
            Shape shape = new Shape(Integer.parseInt(arguments[0]), INPUTS, POOL, OUTPUTS);
            try (Passes passes = shape.open(Output.SOFTMAX, Runtime.getRuntime().availableProcessors())) {
                Stopwatch epochs = shape.candidateEpochs(passes, Integer.parseInt(arguments[1]));
                System.out.print(Stopwatch.medians(5, epochs.warm())[0]);
            }
        }
    }
}
