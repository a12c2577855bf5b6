package org.cascade4j.tabular.internal.store;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.cascade4j.internal.data.Direction;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.CellFormat;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.NumericColumn;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.model.schema.SparseColumn;
import org.cascade4j.internal.model.schema.SparseLayer;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.internal.model.sparse.SparseFormat;
import org.cascade4j.internal.model.sparse.SparseWeights;
import org.cascade4j.tabular.source.ColumnKind;
import org.cascade4j.tabular.source.DateOrder;
import org.cascade4j.tabular.source.DecimalMark;
import org.jspecify.annotations.Nullable;

/** A {@link Schema} as files hold it. */
record StoredSchema(
        List<String> columns,
        boolean named,
        List<StoredInput> features,
        List<StoredTarget> targets,
        Map<String, String> leftOut,
        Map<String, String> constants,
        List<String> missing,
        List<String> notMissing) {
    /** A column's spelling, which is null in the file where nothing is known of it. */
    record StoredCellFormat(
            @Nullable DecimalMark decimalMark,
            @Nullable DateOrder dateOrder,
            @Nullable String datePattern,
            int centuryStart,
            @Nullable String zone,
            boolean fractions) {
        static @Nullable StoredCellFormat of(CellFormat spelling) {
            return spelling.equals(CellFormat.UNKNOWN)
                    ? null
                    : new StoredCellFormat(
                            spelling.decimalMark(),
                            spelling.dateOrder(),
                            spelling.datePattern(),
                            spelling.centuryStart(),
                            Objects.toString(spelling.zone(), null),
                            spelling.fractions());
        }

        static CellFormat toSpelling(@Nullable StoredCellFormat written) {
            return written == null
                    ? CellFormat.UNKNOWN
                    : new CellFormat(
                            written.decimalMark,
                            written.dateOrder,
                            written.datePattern,
                            written.centuryStart,
                            written.zone == null ? null : ZoneId.of(written.zone),
                            written.fractions);
        }
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
    @JsonSubTypes({
        @JsonSubTypes.Type(value = Numeric.class, name = "numeric"),
        @JsonSubTypes.Type(value = Monotone.class, name = "monotone"),
        @JsonSubTypes.Type(value = Categorical.class, name = "categorical"),
        @JsonSubTypes.Type(value = Sparse.class, name = "sparse")
    })
    sealed interface StoredInput {
        /** One, or else a sparse column's scores. */
        List<InputColumn> toColumns();

        static StoredInput of(InputColumn column) {
            StoredCellFormat spelling = StoredCellFormat.of(column.spelling());
            if (column instanceof CategoricalColumn category) {
                return new Categorical(
                        column.name(), category.levels(), category.rareLevels(), category.matchCase(), spelling);
            } else if (column instanceof SparseColumn sparse) {
                return Sparse.of(sparse.name(), sparse.layer());
            }
            NumericColumn numeric = (NumericColumn) column;
            Numeric free =
                    new Numeric(column.name(), column.kind(), numeric.unit(), numeric.sometimesMissing(), spelling);
            return column.direction().isConstrained() ? new Monotone(free, column.direction()) : free;
        }
    }

    record Numeric(
            String name,
            ColumnKind kind,
            String unit,
            boolean sometimesMissing,
            @Nullable StoredCellFormat spelling) implements StoredInput {
        @Override
        public List<InputColumn> toColumns() {
            return List.of(toColumn());
        }

        NumericColumn toColumn() {
            return new NumericColumn(
                    name,
                    requireNonNull(kind),
                    requireNonNull(unit),
                    sometimesMissing,
                    StoredCellFormat.toSpelling(spelling));
        }
    }

    /** A column with a constraint. */
    record Monotone(Numeric column, Direction direction) implements StoredInput {
        @Override
        public List<InputColumn> toColumns() {
            return List.of(column.toColumn().with(requireNonNull(direction)));
        }
    }

    record Categorical(
            String name,
            List<String> levels,
            int rareLevels,
            boolean matchCase,
            @Nullable StoredCellFormat spelling) implements StoredInput {
        @Override
        public List<InputColumn> toColumns() {
            return List.of(
                    new CategoricalColumn(name, levels, rareLevels, matchCase, StoredCellFormat.toSpelling(spelling)));
        }
    }

    /** The keys are stored as the gaps between them, which are small. */
    record Sparse(
            String name,
            SparseFormat format,
            PackedNumbers keyGaps,
            PackedNumbers weights,
            PackedNumbers offsets,
            long rows,
            double heldOutError,
            List<Double> targetCentres,
            List<Double> targetSpreads)
            implements StoredInput {
        static Sparse of(String name, SparseLayer layer) {
            SparseWeights weights = layer.weights();
            int[] keys = weights.keys();
            return new Sparse(
                    name,
                    weights.format(),
                    PackedNumbers.of(IntStream.range(0, keys.length)
                            .mapToDouble(i -> keys[i] - (i == 0 ? 0.0 : keys[i - 1]))
                            .toArray()),
                    PackedNumbers.of(weights.weights()),
                    PackedNumbers.of(weights.offsets()),
                    layer.rows(),
                    layer.heldOutError(),
                    layer.targetCentres(),
                    layer.targetSpreads());
        }

        @Override
        public List<InputColumn> toColumns() {
            double[] gaps = keyGaps.finite();
            int[] keys = new int[gaps.length];
            Arrays.setAll(keys, i -> (int) (gaps[i] + (i == 0 ? 0 : keys[i - 1])));
            SparseWeights own = new SparseWeights(requireNonNull(format), keys, weights.floats(), offsets.finite());
            return SparseColumn.of(name, new SparseLayer(own, rows, heldOutError, targetCentres, targetSpreads));
        }
    }

    record StoredTarget(
            String name,
            List<String> columns,
            List<String> classes,
            String unit,
            boolean matchCase,
            @Nullable StoredCellFormat spelling) {
        static StoredTarget of(Target target) {
            return new StoredTarget(
                    target.name(),
                    target.columns(),
                    target.classes(),
                    target.unit(),
                    target.matchCase(),
                    StoredCellFormat.of(target.spelling()));
        }

        Target toTarget() {
            return new Target(
                    requireNonNull(name),
                    columns,
                    classes,
                    requireNonNull(unit),
                    matchCase,
                    StoredCellFormat.toSpelling(spelling));
        }
    }

    static StoredSchema of(Schema schema) {
        return new StoredSchema(
                schema.columns(),
                schema.named(),
                schema.features().stream()
                        .filter(input -> !(input instanceof SparseColumn sparse && sparse.score() > 0))
                        .map(StoredInput::of)
                        .toList(),
                schema.targets().stream().map(StoredTarget::of).toList(),
                schema.leftOut(),
                schema.constants(),
                schema.missing(),
                schema.notMissing());
    }

    Schema toSchema() {
        return new Schema(
                columns,
                named,
                features.stream().flatMap(input -> input.toColumns().stream()).toList(),
                targets.stream().map(StoredTarget::toTarget).toList(),
                leftOut,
                constants,
                missing,
                notMissing);
    }
}
