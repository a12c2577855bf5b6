package org.cascade4j.tabular.internal.schema;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.internal.read.Format;
import org.cascade4j.tabular.internal.read.Layout;
import org.cascade4j.tabular.internal.read.ReadOptions;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.table.ColumnIndex;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.text.Texts;

/** Which of a file's columns are the ones that a schema needs: by name, or by position where names are lacking. */
public final class ColumnMatcher {
    private static final int ABSENT = -1;

    private final Map<String, Integer> indices = new HashMap<>();
    private final boolean withTargets;
    private final boolean byPosition;

    /**
     * Finds every feature, and the targets if they are wanted.
     *
     * @throws InvalidInputException if one is not there
     */
    public ColumnMatcher(Schema schema, ColumnIndex header, ReadOptions options, boolean withTargets) {
        this.withTargets = withTargets;
        List<String> needed = new ArrayList<>(
                schema.features().stream().map(InputColumn::name).toList());
        needed.addAll(withTargets ? schema.targetColumns() : List.of());
        needed.forEach(name -> indices.put(name, header.find(name)));
        List<String> absent =
                needed.stream().filter(name -> index(name) == ABSENT).toList();
        Layout layout = header.layout();
        boolean zeros = layout.format() == Format.LIBSVM && absent.stream().allMatch(name -> name.matches("f\\d+"));
        byPosition = !layout.named() || (!schema.named() && !absent.isEmpty() && layout.format() != Format.LIBSVM);
        if (byPosition) {
            matchPositions(schema, header, options);
        } else if (!absent.isEmpty() && !zeros) {
            Set<Integer> used = new HashSet<>(indices.values());
            List<String> spare = IntStream.range(0, layout.names().size())
                    .filter(index -> !used.contains(index)
                            && !schema.columns().contains(layout.names().get(index)))
                    .mapToObj(layout.names()::get)
                    .toList();
            throw new InvalidInputException(header.source() + " lacks the column " + Names.quote(absent.get(0))
                    + (absent.size() > 1 ? " and " + (absent.size() - 1) + " more" : "") + " that the model needs"
                    + Names.suggestion(absent.get(0), spare));
        } else if (!zeros && new HashSet<>(indices.values()).size() < needed.size()) {
            throw new InvalidInputException(header.source() + " has one column where the model has two, whose names "
                    + "differ only in letter case or spacing");
        }
    }

    private void matchPositions(Schema schema, ColumnIndex header, ReadOptions options) {
        if (schema.named() && header.layout().format() == Format.CSV && options.header() == null) {
            throw new InvalidInputException(header.source() + " seems to have no header, and the model finds columns "
                    + "by name; give --no-header if they are in the order of the training file");
        }
        List<String> order = new ArrayList<>(schema.columns());
        int width = header.layout().names().size();
        if (width != order.size() && !withTargets) {
            order.removeAll(Set.copyOf(schema.targetColumns()));
        }
        if (width != order.size()) {
            throw new InvalidInputException(header.source() + " has " + Texts.count(width, "column")
                    + ", and the model needs the " + schema.columns().size() + " of its training file"
                    + (withTargets ? ", target included" : ", or " + order.size() + " without the target"));
        }
        for (int index = 0; index < width; index++) {
            indices.replace(order.get(index), index);
        }
    }

    private int index(String name) {
        return requireNonNull(indices.get(name));
    }

    Column column(Table table, String name) {
        return index(name) == ABSENT ? table.zeros(name) : table.column(index(name));
    }

    public boolean byPosition() {
        return byPosition;
    }

    /** The columns of a file this wide that are not needed. */
    public BitSet unused(int width) {
        BitSet unused = new BitSet();
        unused.set(0, width);
        indices.values().stream().filter(index -> index != ABSENT).forEach(unused::clear);
        return unused;
    }
}
