package org.cascade4j.tabular.internal.read;

import java.math.BigDecimal;
import org.cascade4j.tabular.internal.text.Temporals;
import org.cascade4j.tabular.source.CellSink;
import org.cascade4j.tabular.spi.Percentage;
import org.jspecify.annotations.Nullable;

/** Sorts the Java values that a source gives into numbers, text, and dates or times. */
abstract class CellDecoder implements CellSink {
    private static final double SMALLEST_INEXACT_CODE = 1e15;
    private static final int MAX_CODE_DIGITS = 40;

    /** The text has no spaces around it. */
    abstract void addText(String text);

    abstract void addTemporal(Temporals.Value value);

    abstract void addPercentage(Percentage value);

    @Override
    public final void add(@Nullable Object value) {
        if (value == null) {
            add(Double.NaN);
        } else if (value instanceof String text) {
            addText(text.trim());
        } else if (value instanceof Number number) {
            addNumber(number);
        } else if (value instanceof Percentage percentage) {
            addPercentage(percentage);
        } else {
            Temporals.Value time = Temporals.of(value);
            if (time == null) {
                add(value.toString());
            } else {
                addTemporal(time);
            }
        }
    }

    /** A long whole number may be a code, whose last digits a double would lose, so it is kept as text. */
    private void addNumber(Number number) {
        boolean floating = number instanceof Double || number instanceof Float;
        if (floating || Math.abs(number.doubleValue()) < SMALLEST_INEXACT_CODE) {
            add(number.doubleValue());
        } else {
            add(
                    number instanceof BigDecimal decimal && decimal.scale() > -MAX_CODE_DIGITS
                            ? decimal.stripTrailingZeros().toPlainString()
                            : number.toString());
        }
    }
}
