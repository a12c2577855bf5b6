package org.cascade4j.cli.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cascade4j.InvalidInputException;
import org.cascade4j.tabular.TableTrainer;
import org.cascade4j.tabular.Task;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.source.ColumnKind;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say what the columns are. */
final class RoleFlags {
    private static final Pattern CLASS_WEIGHT =
            Pattern.compile("(?s)(.+)= *([-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?) *");

    @Option(
            names = "--target",
            paramLabel = "COL",
            description = "What to predict, by name or position from 1 (default: the last column). Repeats.")
    private List<String> targets = new ArrayList<>();

    @Option(
            names = "--task",
            paramLabel = "TASK",
            description = "classification or regression (default: by the target's values).")
    private @Nullable Task task;

    @Option(names = "--ignore", paramLabel = "COL", description = "A column to leave out. Repeats.")
    private List<String> ignored = new ArrayList<>();

    @Option(names = "--numeric", paramLabel = "COL", description = "Take a column as numbers. Repeats.")
    private List<String> numeric = new ArrayList<>();

    @Option(names = "--categorical", paramLabel = "COL", description = "Take a column as categories. Repeats.")
    private List<String> categorical = new ArrayList<>();

    @Option(names = "--text", paramLabel = "COL", description = "Take a column as free text. Repeats.")
    private List<String> texts = new ArrayList<>();

    @Option(names = "--boolean", paramLabel = "COL", description = "Take a column as true and false. Repeats.")
    private List<String> booleans = new ArrayList<>();

    @Option(names = "--date", paramLabel = "COL", description = "Take a column as dates. Repeats.")
    private List<String> dates = new ArrayList<>();

    @Option(
            names = "--increasing",
            paramLabel = "COL",
            description = "The prediction never falls as this column rises. Repeats.")
    private List<String> increasing = new ArrayList<>();

    @Option(
            names = "--decreasing",
            paramLabel = "COL",
            description = "The prediction never rises as this column rises. Repeats.")
    private List<String> decreasing = new ArrayList<>();

    @Option(names = "--match-case", description = "Keep levels apart that differ only in letter case.")
    private boolean matchCase;

    @Option(names = "--weight", paramLabel = "COL", description = "The rows' weights: 2 counts a row twice.")
    private @Nullable String weight;

    @Option(
            names = "--class-weight",
            paramLabel = "CLASS=W",
            description = "A class's weight, or the word balanced. It shifts the probabilities. Repeats.")
    private List<String> classWeights = new ArrayList<>();

    @Option(
            names = "--group",
            paramLabel = "COL",
            description = "Keep rows with the same value, such as a customer's, on one side of every split.")
    private @Nullable String group;

    @Option(
            names = "--time",
            paramLabel = "COL",
            description = "Validate on the latest rows, by these dates or numbers.")
    private @Nullable String time;

    @Option(
            names = "--exposure",
            paramLabel = "COL",
            description = "Predict a rate times this column, such as the years insured. Implies --loss poisson.")
    private @Nullable String exposure;

    @Option(
            names = "--series",
            paramLabel = "COL",
            description =
                    "A column that tells series apart (default: those that make each date's rows unique). Repeats.")
    private List<String> series = new ArrayList<>();

    @Option(names = "--no-series", description = "Take no rows as series, and keep no history in the model.")
    private boolean noSeries;

    TableTrainer applyTo(TableTrainer base) {
        TableTrainer trainer = base.withTarget(array(targets))
                .withIgnored(array(ignored))
                .withColumnKind(ColumnKind.NUMBER, array(numeric))
                .withColumnKind(ColumnKind.CATEGORY, array(categorical))
                .withColumnKind(ColumnKind.TEXT, array(texts))
                .withColumnKind(ColumnKind.BOOLEAN, array(booleans))
                .withColumnKind(ColumnKind.DATE, array(dates))
                .withIncreasing(array(increasing))
                .withDecreasing(array(decreasing))
                .withMatchCase(matchCase);
        trainer = task == null ? trainer : trainer.withTask(task);
        trainer = weight == null ? trainer : trainer.withWeight(weight);
        trainer = group == null ? trainer : trainer.withGroup(group);
        trainer = time == null ? trainer : trainer.withTime(time);
        trainer = exposure == null ? trainer : trainer.withExposure(exposure);
        if (noSeries && !series.isEmpty()) {
            throw new InvalidInputException("--series and --no-series contradict each other");
        }
        trainer = noSeries ? trainer.withoutSeries() : trainer;
        trainer =
                series.isEmpty() ? trainer : trainer.withSeries(series.get(0), array(series.subList(1, series.size())));
        for (String given : classWeights) {
            trainer = given.equals("balanced") ? trainer.withBalancedClasses() : withClassWeight(trainer, given);
        }
        return trainer;
    }

    private static TableTrainer withClassWeight(TableTrainer trainer, String given) {
        Matcher parts = CLASS_WEIGHT.matcher(given);
        if (!parts.matches()) {
            throw new InvalidInputException("--class-weight takes CLASS=WEIGHT or balanced, not " + Words.quote(given));
        }
        return trainer.withClassWeight(parts.group(1), Double.parseDouble(parts.group(2)));
    }

    private static String[] array(List<String> columns) {
        return columns.toArray(String[]::new);
    }
}
