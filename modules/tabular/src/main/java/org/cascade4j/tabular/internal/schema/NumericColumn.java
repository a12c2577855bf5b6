package org.cascade4j.tabular.internal.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.internal.read.ColumnKind;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.text.Numbers;

/**
 * A number, boolean or date. Its inputs are the value, then its sine and cosine over each period, then whether it was
 * missing.
 *
 * @param unit what may stand beside a number; often empty
 * @param fill the value of a missing cell: the mean of the training rows
 * @param marksMissing whether there is an input for a missing cell, as there is if a training row had one
 * @param periods in days
 */
public record NumericColumn(
        String name, ColumnKind kind, String unit, double fill, boolean marksMissing, List<Double> periods)
        implements InputColumn {
    public NumericColumn {
        periods = List.copyOf(periods);
        if (kind == ColumnKind.CATEGORY) {
            throw new IllegalArgumentException("a quantity is no category");
        }
    }

    @Override
    public int width() {
        return 1 + 2 * periods.size() + (marksMissing ? 1 : 0);
    }

    @Override
    public String describe() {
        return Names.of(kind)
                + (unit.isEmpty() ? "" : " in " + Names.printable(unit))
                + (marksMissing ? ", sometimes missing" : "");
    }

    @Override
    public Encoder bind(Column column, CellProblems findings) {
        Values values = new Values(column, kind, unit);
        findings.check(values);
        return (row, inputs, at) -> encode(values.get(row), inputs, at);
    }

    /** Writes the inputs for a value, or for NaN if it is missing. */
    public void encode(double value, double[] inputs, int at) {
        boolean missing = Double.isNaN(value);
        int next = at;
        inputs[next++] = missing ? fill : value;
        for (int period = 0; period < periods.size(); period++) {
            double angle = 2 * Math.PI / periods.get(period) * value;
            inputs[next++] = missing ? 0 : StrictMath.sin(angle);
            inputs[next++] = missing ? 0 : StrictMath.cos(angle);
        }
        if (marksMissing) {
            inputs[next] = missing ? 1 : 0;
        }
    }

    @Override
    public List<String> inputNames() {
        List<String> names = new ArrayList<>(List.of(name));
        periods.forEach(days ->
                Stream.of("sin", "cos").forEach(wave -> names.add(name + " " + wave + " " + Numbers.format(days))));
        if (marksMissing) {
            names.add(name + " missing");
        }
        return names;
    }
}
