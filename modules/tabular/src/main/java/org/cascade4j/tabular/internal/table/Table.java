package org.cascade4j.tabular.internal.table;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.internal.read.Format;
import org.cascade4j.tabular.internal.read.Layout;
import org.cascade4j.tabular.internal.read.ReadOptions;
import org.cascade4j.tabular.internal.read.Row;
import org.cascade4j.tabular.internal.text.Missing;
import org.cascade4j.tabular.internal.text.Spelling;

/** Some or all of a file's rows. */
public final class Table {
    private final String source;
    private final Layout layout;
    private final ReadOptions options;
    private final Missing missing;
    private final Selection selection;
    private final List<Column> columns = new ArrayList<>();
    private final List<List<String>> carried = new ArrayList<>();
    private final Cells lines = new Cells(true);
    private final BadRows malformed;

    Table(String source, Layout layout, ReadOptions options, Selection selection) {
        this.source = source;
        this.layout = layout;
        this.options = options;
        this.selection = selection;
        missing = new Missing(options.missing());
        malformed = new BadRows(options.skipBadRows());
    }

    /** A table of rows that are made rather than read. */
    public static Table of(String source, Layout layout, ReadOptions options, List<Row> rows) {
        Table table = new Table(source, layout, options, Selection.ALL);
        IntFunction<Spelling> spellings = column -> new Spelling('.', options.dateOrder());
        rows.forEach(row -> table.add(row, spellings));
        return table;
    }

    void add(Row row, IntFunction<Spelling> spellings) {
        addColumns(spellings);
        String problem = row.problem();
        lines.add((double) row.line());
        if (problem != null) {
            malformed.add(size() - 1, () -> where(size() - 1) + " " + problem);
        }
        if (!selection.carried().isEmpty()) {
            carried.add(selection.carried().stream()
                    .map(cell -> cell < row.size() ? row.text(cell) : "")
                    .toList());
        }
        BitSet skipped = selection.skipped();
        for (int cell = skipped.nextClearBit(0); cell < columns.size(); cell = skipped.nextClearBit(cell + 1)) {
            if (problem == null) {
                columns.get(cell).add(row, cell);
            } else {
                columns.get(cell).add(Double.NaN);
            }
        }
    }

    /** A column that a sparse file names late was zero until then. */
    void addColumns(IntFunction<Spelling> spellings) {
        for (int index = columns.size(); index < layout.names().size(); index++) {
            columns.add(zeros(
                    layout.names().get(index),
                    spellings.apply(index),
                    selection.exact().test(index)));
        }
    }

    private Column zeros(String name, Spelling spelling, boolean exact) {
        Column column = new Column(name, spelling, missing, exact);
        for (int row = 0; row < size(); row++) {
            column.add(0);
        }
        return column;
    }

    /** A column that a sparse file never mentions. */
    public Column zeros(String name) {
        return zeros(name, new Spelling('.', null), true);
    }

    public String source() {
        return source;
    }

    public Layout layout() {
        return layout;
    }

    public ReadOptions options() {
        return options;
    }

    public int size() {
        return lines.size();
    }

    public int width() {
        return columns.size();
    }

    /** Every cell of a skipped column is missing. */
    public Column column(int index) {
        return columns.get(index);
    }

    /** The row's carried cells, exactly as written. */
    public List<String> carried(int row) {
        return carried.isEmpty() ? List.of() : carried.get(row);
    }

    /** A new tally that starts with the rows of the wrong shape. */
    public BadRows badRows() {
        return malformed.copy();
    }

    /** The file, line, column and value of a cell, for a message. */
    public String where(int row, Column column) {
        return where(row) + ", column " + Names.quote(column.name()) + ": " + Names.quote(column.text(row));
    }

    /** The file and line of a row, for a message. A row that comes from no file has line 0. */
    public String where(int row) {
        long line = (long) lines.get(row);
        return line == 0 ? source : source + (layout.format() == Format.NPY ? " row " : " line ") + line;
    }
}
