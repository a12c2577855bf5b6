package org.cascade4j.tabular.internal.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.concurrent.ParallelArrays;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.read.Limits;
import org.cascade4j.tabular.internal.schema.CellProblems;
import org.cascade4j.tabular.internal.schema.Levels;
import org.cascade4j.tabular.internal.schema.SchemaReader;
import org.cascade4j.tabular.internal.schema.Values;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.internal.text.Texts;
import org.cascade4j.tabular.source.ColumnKind;
import org.jspecify.annotations.Nullable;

/** What to predict, with the classes of the whole table. */
final class TargetSpec {
    private static final int MAX_CODES = 30;
    private static final int ROWS_PER_CODE = 5;

    /** Whole numbers are codes if their {@link ClassProfiles#orderCosine} is below this: for three, for four, and for more. */
    private static final List<Double> MIN_ORDER_COSINES = List.of(0.33, 0.1, -0.03);

    /** So few codes often lie roughly in order by chance, as the three irises do. */
    private static final int FEW_CODES = 3;

    /** More than a few whole numbers within these are years. Each year may have inputs of its own, as a class has, but their order counts. */
    private static final int FIRST_YEAR = 1900;

    private static final int LAST_YEAR = 2100;

    /** A word such as NA is a class if its rows stand this far from the others. */
    private static final double CLASS_SEPARATION = 0.5;

    private record Choice(TaskKind task, Warning reason) {
        Choice(TaskKind task, String reason) {
            this(task, new Warning(reason));
        }
    }

    private final List<Target> targets = new ArrayList<>();
    private final Map<String, Levels> levels = new HashMap<>();
    private final List<Warning> warnings = new ArrayList<>();
    private final InputColumnSelector inputs;
    private final Choice choice;

    /**
     * Chooses the task, and tells the findings of cells that do not fit it.
     *
     * @param asked null unless the user gave the task
     */
    TargetSpec(
            Table table,
            List<Integer> indices,
            @Nullable TaskKind asked,
            ColumnChoices choices,
            InputColumnSelector inputs,
            CellProblems findings) {
        this.inputs = inputs;
        List<Column> columns = indices.stream().map(table::column).toList();
        if (columns.size() > 1 && asked != TaskKind.REGRESSION && isOneHot(columns, findings)) {
            List<String> names = columns.stream().map(Column::name).toList();
            targets.add(new Target("class", names, names, "", false));
            choice = new Choice(TaskKind.CLASSIFICATION, "every row has one 1 among zeros in the targets");
            return;
        }
        List<InferredColumnType> types = new ArrayList<>();
        List<Choice> votes = new ArrayList<>();
        for (int index : indices) {
            Column column = table.column(index);
            InferredColumnType type =
                    InferredColumnType.of(column, choices.kinds().get(index));
            if (choices.kinds().get(index) == ColumnKind.TEXT) {
                throw new InvalidInputException("the target " + Names.quote(column.name()) + " cannot be free text");
            } else if (type.kind() == ColumnKind.TEXT) {
                type = InferredColumnType.of(column, ColumnKind.CATEGORY);
            }
            if (asked == TaskKind.REGRESSION && type.kind() != ColumnKind.TIME && type.kind() != ColumnKind.NUMBER) {
                type = InferredColumnType.of(column, ColumnKind.NUMBER);
            }
            types.add(type);
            votes.add(
                    asked == null
                            ? choose(column, type, choices.kinds().containsKey(index), table)
                            : new Choice(asked, "as asked"));
        }
        choice = votes.stream()
                .filter(vote -> vote.task() == TaskKind.REGRESSION)
                .findFirst()
                .orElse(votes.get(0));
        for (int index = 0; index < columns.size(); index++) {
            Column column = columns.get(index);
            InferredColumnType type = types.get(index);
            if (type.kind() == ColumnKind.NUMBER && asked != TaskKind.CLASSIFICATION) {
                findings.check(new Values(column, ColumnKind.NUMBER, type.unit()));
            }
            if (choice.task() == TaskKind.REGRESSION) {
                ColumnWarnings.ofValues(column, type.kind(), table.options()).ifPresent(warnings::add);
            }
            if (asked == null) {
                ColumnWarnings.ofDoubt(table, column, type.doubt(), "is taken as classes")
                        .ifPresent(warnings::add);
            }
            targets.add(
                    choice.task() == TaskKind.REGRESSION
                            ? ofValues(column, type)
                            : ofClasses(column, asked != null, choices, findings));
        }
    }

    private static boolean isOneHot(List<Column> columns, CellProblems findings) {
        IntUnaryOperator hot = SchemaReader.hotIndex(columns);
        return IntStream.range(0, columns.get(0).size())
                .allMatch(row -> findings.bad().contains(row) || hot.applyAsInt(row) >= 0);
    }

    private Choice choose(Column column, InferredColumnType type, boolean given, Table table) {
        if (type.kind() == ColumnKind.DATE) {
            throw new InvalidInputException(
                            "the target " + Names.quote(column.name()) + " holds dates, which cannot be predicted")
                    .withHint("target", "chooses another");
        } else if (type.kind() == ColumnKind.TIME) {
            return new Choice(TaskKind.REGRESSION, "the target is a time, predicted in seconds");
        } else if (type.kind() != ColumnKind.NUMBER) {
            return new Choice(TaskKind.CLASSIFICATION, "the target is a " + Names.of(type.kind()));
        }
        Values values = new Values(column, ColumnKind.NUMBER, type.unit());
        double[] distinct = Parallel.reduce(
                table.size(),
                (from, to) -> firstDistinct(IntStream.range(from, to).mapToDouble(values::get)),
                (earlier, later) -> firstDistinct(DoubleStream.concat(Arrays.stream(earlier), Arrays.stream(later))));
        Arrays.sort(distinct);
        int count = distinct.length;
        if (given || count == 0) {
            return new Choice(TaskKind.REGRESSION, "the target is a number");
        } else if (count <= 2) {
            return new Choice(TaskKind.CLASSIFICATION, "the target has two values");
        }
        boolean consecutive = distinct[count - 1] - distinct[0] == count - 1;
        if (Arrays.stream(distinct).anyMatch(value -> value != Math.rint(value))
                || count > (consecutive ? Limits.CLASSES : MAX_CODES)
                || table.size() < ROWS_PER_CODE * count) {
            return new Choice(TaskKind.REGRESSION, "the target is a number with many values");
        } else if (count > FEW_CODES && distinct[0] >= FIRST_YEAR && distinct[count - 1] <= LAST_YEAR) {
            return new Choice(
                    TaskKind.REGRESSION,
                    new Warning("the target looks like years")
                            .withHint("task", "classification takes them as classes"));
        }
        ClassProfiles profiles = inputs.profiles(row -> Arrays.binarySearch(distinct, values.get(row)), count);

        boolean numbered = count <= MAX_CODES && ((consecutive && Math.abs(distinct[0]) <= 1) || count == FEW_CODES);
        boolean codes = profiles.differ()
                ? profiles.orderCosine()
                        < MIN_ORDER_COSINES.get(Math.min(count - FEW_CODES, MIN_ORDER_COSINES.size() - 1))
                : numbered && !profiles.haveOnePeak();
        String range = "the target is " + count + " whole numbers from " + Numbers.format(distinct[0]) + " to "
                + Numbers.format(distinct[count - 1]);
        return codes
                ? new Choice(
                        TaskKind.CLASSIFICATION,
                        new Warning(range + ", which look like codes")
                                .withHint("task", "regression takes them as amounts"))
                : new Choice(
                        TaskKind.REGRESSION,
                        new Warning(range + ", which look like a scale")
                                .withHint("task", "classification takes them as classes"));
    }

    /** One more than there may be classes, at most. */
    private static double[] firstDistinct(DoubleStream values) {
        return values.filter(Double::isFinite)
                .distinct()
                .limit(Limits.CLASSES + 1)
                .toArray();
    }

    private static Target ofValues(Column column, InferredColumnType type) {
        if (type.kind() != ColumnKind.NUMBER && type.kind() != ColumnKind.TIME) {
            throw new InvalidInputException(
                            "some targets are classes and some are values, and a model predicts one kind")
                    .withHint("task", "chooses it");
        }
        String unit = type.kind() == ColumnKind.TIME ? Target.TIME_UNIT : type.unit();
        return new Target(
                column.name(),
                List.of(column.name()),
                List.of(),
                unit,
                false,
                InputColumnSelector.spelling(column, type.kind()));
    }

    private Target ofClasses(Column column, boolean asked, ColumnChoices choices, CellProblems findings) {
        int[] rows = ParallelArrays.filter(column.size(), row -> !findings.bad().contains(row));
        Levels labels = new Levels(column, choices.matchCase(), word -> isClass(column, word));
        List<String> classes = classes(labels, rows);
        String problem = "the target " + Names.quote(column.name()) + " has " + Texts.count(classes.size(), "class");
        boolean likeIds = !asked && classes.size() > MAX_CODES && 2 * classes.size() > rows.length;
        if (classes.size() > Limits.CLASSES || likeIds) {
            // A column of amounts with words among them has as many classes as rows, and the words are the cause.
            Warning cause = warnings.isEmpty() ? new Warning("") : warnings.get(warnings.size() - 1);
            String size = classes.size() > Limits.CLASSES
                    ? ", and the limit is " + Limits.CLASSES
                    : " in " + Texts.count(rows.length, "row") + ", like an ID";
            throw new InvalidInputException(
                            problem + size + (warnings.isEmpty() ? "" : "; " + cause.problem()), cause.hints(), null)
                    .withHint("target", "chooses another column")
                    .withHint("task", "says whether it holds classes or values");
        }
        levels.put(column.name(), labels);
        warnings.addAll(labels.warnings());
        ColumnWarnings.ofMissingWord(column, labels, true).ifPresent(warnings::add);
        return new Target(
                column.name(),
                List.of(column.name()),
                classes,
                "",
                labels.matchCase(),
                InputColumnSelector.spelling(column, ColumnKind.CATEGORY));
    }

    /** Whether a spelling of no value is a class: a common one among codes, or one whose rows the inputs set apart. */
    private boolean isClass(Column column, int word) {
        boolean common = 2L * column.words().size() * column.count(word) >= column.size();
        return (common && Levels.standsAmongCodes(column, word))
                || inputs.profiles(row -> column.word(row) == word ? 1 : 0, 2).separation() > CLASS_SEPARATION;
    }

    private static List<String> classes(Levels labels, int[] rows) {
        return labels.in(rows).stream()
                .map(Levels.Level::label)
                .filter(label -> !label.equals(CategoricalColumn.MISSING))
                .toList();
    }

    List<Target> targets() {
        return targets;
    }

    TaskKind task() {
        return choice.task();
    }

    /** Why the task is what it is, and the option that would change it. */
    Warning reason() {
        return choice.reason();
    }

    /** What the user should hear of how the labels are taken. */
    List<Warning> warnings() {
        return warnings;
    }

    /** The targets with only the classes of the training rows. */
    List<Target> learn(int[] train) {
        List<Target> learned = new ArrayList<>();
        for (Target target : targets) {
            Levels labels = levels.get(target.name());
            List<String> classes = labels == null ? target.classes() : classes(labels, train);
            if (classes.size() == 1) {
                throw new InvalidInputException("the target " + Names.quote(target.name()) + " has only one class, "
                                + Names.quote(classes.get(0)) + ", so there is nothing to learn")
                        .withHint("target", "chooses another column");
            }
            learned.add(new Target(
                    target.name(), target.columns(), classes, target.unit(), target.matchCase(), target.spelling()));
        }
        return learned;
    }
}
