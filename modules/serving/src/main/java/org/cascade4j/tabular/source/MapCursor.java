package org.cascade4j.tabular.source;

import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.util.Names;
import org.jspecify.annotations.Nullable;

/** Rows that are maps from a column's name to its value. */
final class MapCursor implements RowCursor {
    private final Set<String> names = new LinkedHashSet<>();
    private final Iterator<? extends Map<String, ? extends @Nullable Object>> rows;
    private @Nullable Map<String, ? extends @Nullable Object> first;

    MapCursor(Iterable<? extends Map<String, ? extends @Nullable Object>> source) {
        if (source instanceof Collection) {
            source.forEach(row -> names.addAll(row.keySet()));
        }
        rows = source.iterator();
        if (rows.hasNext()) {
            first = rows.next();
            names.addAll(first.keySet());
        }
    }

    @Override
    public List<TableColumn> columns() {
        return names.stream().map(name -> new TableColumn(name, null)).toList();
    }

    @Override
    public boolean next(CellSink row) {
        if (first == null && !rows.hasNext()) {
            return false;
        }
        Map<String, ? extends @Nullable Object> values = first == null ? rows.next() : first;
        first = null;
        for (String key : values.keySet()) {
            if (!names.contains(key)) {
                throw new InvalidInputException("a row has the key " + Names.quote(key)
                        + ", which the first row lacks; give it there, with null for a missing value");
            }
        }
        names.forEach(name -> row.add(values.get(name)));
        return true;
    }
}
