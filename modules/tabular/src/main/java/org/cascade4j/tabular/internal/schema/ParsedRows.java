package org.cascade4j.tabular.internal.schema;

import java.util.function.DoublePredicate;
import java.util.function.IntToDoubleFunction;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spi.data.Dataset;
import org.cascade4j.spi.engine.Rows;
import org.cascade4j.tabular.internal.table.ColumnIndex;
import org.cascade4j.tabular.internal.table.Table;

/** A table as a schema reads it. Only rows that are not bad may be read. */
public final class ParsedRows implements Rows {
    private final Schema schema;
    private final Table table;
    private final CellProblems findings;
    private final InputColumn.Encoder[] encoders;
    private final int[] offsets;
    private final IntToDoubleFunction[] targets;

    /**
     * Checks every cell that the schema needs.
     *
     * @throws InvalidInputException at the first bad row, unless the table's options skip them
     */
    public ParsedRows(Schema schema, Table table, boolean withTargets) {
        this.schema = schema;
        this.table = table;
        ColumnMatcher match = new ColumnMatcher(
                schema, new ColumnIndex(table.source(), table.layout()), table.options(), withTargets);
        findings = new CellProblems(table, "; if it stands for no value, say so with --missing");
        encoders = new InputColumn.Encoder[schema.features().size()];
        offsets = new int[encoders.length + 1];
        for (int index = 0; index < encoders.length; index++) {
            InputColumn feature = schema.features().get(index);
            encoders[index] = feature.bind(match.column(table, feature.name()), findings);
            offsets[index + 1] = offsets[index] + feature.width();
        }
        targets = schema.targets().stream()
                .filter(target -> withTargets)
                .map(target -> target.bind(name -> match.column(table, name), findings))
                .toArray(IntToDoubleFunction[]::new);
        findings.bad().check();
    }

    /** The error for a file in which no row can be measured. */
    public static InvalidInputException noKnownTarget(String source) {
        return new InvalidInputException(source + " has no row with a target of the kind that the training rows have");
    }

    public double firstTarget(int row) {
        return targets[0].applyAsDouble(row);
    }

    public Table table() {
        return table;
    }

    public CellProblems findings() {
        return findings;
    }

    public boolean isBad(int row) {
        return findings.bad().contains(row);
    }

    public boolean lacksTarget(int row) {
        return anyTarget(row, Double::isNaN);
    }

    public boolean hasUnseenClass(int row) {
        return !schema.targets().get(0).classes().isEmpty() && anyTarget(row, index -> index == Labels.UNSEEN);
    }

    private boolean anyTarget(int row, DoublePredicate test) {
        for (IntToDoubleFunction target : targets) {
            if (test.test(target.applyAsDouble(row))) {
                return true;
            }
        }
        return false;
    }

    public Dataset select(int[] rows, IntToDoubleFunction weights) {
        return new Dataset(this, schema.classes()).select(rows, weights);
    }

    @Override
    public int size() {
        return table.size();
    }

    @Override
    public int inputs() {
        return offsets[encoders.length];
    }

    @Override
    public int targets() {
        return targets.length;
    }

    @Override
    public void read(int row, double[] inputs, double[] values) {
        for (int index = 0; index < encoders.length; index++) {
            encoders[index].encode(row, inputs, offsets[index]);
        }
        for (int index = 0; index < targets.length; index++) {
            values[index] = targets[index].applyAsDouble(row);
        }
    }

    @Override
    public double weight(int row) {
        return 1;
    }
}
