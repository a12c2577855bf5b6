package org.cascade4j.tabular.internal.schema;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.cascade4j.Hint;
import org.cascade4j.Warning;
import org.cascade4j.tabular.internal.table.BadRows;
import org.cascade4j.tabular.internal.table.Table;

/** Gathers the bad rows that reading a table's cells turns up. */
public final class CellProblems {
    private static final Hint MISSING = new Hint("missing", "takes it as no value");

    private final Table table;
    private final List<Hint> hints;
    private final BadRows bad;

    private CellProblems(Table table, List<Hint> hints) {
        this.table = table;
        this.hints = hints;
        bad = table.badRows();
    }

    /** For a table whose columns' kinds the user can still choose. */
    public static CellProblems inTraining(Table table) {
        return new CellProblems(table, List.of(MISSING, new Hint("categorical", "takes the column as levels")));
    }

    /** For a table that is read as a schema says. */
    public static CellProblems underSchema(Table table) {
        return new CellProblems(table, List.of(MISSING));
    }

    public void check(Values values) {
        values.check(table, bad, hints);
    }

    /** Rows that fail the test are bad; the words follow their file and line in a message. */
    public void require(IntPredicate test, String otherwise) {
        IntStream.range(0, table.size())
                .filter(test.negate())
                .forEach(row -> bad.add(row, () -> new Warning(table.where(row) + " " + otherwise)));
    }

    public BadRows bad() {
        return bad;
    }
}
