package org.cascade4j.tabular.internal.dataset;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.cascade4j.tabular.internal.read.ReadOptions;
import org.cascade4j.tabular.internal.read.Source;
import org.cascade4j.tabular.internal.schema.ParsedRows;
import org.cascade4j.tabular.internal.schema.Schema;
import org.cascade4j.tabular.internal.table.Selection;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.table.TableReader;
import org.jspecify.annotations.Nullable;

/** A file of validation or test rows. It is read once, when a schema first asks for it. */
public final class HoldoutTable {
    private final Supplier<Source> source;
    private final ReadOptions options;
    private @Nullable Table table;

    public HoldoutTable(Supplier<Source> source, ReadOptions options) {
        this.source = source;
        this.options = options;
    }

    synchronized ParsedRows read(Schema schema, Consumer<String> warn) {
        if (table == null) {
            try (TableReader reader = schema.open(source.get(), options, warn)) {
                table = reader.readAll(Selection.ALL);
            }
        }
        return new ParsedRows(schema, table, true);
    }
}
