package org.cascade4j.tabular.internal.score;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.cascade4j.Warning;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.TrainingProfile;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.SparseColumn;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.drift.Drift;
import org.cascade4j.tabular.drift.DriftCount;
import org.cascade4j.tabular.internal.text.Texts;
import org.jspecify.annotations.Nullable;

/** Counts the cells that are unlike a model's training rows, and words the counts as warnings. */
public final class DriftTally {
    private static final int MAX_COLUMNS_NAMED = 5;

    private final TrainedModel model;
    private final Map<Drift.Kind, KindTally> tallies = new EnumMap<>(Drift.Kind.class);
    private long rows;

    private static final class KindTally {
        private final long[] rowsByColumn;
        private final String first;
        private long rows;
        private long lastRow = -1;

        KindTally(int columns, String first) {
            rowsByColumn = new long[columns];
            this.first = first;
        }
    }

    public DriftTally(TrainedModel model) {
        this.model = model;
    }

    /** The drift of one row, in the order of the columns. */
    public static List<Drift> of(TrainedModel model, double[] inputs) {
        List<Drift> found = new ArrayList<>();
        for (int column = 0; column < inputs.length; column++) {
            Drift.Kind kind = kindOf(model, column, inputs[column]);
            if (kind != null) {
                found.add(new Drift(model.schema().features().get(column).name(), kind));
            }
        }
        return List.copyOf(found);
    }

    private static Drift.@Nullable Kind kindOf(TrainedModel model, int column, double value) {
        TrainingProfile.ColumnRange range = model.profile().ranges().get(column);
        if (Double.isNaN(value)) {
            return range.hadMissing() ? null : Drift.Kind.NEWLY_MISSING;
        } else if (model.schema().features().get(column) instanceof CategoricalColumn) {
            return value < 0 ? Drift.Kind.UNSEEN_LEVEL : null;
        } else if (model.schema().features().get(column) instanceof SparseColumn) {
            return null;
        }
        // Training may have held the cell in float32, so only a difference at that precision counts.
        return (float) value < (float) range.min() || (float) value > (float) range.max()
                ? Drift.Kind.OUT_OF_RANGE
                : null;
    }

    public void addAll(Rows all) {
        double[] inputs = new double[all.inputs()];
        double[] targets = new double[all.targets()];
        for (int row = 0; row < all.size(); row++) {
            all.read(row, inputs, targets);
            add(inputs, column -> "");
        }
    }

    /** Adds a row. {@code where} names the row's cell of a column, or is empty if it cannot. */
    public void add(double[] inputs, IntFunction<String> where) {
        for (int column = 0; column < inputs.length; column++) {
            Drift.Kind kind = kindOf(model, column, inputs[column]);
            if (kind != null) {
                int cell = column;
                KindTally tally =
                        tallies.computeIfAbsent(kind, absent -> new KindTally(inputs.length, where.apply(cell)));
                tally.rowsByColumn[column]++;
                tally.rows += tally.lastRow == rows ? 0 : 1;
                tally.lastRow = rows;
            }
        }
        rows++;
    }

    /** The most frequent first. */
    public List<DriftCount> counts() {
        List<InputColumn> columns = model.schema().features();
        return tallies.entrySet().stream()
                .flatMap(entry -> IntStream.range(0, columns.size())
                        .filter(column -> entry.getValue().rowsByColumn[column] > 0)
                        .mapToObj(column -> new DriftCount(
                                columns.get(column).name(), entry.getKey(), entry.getValue().rowsByColumn[column])))
                .sorted(Comparator.comparingLong(DriftCount::rows).reversed())
                .toList();
    }

    /** One for each kind of drift that was found in the rows of this table. */
    public List<Warning> warnings(String source) {
        List<DriftCount> counts = counts();
        List<Warning> warnings = new ArrayList<>();
        tallies.forEach((kind, tally) -> {
            List<String> columns = counts.stream()
                    .filter(count -> count.kind() == kind)
                    .map(count -> Names.quote(count.column()) + " (" + describe(count) + ")")
                    .toList();
            String what =
                    switch (kind) {
                        case OUT_OF_RANGE -> "a value outside the training range, where predictions are less reliable";
                        case UNSEEN_LEVEL -> "a level that the model does not know";
                        case NEWLY_MISSING -> "an empty cell in a column that was never empty in training";
                    };
            warnings.add(new Warning(String.format(
                    Locale.ROOT,
                    "%,d of %s %s %s: %s%s%s",
                    tally.rows,
                    Texts.count(rows, "row") + (tally.first.isEmpty() ? " of " + source : ""),
                    tally.rows == 1 ? "has" : "have",
                    what,
                    String.join(", ", columns.subList(0, Math.min(columns.size(), MAX_COLUMNS_NAMED))),
                    columns.size() > MAX_COLUMNS_NAMED ? " and " + (columns.size() - MAX_COLUMNS_NAMED) + " more" : "",
                    tally.first.isEmpty() ? "" : "; the first: " + tally.first)));
        });
        return warnings;
    }

    private String describe(DriftCount count) {
        return count.rows() == rows && rows > 1 ? "every row" : Texts.count(count.rows(), "row");
    }
}
