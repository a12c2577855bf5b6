package org.cascade4j.tabular.internal.table;

import java.util.BitSet;
import java.util.function.Supplier;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;

/** The rows that cannot be used, and what is wrong with the first of them. */
public final class BadRows {
    private final boolean tolerated;
    private final BitSet rows = new BitSet();
    private Warning first = new Warning("");
    private int firstRow = Integer.MAX_VALUE;

    BadRows(boolean tolerated) {
        this.tolerated = tolerated;
    }

    BadRows copy() {
        BadRows copy = new BadRows(tolerated);
        copy.rows.or(rows);
        copy.first = first;
        copy.firstRow = firstRow;
        return copy;
    }

    public void add(int row, Supplier<Warning> problem) {
        if (row < firstRow) {
            first = problem.get();
            firstRow = row;
        }
        rows.set(row);
    }

    /** Stops the run at the first bad row, unless they are to be skipped. */
    public void check() {
        if (!tolerated && !rows.isEmpty()) {
            throw new InvalidInputException(first.problem(), first.hints(), null)
                    .withHint("skip-bad-rows", "leaves such rows out");
        }
    }

    public boolean contains(int row) {
        return rows.get(row);
    }

    public int count() {
        return rows.cardinality();
    }

    /** What is wrong with the first. */
    public String first() {
        return first.problem();
    }
}
