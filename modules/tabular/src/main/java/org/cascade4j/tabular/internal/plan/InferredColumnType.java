package org.cascade4j.tabular.internal.plan;

import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.source.ColumnKind;
import org.jspecify.annotations.Nullable;

/**
 * What a column's cells stand for, judged by their spelling.
 *
 * @param unit what stands beside its numbers; often empty
 * @param doubt why a category may be meant as numbers
 */
record InferredColumnType(ColumnKind kind, String unit, Doubt doubt) {
    /** Up to this share of words among numbers or dates are mistakes, to be reported rather than to change the kind. */
    private static final double STRAY_SHARE = 0.1;

    /** A word that recurs among this few numbers is one more level, as in 1, 2, many. */
    private static final int FEW_NUMBERS = 10;

    /** Digits before more kinds of letters than this are codes, such as seat numbers. */
    private static final int FEW_UNITS = 5;

    enum Doubt {
        NONE,
        /** Most of its cells are numbers, but too many are not. */
        MOSTLY_NUMBERS,
        /** Most of its cells look like amounts or times, in several units or in a spelling that is not read. */
        UNREAD_SPELLING,
        ZERO_PADDED,
        /** Its cells are numbers, which the source declares as text or as categories. */
        DECLARED_TEXT
    }

    private static InferredColumnType of(ColumnKind kind) {
        return new InferredColumnType(kind, "", Doubt.NONE);
    }

    /** The kind that the user gave, or else the one that the source declares, or else the one that the cells show. */
    static InferredColumnType of(Column column, @Nullable ColumnKind given) {
        ColumnKind known = given == null ? column.declaration().kind() : given;
        if (known != null && known != ColumnKind.NUMBER) {
            return of(known);
        }

        CellCounts cells = new CellCounts(column);
        long all = cells.all();
        if (known != null) {
            return given == null && cells.hasCodesTooLongForNumbers()
                    ? of(ColumnKind.CATEGORY)
                    : new InferredColumnType(known, cells.unit(), Doubt.NONE);
        } else if (cells.dates() > 0
                && areStray(all - cells.dates(), all)
                && (!cells.hasOnlyPeriods() || !cells.hasStrayDigits())) {
            return of(ColumnKind.DATE);
        } else if (cells.showsTimes() && areStray(all - cells.times(), all)) {
            return of(ColumnKind.TIME);
        } else if (cells.areBooleans()) {
            return of(ColumnKind.BOOLEAN);
        } else if (cells.unitCount() <= 2
                && cells.withUnit() > 0
                && areStray(all - cells.numbers() - cells.withUnit(), all)
                && cells.distinctNumbers(FEW_NUMBERS + 1) + cells.otherWords() > FEW_NUMBERS) {
            return new InferredColumnType(ColumnKind.NUMBER, cells.unit(), Doubt.NONE);
        }
        long words = all - cells.numbers();
        boolean fewNumbers = words > 0 && cells.distinctNumbers(FEW_NUMBERS + 1) <= FEW_NUMBERS;
        boolean recurring = words > 2 && words > all / 50;
        boolean numeric = fewNumbers
                ? !recurring && areStray(words, all)
                : areStray(words, all) || (cells.otherWords() <= 2 && words < cells.numbers());
        Doubt doubt = Doubt.NONE;
        if (column.declaration().text()) {
            doubt = numeric && all > 0 ? Doubt.DECLARED_TEXT : Doubt.NONE;
        } else if (numeric && cells.areZeroPadded()) {
            doubt = Doubt.ZERO_PADDED;
        } else if (numeric) {
            return of(cells.hasCodesTooLongForNumbers() ? ColumnKind.CATEGORY : ColumnKind.NUMBER);
        } else if (cells.numbers() >= words) {
            doubt = Doubt.MOSTLY_NUMBERS;
        }
        if (doubt == Doubt.NONE
                && 2 * cells.withUnitOrClock() > all
                && 2L * cells.otherWords() > all
                && cells.unitCount() <= FEW_UNITS) {
            doubt = Doubt.UNREAD_SPELLING;
        }
        return new InferredColumnType(ColumnKind.CATEGORY, "", doubt);
    }

    private static boolean areStray(long strays, long all) {
        return strays <= STRAY_SHARE * all || (strays == 1 && all > 2);
    }
}
