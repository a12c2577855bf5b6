package org.cascade4j.tabular.internal.schema;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.internal.table.BadRows;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.text.Texts;

/** Gathers what the user should hear of a file's rows, over all its batches, so that each thing is said once. */
public final class RowWarnings {
    private final Map<String, Tally> tallies = new LinkedHashMap<>();

    private static final class Tally {
        private final String first;
        private long rows;

        Tally(String first) {
            this.first = first;
        }
    }

    /** Notes what is special about the row, and returns whether it is good and has its targets, if they are read. */
    public boolean admits(ParsedRows rows, int row) {
        Table table = rows.table();
        if (!admits(table, rows.findings().bad(), rows::lacksTarget, row)) {
            return false;
        } else if (rows.hasUnseenClass(row)) {
            note("of a class that no training row has", () -> table.where(row));
        }
        rows.findings()
                .unseenLevels(
                        row,
                        column -> note(
                                "with a rare or new level of " + Names.quote(column.name()),
                                () -> table.where(row) + ", " + Names.quote(column.text(row))));
        return true;
    }

    public boolean admits(Table table, BadRows bad, IntPredicate lacksTarget, int row) {
        if (bad.contains(row)) {
            note("skipped as bad", bad::first);
            return false;
        } else if (lacksTarget.test(row)) {
            note("with no target left out", () -> table.where(row));
            return false;
        }
        return true;
    }

    private void note(String what, Supplier<String> first) {
        tallies.computeIfAbsent(what, unseen -> new Tally(first.get())).rows++;
    }

    public void tell(Consumer<String> warn) {
        tallies.forEach((what, errorSums) -> warn.accept(Texts.count(errorSums.rows, "row") + " " + what
                + (errorSums.rows == 1 ? ": " : "; the first: ") + errorSums.first));
    }
}
