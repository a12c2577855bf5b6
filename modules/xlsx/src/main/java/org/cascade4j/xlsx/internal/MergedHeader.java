package org.cascade4j.xlsx.internal;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.internal.text.Temporals;

/** Makes one row of a header of several, whose upper cells are merged over groups of columns. */
final class MergedHeader {
    private static final int MAX_ROWS = 5;

    private final List<SheetRow> rows;
    private final List<Range> merges;

    /** The rows are the sheet's first, without gaps, and with values that are merged downwards filled in. */
    private MergedHeader(List<SheetRow> rows, List<Range> merges) {
        this.rows = rows;
        int end = rows.get(rows.size() - 1).index();
        this.merges = merges.stream().takeWhile(merge -> merge.top() <= end).toList();
    }

    /** The rows from the joined header on, if they have such a header. Each name has its groups' names before it. */
    static Optional<List<SheetRow>> join(List<SheetRow> rows, List<Range> merges) {
        return rows.isEmpty() ? Optional.empty() : new MergedHeader(rows, merges).join();
    }

    private Optional<List<SheetRow>> join() {
        int width = rows.stream().mapToInt(row -> row.cells().size()).max().orElseThrow();
        for (int top = 0; top + 1 < rows.size(); top++) {
            if (!groups(top).isEmpty() && !isTitle(top)) {
                int bottom = top + 1;
                while (bottom + 1 < Math.min(rows.size(), top + MAX_ROWS)
                        && !groups(bottom).isEmpty()) {
                    bottom++;
                }
                return holdsNames(top, bottom) ? Optional.of(joined(top, bottom)) : Optional.empty();
            } else if (2 * cells(top).size() > width) {
                break;
            }
        }
        return Optional.empty();
    }

    private NavigableMap<Integer, Object> cells(int row) {
        return rows.get(row).cells();
    }

    /** The merges across columns that start in a row and have a value. */
    private List<Range> groups(int row) {
        return merges.stream()
                .filter(merge -> merge.top() == rows.get(row).index()
                        && merge.width() > 1
                        && cells(row).containsKey(merge.left()))
                .toList();
    }

    /** One value, which starts no further right than the row below it does. */
    private boolean isTitle(int row) {
        return cells(row).size() == 1
                && (cells(row + 1).size() < 2
                        || cells(row).firstKey() <= cells(row + 1).firstKey());
    }

    /** Whether the lower row is names rather than data: it has text above values, or leaves a name to the upper row. */
    private boolean holdsNames(int top, int bottom) {
        boolean textAboveValues = cells(bottom).entrySet().stream()
                .filter(cell -> cell.getValue() instanceof String)
                .anyMatch(cell -> IntStream.range(bottom + 1, rows.size())
                        .mapToObj(row -> cells(row).get(cell.getKey()))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .filter(value -> !(value instanceof String))
                        .isPresent());
        return textAboveValues
                || cells(top).entrySet().stream()
                        .anyMatch(cell ->
                                cell.getValue().equals(cells(bottom).getOrDefault(cell.getKey(), cell.getValue())));
    }

    private List<SheetRow> joined(int top, int bottom) {
        Map<Integer, Set<String>> parts = new TreeMap<>();
        for (int row = top; row <= bottom; row++) {
            NavigableMap<Integer, Object> own = new TreeMap<>(cells(row));
            groups(row)
                    .forEach(group -> IntStream.rangeClosed(group.left(), group.right())
                            .forEach(column -> own.put(column, own.get(group.left()))));
            own.forEach((column, value) -> parts.computeIfAbsent(column, unseen -> new LinkedHashSet<>())
                    .add(value instanceof Double number ? Numbers.format(number) : Temporals.text(value)));
        }
        int data = bottom + 1;
        // pandas follows such a header with a row that is empty but for the name of its index.
        if (data < rows.size()
                && cells(data).keySet().stream()
                        .allMatch(column -> column < groups(top).get(0).left() && !parts.containsKey(column))) {
            cells(data++).forEach((column, value) -> parts.put(column, Set.of(value.toString())));
        }
        NavigableMap<Integer, Object> names = new TreeMap<>();
        parts.forEach((column, own) -> names.put(column, String.join(" ", own)));
        return Stream.concat(
                        Stream.of(new SheetRow(rows.get(bottom).index(), names, false)),
                        rows.stream().skip(data))
                .toList();
    }
}
