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
import org.cascade4j.Precision;
import org.cascade4j.Settings;
import org.cascade4j.tabular.internal.dataset.ColumnRoles;
import org.cascade4j.tabular.internal.dataset.DataSplits;
import org.cascade4j.tabular.internal.dataset.DatasetBuilder;
import org.cascade4j.tabular.internal.dataset.HoldoutTable;
import org.cascade4j.tabular.internal.read.ReadOptions;
import org.cascade4j.tabular.internal.read.Source;

/** A table's training and test files, whose label is the column "target". */
record Contest(String name, Path train, Path test) {
    /** Every NAME-train.csv of the folder that has a NAME-test.csv. */
    static List<Contest> in(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .filter(file -> file.endsWith("-train.csv"))
                    .map(file -> file.replace("-train.csv", ""))
                    .sorted()
                    .map(name ->
                            new Contest(name, folder.resolve(name + "-train.csv"), folder.resolve(name + "-test.csv")))
                    .filter(contest -> Files.exists(contest.test()))
                    .toList();
        }
    }

    /** The training file alone, with every fourth row, from one that the seed picks, standing in for the test rows. */
    Contest forTuning(long seed) throws IOException {
        List<String> lines = Files.readAllLines(train);
        Map<Boolean, List<String>> parts = IntStream.range(1, lines.size())
                .boxed()
                .collect(Collectors.partitioningBy(
                        line -> line % 4 == seed % 4,
                        Collectors.mapping(
                                lines::get, Collectors.toCollection(() -> new ArrayList<>(lines.subList(0, 1))))));
        return new Contest(
                name,
                Files.write(Peers.scratch("tuning-train.csv"), parts.getOrDefault(false, List.of())),
                Files.write(Peers.scratch("tuning-test.csv"), parts.getOrDefault(true, List.of())));
    }

    DataSplits problem(Settings settings) {
        return DatasetBuilder.read(
                        Source.of(train),
                        ReadOptions.DEFAULTS,
                        ColumnRoles.GUESSED.withTargets(List.of("target")),
                        Precision.FLOAT32,
                        warning -> {})
                .problem(settings, null, new HoldoutTable(() -> Source.of(test), ReadOptions.DEFAULTS));
    }
}
