package org.cascade4j.tabular.internal.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.read.Layout;
import org.cascade4j.tabular.internal.text.Texts;

/** Finds a file's columns by name or position. */
public final class ColumnIndex {
    private final String source;
    private final Layout layout;
    private final Map<String, Integer> exact = new HashMap<>();
    private final Map<String, List<Integer>> alike = new HashMap<>();

    public ColumnIndex(String source, Layout layout) {
        this.source = source;
        this.layout = layout;
        for (int index = 0; index < layout.names().size(); index++) {
            String name = layout.names().get(index);
            exact.put(name, index);
            alike.computeIfAbsent(Texts.nameKey(name), key -> new ArrayList<>()).add(index);
        }
    }

    public String source() {
        return source;
    }

    public Layout layout() {
        return layout;
    }

    /** The column of this name, whatever its letter case and spacing, or -1. */
    public int find(String name) {
        int index = findUnique(name);
        if (index < 0 && alike.containsKey(Texts.nameKey(name))) {
            throw new InvalidInputException(Names.quote(name) + " could be several columns of " + source
                    + ", which differ only in letter case or spacing");
        }
        return index;
    }

    /** As {@link #find}, but -1 also for a name that could be several columns. */
    public int findUnique(String name) {
        Integer index = exact.get(name);
        if (index != null) {
            return index;
        }
        List<Integer> near = alike.getOrDefault(Texts.nameKey(name), List.of());
        return near.size() == 1 ? near.get(0) : -1;
    }

    /** The column that the user means by a name or, failing that, a position from 1. */
    public int require(String column) {
        int index = find(column);
        int width = layout.names().size();
        if (index >= 0) {
            return index;
        } else if (!column.matches("\\d{1,9}")) {
            String problem = source + " has no column " + Names.quote(column);
            throw layout.named()
                    ? new InvalidInputException(problem + Names.suggestion(column, layout.names()))
                    : new InvalidInputException(
                                    problem + "; it seems to have no header, so give a position from 1 to " + width)
                            .withHint("header", "takes the first row as the columns' names");
        }
        int position = Integer.parseInt(column);
        if (position < 1 || position > width) {
            throw new InvalidInputException(
                    source + " has no column " + position + "; positions go from 1 to " + width);
        }
        return position - 1;
    }
}
