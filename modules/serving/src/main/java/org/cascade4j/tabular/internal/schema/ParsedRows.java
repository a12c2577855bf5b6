package org.cascade4j.tabular.internal.schema;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.cascade4j.Warning;
import org.cascade4j.internal.data.Chunk;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.model.schema.SparseColumn;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.table.ColumnIndex;
import org.cascade4j.tabular.internal.table.Table;
import org.jspecify.annotations.Nullable;

/** A table as a schema reads it, with one number for each input column. Only rows that are not bad may be read. */
public final class ParsedRows implements Rows {
    private final Schema schema;
    private final Table table;
    private final CellProblems findings;
    private final Column[] columns;
    private final ParsedColumn[] inputs;
    private final List<BoundTarget> targets;

    /** Checks every cell that the schema needs, and tells {@link #findings()} of the bad rows. */
    public ParsedRows(Schema schema, Table table, boolean withTargets) {
        this(schema, table, withTargets, SparseScores.WeightChoice.OWN);
    }

    /** The same, with other weights than the schema's for some rows' sparse cells. */
    public ParsedRows(Schema schema, Table table, boolean withTargets, SparseScores.WeightChoice weights) {
        this.schema = schema;
        this.table = table;
        ColumnMatcher match = new ColumnMatcher(
                schema, new ColumnIndex(table.source(), table.layout()), table.options(), withTargets);
        findings = CellProblems.underSchema(table);
        columns = new Column[schema.features().size()];
        inputs = new ParsedColumn[columns.length];
        for (int index = 0; index < columns.length; ) {
            InputColumn feature = schema.features().get(index);
            Column column = match.column(table, feature.name());
            for (ParsedColumn input : feature instanceof SparseColumn sparse
                    ? SparseScores.bind(sparse, column, weights, findings)
                    : List.of(SchemaReader.bind(feature, column, findings))) {
                columns[index] = column;
                inputs[index++] = input;
            }
        }
        targets = schema.targets().stream()
                .filter(target -> withTargets)
                .map(target -> BoundTarget.of(target, name -> match.column(table, name), findings))
                .toList();
    }

    /**
     * Marks the rows whose exposure cannot be used as bad.
     *
     * @param predicting whether a row needs only a prediction, so that its exposure may be 0 or missing
     */
    public static void checkExposure(
            Table table, Column column, IntToDoubleFunction exposure, boolean predicting, CellProblems findings) {
        String wanted = predicting ? " is not an exposure of 0 or more" : " is not an exposure above 0";
        IntStream.range(0, table.size())
                .filter(row -> predicting ? exposure.applyAsDouble(row) < 0 : !(exposure.applyAsDouble(row) > 0))
                .forEach(row -> findings.bad().add(row, () -> new Warning(table.where(row, column) + wanted)));
    }

    /** The same for the input of this name, if there is one. */
    public void checkExposure(@Nullable String name, boolean predicting) {
        int index = indexOf(name);
        if (index >= 0) {
            checkExposure(table, columns[index], inputs[index], predicting, findings);
        }
    }

    /** The position of the input of this name, or -1. */
    public int indexOf(@Nullable String name) {
        return name == null ? -1 : schema.featureColumns().indexOf(name);
    }

    /** All the rows, each of weight 1. The columns of a file that has its own split are ready for a network. */
    public Dataset dataset(@Nullable String exposure) {
        List<ColumnSpec> specs = new ArrayList<>(schema.columnSpecs());
        if (table.layout().parts() != null) {
            specs.replaceAll(spec -> spec.equals(ColumnSpec.NUMBER) ? ColumnSpec.FEATURE : spec);
        }
        if (exposure != null) {
            specs.set(indexOf(exposure), ColumnSpec.EXPOSURE);
        }
        return new Dataset(this, specs, schema.classes());
    }

    public Table table() {
        return table;
    }

    public CellProblems findings() {
        return findings;
    }

    public Column column(int input) {
        return columns[input];
    }

    public double input(int input, int row) {
        return inputs[input].applyAsDouble(row);
    }

    /** Empty unless the targets were asked for. */
    public List<BoundTarget> boundTargets() {
        return targets;
    }

    public double firstTarget(int row) {
        return targets.get(0).values().applyAsDouble(row);
    }

    public boolean hasUnseenClass(int row) {
        for (BoundTarget target : targets) {
            if (target.isUnseenClass(row)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public int size() {
        return table.size();
    }

    @Override
    public int inputs() {
        return inputs.length;
    }

    @Override
    public int targets() {
        return targets.size();
    }

    @Override
    public void read(int row, double[] inputValues, double[] targetValues) {
        for (int index = 0; index < inputs.length; index++) {
            inputValues[index] = inputs[index].applyAsDouble(row);
        }
        readTargets(row, inputValues, targetValues);
    }

    @Override
    public void readTargets(int row, double[] spareInputs, double[] targetValues) {
        for (int index = 0; index < targets.size(); index++) {
            targetValues[index] = targets.get(index).values().applyAsDouble(row);
        }
    }

    @Override
    public Chunk chunk(int[] rows) {
        Chunk chunk = Chunk.of(inputs.length, targets.size(), rows.length);
        for (int index = 0; index < inputs.length; index++) {
            inputs[index].read(rows, chunk.inputColumns()[index]);
        }
        for (int index = 0; index < targets.size(); index++) {
            targets.get(index).values().read(rows, chunk.targetColumns()[index]);
        }
        Arrays.fill(chunk.weights(), 1);
        return chunk;
    }

    @Override
    public double weight(int row) {
        return 1;
    }
}
