package org.cascade4j.tabular.internal.schema;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.concurrent.ParallelArrays;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.tabular.internal.table.BadRows;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.text.Phrases;
import org.cascade4j.tabular.internal.text.Texts;
import org.jspecify.annotations.Nullable;

/** Gathers what the user should hear of a table's rows, over all its batches, so that each thing is said once. */
public final class RowWarnings implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int MAX_LABELS_KEPT = 20;

    private final Map<String, Tally> tallies = new LinkedHashMap<>();
    private final Set<String> unseenLabels = new LinkedHashSet<>();
    private @Nullable Target withUnseenLabels;
    private boolean sawKnownTarget;

    private static final class Tally implements Serializable {
        private static final long serialVersionUID = 1;
        private final String first;
        private long rows;

        Tally(String first) {
            this.first = first;
        }
    }

    /** Notes what is special about the row, and returns whether it is good and has its targets, if they are read. */
    public boolean admits(ParsedRows rows, int row) {
        Table table = rows.table();
        if (!admits(table, rows.findings().bad(), rows.boundTargets(), row)) {
            return false;
        }
        for (BoundTarget target : rows.boundTargets()) {
            if (target.isUnseenClass(row)) {
                note("of a class that no training row has", () -> table.where(row, target.column()));
                withUnseenLabels = withUnseenLabels == null ? target.target() : withUnseenLabels;
                if (target.target().equals(withUnseenLabels) && unseenLabels.size() < MAX_LABELS_KEPT) {
                    unseenLabels.add(target.column().text(row));
                }
                return true;
            }
        }
        sawKnownTarget = true;
        return true;
    }

    public boolean admits(Table table, BadRows bad, List<BoundTarget> targets, int row) {
        if (bad.contains(row)) {
            note("skipped as bad", bad::first);
            return false;
        }
        for (BoundTarget target : targets) {
            if (Double.isNaN(target.values().applyAsDouble(row))) {
                note("with no target left out", () -> table.where(row));
                return false;
            }
        }
        return true;
    }

    /** The rows of a table that {@link #admits} and that have a weight. */
    public int[] admitAll(Table table, BadRows bad, List<BoundTarget> targets, IntToDoubleFunction weights) {
        record Part(List<int[]> rows, RowWarnings remarks) {}
        Part all = Parallel.reduce(
                table.size(),
                (from, to) -> {
                    RowWarnings own = new RowWarnings();
                    int[] rows = ParallelArrays.filter(
                            from, to, row -> own.admits(table, bad, targets, row) && weights.applyAsDouble(row) > 0);
                    return new Part(new ArrayList<>(List.of(rows)), own);
                },
                (earlier, later) -> {
                    earlier.rows.addAll(later.rows);
                    earlier.remarks.addAll(later.remarks);
                    return earlier;
                });
        addAll(all.remarks);
        return ParallelArrays.join(all.rows);
    }

    private void note(String what, Supplier<String> first) {
        tallies.computeIfAbsent(what, unseen -> new Tally(first.get())).rows++;
    }

    /** Takes in the counts of later rows. */
    public void addAll(RowWarnings later) {
        later.tallies.forEach(
                (what, tally) -> tallies.computeIfAbsent(what, unseen -> new Tally(tally.first)).rows += tally.rows);
    }

    /** Refuses a table in which no row could be measured. */
    public void requireKnownTarget(String source) {
        if (sawKnownTarget) {
            return;
        }
        throw new InvalidInputException(
                withUnseenLabels == null
                        ? source + " has no row with a target"
                        : source + " has no row of a class that the model knows: its labels are "
                                + Phrases.list(List.copyOf(unseenLabels)) + ", and the model's are "
                                + Phrases.list(withUnseenLabels.classes()));
    }

    public List<Warning> warnings() {
        List<Warning> warnings = new ArrayList<>();
        tallies.forEach((what, tally) -> warnings.add(new Warning(Texts.count(tally.rows, "row") + " " + what
                + (tally.rows == 1 ? ": " : "; the first: ") + tally.first)));
        return warnings;
    }
}
