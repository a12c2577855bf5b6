package org.cascade4j.tabular.internal.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.CellFormat;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.NumericColumn;
import org.cascade4j.internal.model.schema.SparseColumn;
import org.cascade4j.internal.model.schema.SparseLayer;
import org.cascade4j.internal.model.sparse.SparseFormat;
import org.cascade4j.internal.plan.ColumnStatistics;
import org.cascade4j.internal.util.Moments;
import org.cascade4j.internal.util.Names;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.tabular.internal.read.Limits;
import org.cascade4j.tabular.internal.schema.CellProblems;
import org.cascade4j.tabular.internal.schema.Levels;
import org.cascade4j.tabular.internal.schema.Values;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.text.Phrases;
import org.cascade4j.tabular.internal.text.Texts;
import org.cascade4j.tabular.source.ColumnKind;
import org.jspecify.annotations.Nullable;

/** The columns that may become features, and what the training rows make of each. */
final class InputColumnSelector {

    private final Table table;

    private final List<Candidate> candidates;
    private final Map<String, String> unused = new HashMap<>();

    /** A column with values, with levels, or else with text.
     *
     * @param insisted whether the user gave its kind, or made it the rows' times
     */
    private record Candidate(
            Column column,
            InferredColumnType type,
            @Nullable Values values,
            @Nullable Levels levels,
            boolean insisted) {}

    /** Why a column is left out, and the option that keeps it, if one does. */
    private enum Reason {
        NO_VALUES("no values", null),
        CONSTANT("constant", null),
        NUMERIC_ID("an ID", "numeric"),
        NO_REPEATS("an ID or free text, with no common value", null),
        TEXT("an ID", "categorical");

        private final String text;
        private final @Nullable String option;

        Reason(String text, @Nullable String option) {
            this.text = text;
            this.option = option;
        }
    }

    /** The features, why other columns are left out, the values of those that are constant, and what the user should hear. */
    record Learned(
            List<InputColumn> features,
            Map<String, String> leftOut,
            Map<String, String> constants,
            List<Warning> warnings) {}

    /**
     * Settles each column's kind, and tells the findings of cells that are not of it.
     *
     * @param unused the columns that are neither inputs nor targets, each with the reason
     */
    InputColumnSelector(
            Table table,
            List<Integer> targets,
            Map<Integer, String> unused,
            ColumnChoices choices,
            CellProblems findings) {
        this.table = table;

        unused.forEach((index, reason) -> this.unused.put(table.column(index).name(), reason));
        int[] inputs = IntStream.range(0, table.width())
                .filter(index -> !unused.containsKey(index) && !targets.contains(index))
                .toArray();
        candidates = Parallel.map(inputs.length, i -> candidate(inputs[i], choices));
        candidates.stream().map(Candidate::values).filter(Objects::nonNull).forEach(findings::check);
    }

    private Candidate candidate(int index, ColumnChoices choices) {
        Column column = table.column(index);
        boolean insisted = choices.kinds().containsKey(index) || index == choices.timeColumn();
        InferredColumnType type = InferredColumnType.of(
                column,
                !insisted && Identifiers.isFreeText(column)
                        ? ColumnKind.TEXT
                        : choices.kinds().get(index));
        if (type.kind() == ColumnKind.TEXT) {
            return new Candidate(column, type, null, null, insisted);
        }
        if (!insisted
                && type.kind() == ColumnKind.NUMBER
                && table.layout().parts() == null
                && Identifiers.areRepeatingIds(column, type)) {
            type = InferredColumnType.of(column, ColumnKind.CATEGORY);
        }
        return type.kind() == ColumnKind.CATEGORY
                ? new Candidate(column, type, null, new Levels(column, choices.matchCase()), insisted)
                : new Candidate(column, type, new Values(column, type.kind(), type.unit()), null, insisted);
    }

    /** Whether a model left a column out for what its rows held, so that other rows may make it a feature. */
    static boolean isForWantOfValues(String reason) {
        return Stream.of(Reason.NO_VALUES, Reason.CONSTANT, Reason.NO_REPEATS)
                .anyMatch(each -> each.text.equals(reason));
    }

    /** How the inputs differ between some classes of rows. A row's class is negative if it has none. */
    ClassProfiles profiles(IntUnaryOperator classOfRow, int classes) {
        ClassProfiles profiles = new ClassProfiles(table.size(), candidates.size(), classOfRow, classes);
        int[] rows = profiles.sampledRows();
        for (Candidate candidate : candidates) {
            Column column = candidate.column();
            Values values = candidate.values();
            if (values == null) {
                profiles.addCategory(column::text);
            } else if (candidate.insisted() || !Identifiers.areIds(table.layout(), column.name(), values, rows)) {
                profiles.addNumber(values::get);
            }
        }
        return profiles;
    }

    /** A column that had one value in an earlier table varies if it has any other here. */
    Learned learn(int[] train, Map<String, String> earlierConstants) {
        Learned learned = new Learned(new ArrayList<>(), new TreeMap<>(unused), new TreeMap<>(), new ArrayList<>());
        Map<Reason, List<String>> dropped = new LinkedHashMap<>();
        for (Verdict verdict :
                Parallel.map(candidates.size(), i -> judge(candidates.get(i), train, earlierConstants))) {
            Candidate candidate = verdict.candidate();
            Column column = candidate.column();
            Reason reason = verdict.reason();
            learned.features().addAll(verdict.learned().features());
            learned.warnings().addAll(verdict.learned().warnings());
            if (reason == Reason.CONSTANT) {
                learned.constants().put(column.name(), column.text(train[0]));
            }
            boolean hasDoubt = candidate.type().doubt() != InferredColumnType.Doubt.NONE
                    && reason != Reason.CONSTANT
                    && reason != Reason.NO_VALUES;
            if (hasDoubt) {
                ColumnWarnings.ofDoubt(
                                table,
                                column,
                                candidate.type().doubt(),
                                reason == null ? "is taken as a category" : "is left out")
                        .ifPresent(learned.warnings()::add);
            } else if (reason != null) {
                dropped.computeIfAbsent(reason, unseen -> new ArrayList<>()).add(column.name());
            }
            if (reason != null) {
                learned.leftOut()
                        .put(
                                column.name(),
                                switch (hasDoubt ? candidate.type().doubt() : InferredColumnType.Doubt.NONE) {
                                    case MOSTLY_NUMBERS -> "numbers mixed with words";
                                    case UNREAD_SPELLING -> "a spelling that is not read";
                                    default -> reason.text;
                                });
            }
        }
        dropped.forEach((reason, names) -> {
            Warning warning = new Warning("left out " + Phrases.list(names) + ": " + reason.text);
            learned.warnings().add(reason.option == null ? warning : warning.withHint(reason.option, "keeps it"));
        });
        return learned;
    }

    /** One column's feature and warnings, or else why it is left out. */
    private record Verdict(
            Candidate candidate, Learned learned, @Nullable Reason reason) {}

    private Verdict judge(Candidate candidate, int[] train, Map<String, String> earlierConstants) {
        Learned own = new Learned(new ArrayList<>(), Map.of(), Map.of(), new ArrayList<>());
        String earlier = earlierConstants.get(candidate.column().name());
        return new Verdict(
                candidate,
                own,
                candidate.values() != null
                        ? addNumeric(candidate, candidate.values(), train, earlier, own)
                        : candidate.levels() != null
                                ? addCategory(candidate, candidate.levels(), train, earlier, own)
                                : addText(candidate.column(), own));
    }

    /** Refuses a table that has none, with the reasons. */
    static void requireFeature(Learned learned, Table table) {
        if (learned.features().isEmpty()) {
            throw new InvalidInputException(
                    table.source() + " has no column to learn from"
                            + learned.warnings().stream()
                                    .map(warning -> "; " + warning.problem())
                                    .collect(Collectors.joining()),
                    learned.warnings().stream()
                            .flatMap(warning -> warning.hints().stream())
                            .distinct()
                            .toList(),
                    null);
        }
    }

    /** Adds the feature, or returns why there is none. */
    private @Nullable Reason addNumeric(
            Candidate candidate, Values values, int[] train, @Nullable String earlier, Learned learned) {
        ColumnStatistics statistics = Parallel.reduce(
                train.length,
                (from, to) -> {
                    double[] numbers = new double[to - from];
                    values.read(Arrays.copyOfRange(train, from, to), numbers);
                    return new ColumnStatistics(0).add(numbers, Vectors.filled(numbers.length, 1));
                },
                ColumnStatistics::merge);
        Moments moments = statistics.moments();
        boolean gaps = statistics.hasGaps();
        boolean whole = statistics.isWhole();
        Column column = candidate.column();
        ColumnKind kind = candidate.type().kind();
        if (table.layout().parts() == null) {
            boolean mayBeId =
                    kind == ColumnKind.NUMBER && whole && !gaps && !candidate.insisted() && candidates.size() > 1;
            if (moments.weight() == 0) {
                return Reason.NO_VALUES;
            } else if (!moments.varies() && !gaps && (earlier == null || values.parse(earlier) == moments.mean())) {
                return Reason.CONSTANT;
            } else if (mayBeId && Identifiers.areIds(table.layout(), column.name(), values, train)) {
                return Reason.NUMERIC_ID;
            }
        }
        if (!Double.isFinite(moments.squares())) {
            throw new InvalidInputException(
                    "the values of " + Names.quote(column.name()) + " are too large to work with");
        }
        ColumnWarnings.ofValues(column, kind, table.options()).ifPresent(learned.warnings()::add);
        learned.features()
                .add(new NumericColumn(column.name(), kind, candidate.type().unit(), gaps, spelling(column, kind)));
        return null;
    }

    /** Adds the feature, or returns why there is none. A level that occurs once is not listed, as it would identify its row. */
    private @Nullable Reason addCategory(
            Candidate candidate, Levels levels, int[] train, @Nullable String earlier, Learned learned) {
        Column column = candidate.column();
        if (column.overflowed() && candidate.insisted()) {
            throw new InvalidInputException(
                    Names.quote(column.name()) + " has a new level in nearly every row, or passes the limit of "
                            + Texts.count(Limits.LEVELS, "level"));
        } else if (column.overflowed()) {
            return Reason.TEXT;
        }
        List<Levels.Level> all = new ArrayList<>(levels.in(train));
        if (earlier != null
                && all.stream().noneMatch(level -> Texts.key(level.label()).equals(Texts.key(earlier)))) {
            all.add(new Levels.Level(Texts.tidy(earlier), train.length));
        }
        List<Levels.Level> present = all.stream()
                .filter(level -> !level.label().equals(CategoricalColumn.MISSING))
                .toList();

        if (all.size() < 2) {
            return present.isEmpty() ? Reason.NO_VALUES : Reason.CONSTANT;
        } else if (present.stream().noneMatch(Levels.Level::recurs)) {
            return Reason.NO_REPEATS;
        } else if (!candidate.insisted()
                && (present.size() > Limits.LEVELS || Identifiers.areIds(column.name(), present))) {
            return Reason.TEXT;
        }
        learned.warnings().addAll(levels.warnings());
        ColumnWarnings.ofMissingWord(column, levels, false).ifPresent(learned.warnings()::add);
        List<String> labels = all.stream()
                .filter(Levels.Level::recurs)
                .map(Levels.Level::label)
                .toList();
        learned.features()
                .add(new CategoricalColumn(
                        column.name(),
                        labels,
                        all.size() - labels.size(),
                        levels.matchCase(),
                        spelling(column, ColumnKind.CATEGORY)));
        return null;
    }

    /** Adds the feature, whose layer is yet to be fitted. */
    private @Nullable Reason addText(Column column, Learned learned) {
        if (!column.hasValue()) {
            return Reason.NO_VALUES;
        }
        SparseFormat format = table.layout().isSparse() && column.declaration().kind() == ColumnKind.TEXT
                ? SparseFormat.PAIRS
                : SparseFormat.WORDS;
        learned.features().addAll(SparseColumn.of(column.name(), SparseLayer.unfitted(format)));
        return null;
    }

    /** The part of a column's spelling that matters to its kind. */
    static CellFormat spelling(Column column, ColumnKind kind) {
        CellFormat all = column.spelling();
        return kind == ColumnKind.DATE
                ? new CellFormat(null, all.dateOrder(), all.datePattern(), all.centuryStart(), all.zone(), false)
                : new CellFormat(
                        all.decimalMark(),
                        null,
                        null,
                        CellFormat.UNKNOWN.centuryStart(),
                        null,
                        kind == ColumnKind.NUMBER && all.fractions());
    }
}
