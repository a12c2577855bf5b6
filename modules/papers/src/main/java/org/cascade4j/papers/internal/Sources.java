package org.cascade4j.papers.internal;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.cascade4j.InvalidInputException;
import org.cascade4j.tabular.Comparison;
import org.cascade4j.tabular.comparison.ComparisonResult;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.source.TableSource;
import org.jspecify.annotations.Nullable;

/** The papers' tasks: generated, or read from a folder of public data. */
public final class Sources {
    private static final String PROBEN1 = "Proben1 is at https://github.com/jeffheaton/proben1";
    private static final String CMU = "sonar and vowel are UCI's 'Connectionist Bench' sets, in their original splits";

    private final @Nullable Path folder;

    public Sources(@Nullable Path folder) {
        if (folder != null && !Files.isDirectory(folder)) {
            throw new InvalidInputException("there is no folder " + Words.printable(folder.toString()));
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
    Optional<String> whyUnavailable(String task) {
        List<String> files = files(task);
        if (Example.find(task).isPresent()
                || (folder != null && files.stream().map(folder::resolve).allMatch(Files::isRegularFile))) {
            return Optional.empty();
        }
        return Optional.of(
                "needs " + String.join(" and ", files) + " under --data; " + (files.size() == 1 ? PROBEN1 : CMU));
    }

    /** The file of test rows, for a task whose data comes in two files. */
    Optional<TableSource> test(String task) {
        return Example.drawn(task).isPresent()
                ? Optional.empty()
                : files(task).stream().skip(1).map(this::source).findFirst();
    }

    /** The papers drew each task's data once. A draw for each run keeps the runs independent, as the tests assume. */
    ComparisonResult run(Comparison comparison, String task) {
        return Example.drawn(task)
                .map(example -> comparison.runOnDraws(example::source))
                .orElseGet(() -> comparison.run(source(files(task).get(0))));
    }

    private TableSource source(String file) {
        return TableSource.of(requireNonNull(folder).resolve(file));
    }
}
