package org.cascade4j.tabular.internal.store;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.CellFormat;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.NumericColumn;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.model.schema.Target;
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
        @JsonSubTypes.Type(value = Categorical.class, name = "categorical")
    })
    sealed interface StoredInput {
        InputColumn toColumn();

        static StoredInput of(InputColumn column) {
            StoredCellFormat spelling = StoredCellFormat.of(column.spelling());
            if (column instanceof CategoricalColumn category) {
                return new Categorical(
                        column.name(), category.levels(), category.rareLevels(), category.matchCase(), spelling);
            }
            NumericColumn numeric = (NumericColumn) column;
            return new Numeric(column.name(), column.kind(), numeric.unit(), numeric.sometimesMissing(), spelling);
        }
    }

    record Numeric(
            String name,
            ColumnKind kind,
            String unit,
            boolean sometimesMissing,
            @Nullable StoredCellFormat spelling) implements StoredInput {
        @Override
        public InputColumn toColumn() {
            return new NumericColumn(
                    name,
                    requireNonNull(kind),
                    requireNonNull(unit),
                    sometimesMissing,
                    StoredCellFormat.toSpelling(spelling));
        }
    }

    record Categorical(
            String name,
            List<String> levels,
            int rareLevels,
            boolean matchCase,
            @Nullable StoredCellFormat spelling) implements StoredInput {
        @Override
        public InputColumn toColumn() {
            return new CategoricalColumn(name, levels, rareLevels, matchCase, StoredCellFormat.toSpelling(spelling));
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
                schema.features().stream().map(StoredInput::of).toList(),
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
                features.stream().map(StoredInput::toColumn).toList(),
                targets.stream().map(StoredTarget::toTarget).toList(),
                leftOut,
                constants,
                missing,
                notMissing);
    }
}
