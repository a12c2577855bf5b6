package org.cascade4j.papers.internal;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Precision;
import org.cascade4j.Settings;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.internal.dataset.ColumnRoles;
import org.cascade4j.tabular.internal.dataset.DataSplits;
import org.cascade4j.tabular.internal.dataset.DatasetBuilder;
import org.cascade4j.tabular.internal.dataset.HoldoutTable;
import org.cascade4j.tabular.internal.read.ReadOptions;
import org.cascade4j.tabular.internal.read.Source;
import org.jspecify.annotations.Nullable;

/** The papers' tasks: generated, or read from a folder of public data. Each is read once. Safe for several threads. */
public final class Sources {
    private static final String PROBEN1 = "Proben1 is at https://github.com/jeffheaton/proben1";
    private static final String CMU = "sonar and vowel are UCI's 'Connectionist Bench' sets, in their original splits";

    private final @Nullable Path folder;
    private final Map<String, DataSplits> problems = new ConcurrentHashMap<>();

    public Sources(@Nullable Path folder) {
        if (folder != null && !Files.isDirectory(folder)) {
            throw new InvalidInputException("there is no folder " + Names.printable(folder.toString()));
        }
        this.folder = folder;
    }

    private static List<String> files(String task) {
        String set = task.replace("-decay", "");
        return task.endsWith("1")
                ? List.of(
                        "proben1/" + (task.startsWith("heart") ? "heart" : task.replace("1", "")) + "/" + task + ".dt")
                : List.of("cmu/" + set + "-train.csv", "cmu/" + set + "-test.csv");
    }

    /** Why the task cannot run, if it cannot. */
    Optional<String> obstacle(String task) {
        List<String> files = files(task);
        if (Example.find(task).isPresent()
                || (folder != null && files.stream().map(folder::resolve).allMatch(Files::isRegularFile))) {
            return Optional.empty();
        }
        return Optional.of(
                "needs " + String.join(" and ", files) + " under --data; " + (files.size() == 1 ? PROBEN1 : CMU));
    }

    /** A generated task's data depends on the draw. The settings must not hold out rows at random. */
    DataSplits problem(String task, long draw, Settings settings) {
        Optional<Example> example = Example.find(task);
        if (example.isPresent()) {
            return problems.computeIfAbsent(
                    task + " " + draw, key -> problem(example.get().source(draw), null, settings));
        }
        return problems.computeIfAbsent(task, key -> {
            List<Path> files =
                    files(task).stream().map(requireNonNull(folder)::resolve).toList();
            HoldoutTable test =
                    files.size() == 1 ? null : new HoldoutTable(() -> Source.of(files.get(1)), ReadOptions.DEFAULTS);
            return problem(Source.of(files.get(0)), test, settings);
        });
    }

    static DataSplits problem(Source source, @Nullable HoldoutTable test, Settings settings) {
        return DatasetBuilder.read(source, ReadOptions.DEFAULTS, ColumnRoles.GUESSED, Precision.FLOAT64, warning -> {})
                .problem(settings, null, test);
    }
}
