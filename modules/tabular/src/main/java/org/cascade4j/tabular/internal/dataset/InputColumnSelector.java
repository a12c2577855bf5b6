package org.cascade4j.tabular.internal.dataset;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spi.data.Moments;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.internal.read.ColumnKind;
import org.cascade4j.tabular.internal.read.Format;
import org.cascade4j.tabular.internal.read.Limits;
import org.cascade4j.tabular.internal.schema.CategoricalColumn;
import org.cascade4j.tabular.internal.schema.CellProblems;
import org.cascade4j.tabular.internal.schema.InputColumn;
import org.cascade4j.tabular.internal.schema.Labels;
import org.cascade4j.tabular.internal.schema.NumericColumn;
import org.cascade4j.tabular.internal.schema.Values;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.internal.text.Texts;
import org.jspecify.annotations.Nullable;

/** The columns that may become features, and what the training rows make of each. */
final class InputColumnSelector {
    private static final Pattern ID_NAME = Pattern.compile(
            "(?i:(.*[ _.-])?(id|key|index|idx|no\\.?|nr\\.?|#)|id[ _.-].*|row|unnamed: 0)|.*[a-z](Id|ID)");
    private static final int MIN_IDS = 20;
    private static final List<Double> PERIODS = List.of(365.2425, 7.0, 1.0);

    private final Table table;
    private final boolean matchCase;
    private final List<Candidate> candidates = new ArrayList<>();
    private final Map<String, String> unused = new HashMap<>();

    /** The user insists on a column by giving its kind. */
    private record Candidate(
            Column column,
            InferredColumnType guess,
            @Nullable Values values,
            boolean insisted) {}

    /** A feature, or why there is none. */
    private record Verdict(@Nullable InputColumn feature, String reason) {
        static Verdict none(String reason) {
            return new Verdict(null, reason);
        }
    }

    /** The features, why other columns are left out, and what the user should hear of it. */
    record Learned(List<InputColumn> features, Map<String, String> leftOut, List<String> warnings) {}

    InputColumnSelector(Table table, ResolvedRoles cast, boolean matchCase, CellProblems findings) {
        this.table = table;
        this.matchCase = matchCase;
        boolean numeric =
                table.layout().format() != Format.CSV && table.layout().format() != Format.ARFF;
        for (int index = 0; index < table.width(); index++) {
            Column column = table.column(index);
            if (cast.ignored().get(index) || index == cast.weight()) {
                unused.put(column.name(), index == cast.weight() ? "the rows' weights" : "ignored");
            } else if (!cast.targets().contains(index)) {
                ColumnKind declared =
                        numeric ? ColumnKind.NUMBER : table.layout().kinds().get(index);
                InferredColumnType guess =
                        InferredColumnType.of(column, cast.kinds().getOrDefault(index, declared));
                Values values =
                        guess.kind() == ColumnKind.CATEGORY ? null : new Values(column, guess.kind(), guess.unit());
                if (values != null) {
                    findings.check(values);
                }
                candidates.add(new Candidate(column, guess, values, cast.kinds().containsKey(index)));
            }
        }
    }

    Learned learn(int[] train, IntToDoubleFunction weights) {
        Learned learned = new Learned(new ArrayList<>(), new TreeMap<>(unused), new ArrayList<>());
        Map<String, List<String>> dropped = new LinkedHashMap<>();
        for (Candidate candidate : candidates) {
            String name = candidate.column().name();
            Verdict verdict = candidate.values() == null
                    ? category(candidate, train, weights, learned.warnings())
                    : quantity(candidate, candidate.values(), train, weights);
            if (verdict.feature() != null) {
                learned.features().add(verdict.feature());
            } else {
                learned.leftOut().put(name, verdict.reason());
                dropped.computeIfAbsent(verdict.reason(), reason -> new ArrayList<>())
                        .add(Names.quote(name));
            }
        }
        dropped.forEach((reason, names) -> learned.warnings()
                .add("left out " + String.join(", ", names.subList(0, Math.min(names.size(), 8)))
                        + (names.size() > 8 ? " and " + (names.size() - 8) + " more" : "") + ": " + reason));
        if (learned.features().isEmpty()) {
            throw new InvalidInputException(table.source() + " has no column to learn from"
                    + learned.warnings().stream().map(warning -> "; " + warning).collect(Collectors.joining()));
        }
        return learned;
    }

    private Verdict quantity(Candidate candidate, Values values, int[] train, IntToDoubleFunction weights) {
        Moments moments = new Moments();
        boolean gaps = false;
        boolean whole = true;
        for (int row : train) {
            double value = values.get(row);
            if (Double.isNaN(value)) {
                gaps = true;
            } else {
                moments.add(value, weights.applyAsDouble(row));
                whole &= value == Math.rint(value);
            }
        }
        ColumnKind kind = candidate.guess().kind();
        if (table.layout().parts() == null) {
            if (moments.weight() == 0) {
                return Verdict.none("no values");
            } else if (!moments.varies() && !gaps) {
                return Verdict.none("constant");
            } else if (kind == ColumnKind.NUMBER && whole && !gaps && isId(candidate, values, train)) {
                return Verdict.none("an ID (--numeric keeps it)");
            }
        }
        if (!Double.isFinite(moments.squares())) {
            throw new InvalidInputException(
                    "the values of " + Names.quote(candidate.column().name()) + " are too large to work with");
        }
        boolean timed = !whole;
        List<Double> periods = PERIODS.stream()
                .filter(days ->
                        kind == ColumnKind.DATE && moments.max() - moments.min() >= 2 * days && (days > 1 || timed))
                .toList();
        return new Verdict(
                new NumericColumn(
                        candidate.column().name(), kind, candidate.guess().unit(), moments.mean(), gaps, periods),
                "");
    }

    /** Whole numbers that never repeat, and that are named like an ID or number the file's rows. */
    private boolean isId(Candidate candidate, Values values, int[] train) {
        if (candidate.insisted() || candidates.size() == 1 || train.length < MIN_IDS) {
            return false;
        }
        double first = values.get(train[0]) - train[0];
        boolean counts =
                (first == 0 || first == 1) && Arrays.stream(train).allMatch(row -> values.get(row) - row == first);
        if (counts || !ID_NAME.matcher(candidate.column().name()).matches()) {
            return counts;
        }
        double[] sorted = Arrays.stream(train).mapToDouble(values::get).sorted().toArray();
        return IntStream.range(1, sorted.length)
                        .filter(i -> sorted[i] == sorted[i - 1])
                        .count()
                <= sorted.length / 20;
    }

    private Verdict category(Candidate candidate, int[] train, IntToDoubleFunction weights, List<String> warnings) {
        Column column = candidate.column();
        String name = Names.quote(column.name());
        if (column.overflowed() && candidate.insisted()) {
            throw new InvalidInputException(name + " passes the limit of " + Texts.count(Limits.LEVELS, "level"));
        }
        // A weight of 2 is a doubled row, but small weights must not make every level rare.
        List<Labels.Level> all =
                Labels.levels(column, train, row -> Math.max(1, weights.applyAsDouble(row)), matchCase);
        List<Labels.Level> present = all.stream()
                .filter(level -> !level.label().equals(Labels.MISSING))
                .toList();
        double filled = present.stream().mapToDouble(Labels.Level::count).sum();
        double fewest = Math.max(2, filled / 1000);
        List<String> levels = all.stream()
                .filter(level -> level.count() >= fewest)
                .map(Labels.Level::label)
                .toList();
        int rare =
                (int) present.stream().filter(level -> level.count() < fewest).count();
        if (all.size() < 2) {
            return Verdict.none(present.isEmpty() ? "no values" : "constant");
        } else if (rare == present.size()) {
            return Verdict.none("an ID or free text, with no common value");
        } else if (!candidate.insisted() && (column.overflowed() || isText(present, filled))) {
            return Verdict.none("an ID or free text (--categorical keeps it)");
        }
        if (candidate.guess().mixed()) {
            warnings.add(name + " mixes numbers with words such as "
                    + Names.quote(column.words().stream()
                            .filter(word -> !Numbers.isNumber(word))
                            .findFirst()
                            .orElse(""))
                    + " and is taken as a category; --numeric and --missing say otherwise");
        }
        present.stream()
                .map(Labels.Level::spellings)
                .filter(spellings -> spellings.size() > 1)
                .findFirst()
                .ifPresent(spellings -> warnings.add("in " + name + ", " + Names.quote(spellings.firstKey()) + " and "
                        + Names.quote(spellings.lastKey()) + " are one level; --match-case keeps them apart"));
        return new Verdict(new CategoricalColumn(column.name(), levels, rare, matchCase), "");
    }

    /** Most values are different, or there are many and they are sentences. */
    private static boolean isText(List<Labels.Level> levels, double filled) {
        double words = levels.stream()
                .mapToInt(level -> level.label().split(" ", -1).length)
                .average()
                .orElse(0);
        return levels.size() > 10 && (2.0 * levels.size() > filled || (words >= 6 && 10.0 * levels.size() > filled));
    }
}
