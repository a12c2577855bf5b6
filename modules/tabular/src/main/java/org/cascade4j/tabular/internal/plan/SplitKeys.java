package org.cascade4j.tabular.internal.plan;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.schema.CellProblems;
import org.cascade4j.tabular.internal.schema.Values;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.text.Missing;
import org.cascade4j.tabular.internal.text.Texts;
import org.cascade4j.tabular.source.ColumnKind;
import org.jspecify.annotations.Nullable;

/** Each row's group and time, which say where it may go in a split. Null where there is no such column. */
record SplitKeys(
        @Nullable IntToDoubleFunction groups, @Nullable IntToDoubleFunction times) {
    static SplitKeys of(Table table, ResolvedRoles roles, CellProblems findings, Consumer<Warning> warn) {
        int group = roles.indexOf(RowRole.GROUP);
        int time = roles.indexOf(RowRole.TIME);
        return new SplitKeys(
                group < 0 ? null : groups(table, table.column(group)),
                time < 0 ? null : times(table.column(time), roles.kinds().get(time), findings, warn));
    }

    /** Spellings that differ only in letter case or spacing are one group, as parting them could leak. A group is a hash, and so is the same in every table. */
    private static IntToDoubleFunction groups(Table table, Column column) {
        Map<String, Double> byText = new HashMap<>();
        double[] groups = new double[table.size()];
        Arrays.setAll(
                groups,
                row -> byText.computeIfAbsent(table.carried(row).get(0), text -> group(text, column.missing())));
        long count = byText.values().stream()
                .filter(group -> !group.isNaN())
                .distinct()
                .count();
        if (count < 2) {
            throw new InvalidInputException("the group column " + Names.quote(column.name()) + " has "
                    + Texts.count(count, "value") + ", so its rows cannot be split");
        }
        return row -> groups[row];
    }

    /** Two groups that share a hash merely stay together. */
    static double group(String text, Missing missing) {
        return missing.includes(text) ? Double.NaN : Texts.key(text).hashCode();
    }

    static IntToDoubleFunction times(
            Column column, @Nullable ColumnKind given, CellProblems findings, Consumer<Warning> warn) {
        InferredColumnType type = InferredColumnType.of(column, given);
        if (type.kind() == ColumnKind.CATEGORY || type.kind() == ColumnKind.TEXT) {
            throw new InvalidInputException("the time column " + Names.quote(column.name())
                            + " must hold dates or numbers, and is taken as "
                            + (type.kind() == ColumnKind.TEXT ? "text" : "a category"))
                    .withHint("date", "takes it as dates, and names a cell that is none");
        }
        Values values = new Values(column, type.kind(), type.unit());
        findings.check(values);
        long gaps = IntStream.range(0, column.size())
                .filter(row -> !findings.bad().contains(row) && Double.isNaN(values.get(row)))
                .count();
        if (gaps > 0) {
            warn.accept(new Warning(Names.quote(column.name()) + " is empty in " + Texts.count(gaps, "row")
                    + ", which count as the earliest"));
        }
        return values::get;
    }
}
