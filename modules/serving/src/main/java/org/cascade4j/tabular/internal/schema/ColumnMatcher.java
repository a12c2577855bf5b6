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
import java.util.stream.Stream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.read.Layout;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.table.ColumnIndex;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.text.Texts;
import org.cascade4j.tabular.source.FileFormat;
import org.cascade4j.tabular.source.ReadOptions;

/** Which of a source's columns are the ones that a schema needs: by name, or by position where names are lacking. */
public final class ColumnMatcher {
    private final Map<String, Integer> indices;
    private final boolean byPosition;

    /**
     * Finds every feature, and the targets if they are wanted.
     *
     * @throws InvalidInputException if one is not there
     */
    public ColumnMatcher(Schema schema, ColumnIndex header, ReadOptions options, boolean withTargets) {
        List<String> needed = new ArrayList<>(schema.inputColumns());
        needed.addAll(withTargets ? schema.targetColumns() : List.of());
        Layout layout = header.layout();
        byPosition = isByPosition(schema, header);
        boolean findsHeader = layout.format() == FileFormat.CSV || layout.format() == FileFormat.XLSX;
        if (byPosition && schema.named() && findsHeader && options.header() == null) {
            throw new InvalidInputException(
                            header.source() + " seems to have no header, and the model finds columns by name")
                    .withHint("no-header", "takes them in the order of the training file");
        }
        indices = locate(schema, header);
        indices.keySet().retainAll(Set.copyOf(needed));
        List<String> absent =
                needed.stream().filter(name -> !indices.containsKey(name)).toList();
        if (!absent.isEmpty()) {
            // A name that several columns could be is refused as that.
            absent.forEach(header::find);
            throw layout.named() && !byPosition
                    ? lacking(absent, schema, header)
                    : wrongWidth(schema, header, withTargets);
        } else if (new HashSet<>(indices.values()).size() < indices.size()) {
            throw new InvalidInputException(header.source() + " has one column where the model has two, whose names "
                    + "differ only in letter case or spacing");
        }
    }

    private static boolean isByPosition(Schema schema, ColumnIndex header) {
        Layout layout = header.layout();
        return !layout.named()
                || (!schema.named()
                        && !layout.isSparse()
                        && !schema.inputColumns().stream().allMatch(name -> header.findUnique(name) >= 0));
    }

    /** The index of each of the schema's columns that the source has. */
    static Map<String, Integer> locate(Schema schema, ColumnIndex header) {
        Map<String, Integer> found = new HashMap<>();
        if (isByPosition(schema, header)) {
            order(schema, header.layout()).forEach(name -> found.put(name, found.size()));
        } else {
            schema.columns().forEach(name -> found.put(name, header.findUnique(name)));
            found.values().removeIf(index -> index < 0);
        }
        return found;
    }

    /** The schema's columns in the order that a source without names has them; none if its width fits no order. */
    private static List<String> order(Schema schema, Layout layout) {
        List<String> inputs = new ArrayList<>(schema.columns());
        inputs.removeAll(Set.copyOf(schema.targetColumns()));
        int width = layout.names().size();
        if (layout.names().equals(schema.columns())) {
            return schema.columns();
        } else if (!layout.targets().isEmpty()) {
            // The file declares which of its columns are answers, and they must never be taken as inputs.
            boolean sameOutputs =
                    layout.targets().size() == schema.targetColumns().size();
            return width - layout.targets().size() != inputs.size()
                    ? List.of()
                    : Stream.concat(
                                    inputs.stream(),
                                    schema.targetColumns().stream().filter(target -> sameOutputs))
                            .toList();
        }
        List<String> features = layout.format() == null ? schema.inputColumns() : List.of();
        return Stream.of(schema.columns(), inputs, features)
                .filter(order -> order.size() == width)
                .findFirst()
                .orElse(List.of());
    }

    private InvalidInputException lacking(List<String> absent, Schema schema, ColumnIndex header) {
        List<String> names = header.layout().names();
        Set<Integer> used = Set.copyOf(locate(schema, header).values());
        List<String> spare = IntStream.range(0, names.size())
                .filter(index -> !used.contains(index))
                .mapToObj(names::get)
                .toList();
        return new InvalidInputException(header.source() + " lacks the column " + Names.quote(absent.get(0))
                + (absent.size() > 1 ? " and " + (absent.size() - 1) + " more" : "") + " that the model needs"
                + Names.suggestion(absent.get(0), spare));
    }

    private static InvalidInputException wrongWidth(Schema schema, ColumnIndex header, boolean withTargets) {
        int width = header.layout().names().size();
        int outputs = header.layout().targets().size();
        int modelOutputs = schema.targetColumns().size();
        int modelInputs = schema.columns().size() - modelOutputs;
        if (outputs > 0) {
            return new InvalidInputException(header.source() + " declares " + Texts.count(width - outputs, "input")
                    + " and " + Texts.count(outputs, "output") + ", and the model has " + modelInputs + " and "
                    + modelOutputs);
        }
        return new InvalidInputException(header.source() + " has " + Texts.count(width, "column")
                + ", and the model needs the " + schema.columns().size() + " of its training file"
                + (withTargets ? ", target included" : ", or " + modelInputs + " without the target"));
    }

    /** The table's column for one that was needed. */
    public Column column(Table table, String name) {
        return table.column(requireNonNull(indices.get(name)));
    }

    public boolean byPosition() {
        return byPosition;
    }

    /** The columns of a source this wide that are not needed. */
    public BitSet unused(int width) {
        BitSet unused = new BitSet();
        unused.set(0, width);
        indices.values().forEach(unused::clear);
        return unused;
    }
}
