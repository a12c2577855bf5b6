package org.cascade4j.tabular.internal.dataset;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.Task;
import org.cascade4j.tabular.internal.read.ColumnKind;
import org.cascade4j.tabular.internal.read.Format;
import org.cascade4j.tabular.internal.read.Limits;
import org.cascade4j.tabular.internal.schema.CellProblems;
import org.cascade4j.tabular.internal.schema.Labels;
import org.cascade4j.tabular.internal.schema.Target;
import org.cascade4j.tabular.internal.schema.Values;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.internal.text.Texts;

/**
 * What to predict, with the classes of the whole file.
 *
 * @param reason why the task is what it is
 */
record TargetSpec(List<Target> targets, Task task, String reason) {
    private static final int MAX_CODES = 30;
    private static final int ROWS_PER_CODE = 5;

    private record Choice(Task task, String reason) {}

    static TargetSpec of(Table table, ResolvedRoles cast, ColumnRoles roles, CellProblems findings) {
        List<Column> columns = cast.targets().stream().map(table::column).toList();
        List<String> names = columns.stream().map(Column::name).toList();
        IntUnaryOperator hot = Target.hotIndex(columns);
        if (columns.size() > 1
                && roles.task() != Task.REGRESSION
                && IntStream.range(0, table.size())
                        .allMatch(row -> findings.bad().contains(row) || hot.applyAsInt(row) >= 0)) {
            return new TargetSpec(
                    List.of(new Target("class", names, names, "", false)),
                    Task.CLASSIFICATION,
                    "every row has one 1 among zeros in the targets");
        }
        List<InferredColumnType> guesses = new ArrayList<>();
        List<Choice> choices = new ArrayList<>();
        for (int index : cast.targets()) {
            ColumnKind given =
                    cast.kinds().getOrDefault(index, table.layout().kinds().get(index));
            InferredColumnType guess = InferredColumnType.of(
                    table.column(index), roles.task() == Task.REGRESSION ? ColumnKind.NUMBER : given);
            guesses.add(guess);
            choices.add(
                    roles.task() != null
                            ? new Choice(roles.task(), "as asked")
                            : choose(table.column(index), guess, cast.kinds().containsKey(index), table));
        }
        Choice choice = choices.stream()
                .filter(each -> each.task() == Task.REGRESSION)
                .findFirst()
                .orElse(choices.get(0));
        if (choice.task() == Task.REGRESSION && guesses.stream().anyMatch(guess -> guess.kind() != ColumnKind.NUMBER)) {
            throw new InvalidInputException("some targets are classes and some are values; a model predicts one "
                    + "kind, which --task chooses");
        }
        List<Target> targets = new ArrayList<>();
        for (int index = 0; index < columns.size(); index++) {
            Column column = columns.get(index);
            InferredColumnType guess = guesses.get(index);
            if (guess.kind() == ColumnKind.NUMBER) {
                findings.check(new Values(column, ColumnKind.NUMBER, guess.unit()));
            }
            List<String> classes = choice.task() == Task.REGRESSION ? List.of() : classes(column, roles, findings);
            targets.add(new Target(
                    column.name(),
                    List.of(column.name()),
                    classes,
                    classes.isEmpty() ? guess.unit() : "",
                    roles.matchCase()));
        }
        return new TargetSpec(targets, choice.task(), choice.reason());
    }

    private static Choice choose(Column column, InferredColumnType guess, boolean given, Table table) {
        if (guess.kind() == ColumnKind.DATE) {
            throw new InvalidInputException("the target " + Names.quote(column.name())
                    + " holds dates, which cannot be predicted; choose another with --target");
        } else if (guess.kind() != ColumnKind.NUMBER) {
            return new Choice(Task.CLASSIFICATION, "the target is a " + Names.of(guess.kind()));
        }
        Values values = new Values(column, ColumnKind.NUMBER, guess.unit());
        double[] distinct = IntStream.range(0, table.size())
                .mapToDouble(values::get)
                .filter(Double::isFinite)
                .distinct()
                .limit(MAX_CODES + 1)
                .sorted()
                .toArray();
        int count = distinct.length;
        boolean whole = Arrays.stream(distinct).allMatch(value -> value == Math.rint(value));
        if (given || count == 0) {
            return new Choice(Task.REGRESSION, "the target is a number");
        } else if (count <= 2) {
            return new Choice(Task.CLASSIFICATION, "the target has two values");
        } else if (whole && count <= MAX_CODES && table.size() >= ROWS_PER_CODE * count) {
            boolean counted = distinct[count - 1] - distinct[0] == count - 1 && Math.abs(distinct[0]) <= 1;
            String range = "the target is " + count + " whole numbers from " + Numbers.format(distinct[0]) + " to "
                    + Numbers.format(distinct[count - 1]);
            return counted || count == 3 || table.layout().format() == Format.LIBSVM
                    ? new Choice(
                            Task.CLASSIFICATION,
                            range + ", which look like codes; --task regression takes them as amounts")
                    : new Choice(
                            Task.REGRESSION,
                            range + ", which look like a scale; --task classification takes them as classes");
        }
        return new Choice(Task.REGRESSION, "the target is a number with many values");
    }

    private static List<String> classes(Column column, ColumnRoles roles, CellProblems findings) {
        int[] rows = IntStream.range(0, column.size())
                .filter(row -> !findings.bad().contains(row))
                .toArray();
        List<String> classes = classesOf(column, rows, roles.matchCase());
        String problem = "the target " + Names.quote(column.name()) + " has " + Texts.count(classes.size(), "class");
        if (classes.size() > Limits.CLASSES) {
            throw new InvalidInputException(
                    problem + ", and the limit is " + Limits.CLASSES + "; is --target or --task wrong?");
        } else if (roles.task() == null && classes.size() > MAX_CODES && 2 * classes.size() > rows.length) {
            throw new InvalidInputException(problem + " in " + Texts.count(rows.length, "row")
                    + ", like an ID; choose another with --target, or insist with --task classification");
        }
        return classes;
    }

    private static List<String> classesOf(Column column, int[] rows, boolean matchCase) {
        return Labels.levels(column, rows, row -> 1, matchCase).stream()
                .map(Labels.Level::label)
                .filter(label -> !label.equals(Labels.MISSING))
                .toList();
    }

    /** The targets with only the classes of the training rows. */
    List<Target> learn(Function<String, Column> table, int[] train) {
        List<Target> learned = new ArrayList<>();
        for (Target target : targets) {
            List<String> classes =
                    target.classes().isEmpty() || target.columns().size() > 1
                            ? target.classes()
                            : classesOf(table.apply(target.name()), train, target.matchCase());
            if (classes.size() == 1) {
                throw new InvalidInputException("the target " + Names.quote(target.name()) + " has only one class, "
                        + Names.quote(classes.get(0)) + ", so there is nothing to learn");
            }
            learned.add(new Target(target.name(), target.columns(), classes, target.unit(), target.matchCase()));
        }
        return learned;
    }
}
