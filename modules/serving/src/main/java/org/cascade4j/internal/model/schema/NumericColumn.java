package org.cascade4j.internal.model.schema;

import org.cascade4j.internal.data.Direction;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.source.ColumnKind;

/**
 * A number, a boolean (0 or 1), a date (days since 1970) or a time (seconds). A missing cell is NaN.
 *
 * @param unit what may stand beside a number; often empty
 * @param sometimesMissing whether a training row had no value
 */
public record NumericColumn(
        String name, ColumnKind kind, String unit, boolean sometimesMissing, CellFormat spelling, Direction direction)
        implements InputColumn {
    public NumericColumn {
        if (kind == ColumnKind.CATEGORY || kind == ColumnKind.TEXT) {
            throw new IllegalArgumentException("a numeric column is no category or text");
        }
    }

    public NumericColumn(String name, ColumnKind kind, String unit, boolean sometimesMissing, CellFormat spelling) {
        this(name, kind, unit, sometimesMissing, spelling, Direction.FREE);
    }

    public NumericColumn with(Direction constraint) {
        return new NumericColumn(name, kind, unit, sometimesMissing, spelling, constraint);
    }

    @Override
    public String describe() {
        return Names.of(kind)
                + (unit.isEmpty() ? "" : " in " + Names.printable(unit))
                + (sometimesMissing ? ", sometimes missing" : "")
                + (direction.isConstrained() ? ", " + Names.of(direction) : "");
    }
}
