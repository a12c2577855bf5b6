package org.cascade4j.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Precision;
import org.cascade4j.Settings;
import org.cascade4j.tabular.internal.plan.ColumnRoles;
import org.cascade4j.tabular.internal.plan.DataSplits;
import org.cascade4j.tabular.internal.plan.DatasetBuilder;
import org.cascade4j.tabular.internal.plan.HoldoutTable;
import org.cascade4j.tabular.internal.plan.TargetDemands;
import org.cascade4j.tabular.internal.plan.TaskKind;
import org.cascade4j.tabular.source.TableSource;
import org.jspecify.annotations.Nullable;

/**
 * A table's training and test files, whose last column is "target".
 *
 * @param regression whether the target is a number even if it has few values; otherwise the task is guessed
 */
record BenchmarkTable(String name, Path train, Path test, boolean regression) {
    private static final String TRAINING_FILE = "(.*)-train(\\.csv|\\.parquet)";

    /** Every NAME-train.csv or NAME-train.parquet of the folder that has a NAME-test beside it. */
    static List<BenchmarkTable> in(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .filter(file -> file.matches(TRAINING_FILE))
                    .sorted()
                    .map(file -> new BenchmarkTable(
                            file.replaceFirst(TRAINING_FILE, "$1"),
                            folder.resolve(file),
                            folder.resolve(file.replaceFirst(TRAINING_FILE, "$1-test$2")),
                            false))
                    .filter(table -> Files.exists(table.test()))
                    .toList();
        }
    }

    BenchmarkTable asRegression() {
        return new BenchmarkTable(name, train, test, true);
    }

    /** The training file alone, with every fourth row, from one that the seed picks, standing in for the test rows. */
    BenchmarkTable forTuning(long seed) throws IOException {
        if (!train.toString().endsWith(".csv")) {
            throw new InvalidInputException("--tuning splits CSV files only, not " + train);
        }
        List<String> lines = Files.readAllLines(train);
        Map<Boolean, List<String>> parts = IntStream.range(1, lines.size())
                .boxed()
                .collect(Collectors.partitioningBy(
                        line -> line % 4 == seed % 4,
                        Collectors.mapping(
                                lines::get, Collectors.toCollection(() -> new ArrayList<>(lines.subList(0, 1))))));
        return new BenchmarkTable(
                name,
                Files.write(Peers.scratch("tuning-train.csv"), parts.getOrDefault(false, List.of())),
                Files.write(Peers.scratch("tuning-test.csv"), parts.getOrDefault(true, List.of())),
                regression);
    }

    DataSplits rows() {
        return read(train, test, regression ? ColumnRoles.GUESSED.withTask(TaskKind.REGRESSION) : ColumnRoles.GUESSED);
    }

    /** A file as training takes it, by default. */
    static DataSplits read(Path train, @Nullable Path test) {
        return read(train, test, ColumnRoles.GUESSED);
    }

    private static DataSplits read(Path train, @Nullable Path test, ColumnRoles roles) {
        DatasetBuilder.Request request = new DatasetBuilder.Request(
                roles, TargetDemands.of(List.of(Settings.defaults())), Precision.FLOAT32, null, null);
        return DatasetBuilder.read(TableSource.of(train), request, warning -> {})
                .splits(Settings.defaults(), null, test == null ? null : new HoldoutTable(TableSource.of(test)));
    }
}
