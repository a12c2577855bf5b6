package org.cascade4j.parquet.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.source.ColumnKind;

/**
 * A column with at most one value a row: a field of the file, or of a struct in it.
 *
 * @param name the fields on its path, joined by dots
 * @param index among all the file's leaves, which is that of its chunk in a row group
 */
record Leaf(String name, int index, ValueType type, ColumnDescriptor descriptor) {
    static final int MAX_DEPTH = 100;
    private static final Pattern UNNAMED_INDEX = Pattern.compile("__index_level_\\d+__");

    /**
     * The file's columns. Lists and maps are left out, with a warning. pandas writes its index last, where it would be taken
     * for the target, so it comes first, as in its CSV files. An unnamed one that only numbers the rows is left out.
     */
    static List<Leaf> of(
            FileMetaData footer, ArrowSchema arrow, PandasMetadata pandas, String source, Consumer<Warning> warn) {
        Walk walk = new Walk(footer.getSchema().iterator(), arrow, pandas);
        walk.children(walk.elements.next(), List.of(), 0, false);
        walk.leaves.removeIf(leaf -> leaf.isUnnamedIndex() && leaf.type.isPlainInteger());
        walk.leaves.sort(Comparator.comparing(leaf -> !leaf.isUnnamedIndex() && !pandas.isIndex(leaf.name)));
        walk.leaves.replaceAll(
                leaf -> leaf.isUnnamedIndex() ? new Leaf("", leaf.index, leaf.type, leaf.descriptor) : leaf);
        String nested = walk.nested.stream().map(Names::quote).collect(Collectors.joining(", "));
        if (walk.leaves.isEmpty()) {
            throw new InvalidInputException(source
                    + (nested.isEmpty()
                            ? " has no columns"
                            : " has only nested lists or maps, in " + nested + "; give each value a column"));
        } else if (!nested.isEmpty()) {
            warn.accept(new Warning(source + ": left out " + nested
                    + ": nested lists or maps, where a cell must be one value; give each value a column to use them"));
        }
        return walk.leaves;
    }

    private boolean isUnnamedIndex() {
        return UNNAMED_INDEX.matcher(name).matches();
    }

    /** The schema is a tree, stored depth first. */
    private static final class Walk {
        private final Iterator<SchemaElement> elements;
        private final List<Leaf> leaves = new ArrayList<>();
        private final Set<String> nested = new LinkedHashSet<>();
        private final ArrowSchema arrow;
        private final PandasMetadata pandas;
        private int leafCount;

        Walk(Iterator<SchemaElement> elements, ArrowSchema arrow, PandasMetadata pandas) {
            this.elements = elements;
            this.arrow = arrow;
            this.pandas = pandas;
        }

        /** What the writer says of a column comes before what Parquet's own types do. */
        private ValueType type(SchemaElement element, List<String> path) {
            String field = String.join(".", path);
            ValueType stored = ValueType.of(element, arrow.zone(path).or(() -> pandas.zone(field)));
            Optional<ValueType> declared = pandas.periodFrequency(field)
                    .map(Periods::type)
                    .or(() -> arrow.durationUnit(path).map(ValueType::durations));
            if (declared.isPresent() && element.getType() == Type.INT64 && stored.isPlainInteger()) {
                return declared.get();
            }
            return stored.kind() == ColumnKind.NUMBER && (arrow.isCategorical(path) || pandas.isCategorical(field))
                    ? stored.asCategory()
                    : stored;
        }

        void children(SchemaElement group, List<String> groupPath, int groupLevel, boolean inList) {
            if (groupPath.size() > MAX_DEPTH) {
                throw new IllegalArgumentException("the schema is too deep");
            }
            for (int child = 0; child < group.getNum_children(); child++) {
                SchemaElement element = elements.next();
                List<String> path = Stream.concat(groupPath.stream(), Stream.of(element.getName()))
                        .toList();
                int level = groupLevel + (element.getRepetition_type() == FieldRepetitionType.REQUIRED ? 0 : 1);
                boolean repeated = inList || element.getRepetition_type() == FieldRepetitionType.REPEATED;
                if (element.getNum_children() > 0 || !element.isSetType()) {
                    children(element, path, level, repeated);
                } else if (repeated) {
                    nested.add(path.get(0));
                    leafCount++;
                } else {
                    ValueType type = type(element, path);
                    ColumnDescriptor descriptor =
                            new ColumnDescriptor(path.toArray(String[]::new), ValueType.primitive(element), 0, level);
                    leaves.add(new Leaf(String.join(".", path), leafCount++, type, descriptor));
                }
            }
        }
    }
}
