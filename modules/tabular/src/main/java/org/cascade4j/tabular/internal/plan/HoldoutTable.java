package org.cascade4j.tabular.internal.plan;

import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.model.TrainingProfile;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.tabular.internal.schema.ParsedRows;
import org.cascade4j.tabular.internal.schema.RowWarnings;
import org.cascade4j.tabular.internal.schema.RowWeights;
import org.cascade4j.tabular.internal.schema.SchemaReader;
import org.cascade4j.tabular.internal.table.ColumnIndex;
import org.cascade4j.tabular.internal.table.Selection;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.table.TableReader;
import org.cascade4j.tabular.source.TableSource;
import org.jspecify.annotations.Nullable;

/** A table of validation or test rows. It is read once, when a schema first asks for it. */
public final class HoldoutTable {
    private final TableSource source;
    private @Nullable Table table;

    public HoldoutTable(TableSource source) {
        this.source = source;
    }

    private synchronized Table table(Schema schema, Consumer<Warning> warn) {
        if (table == null) {
            try (TableReader reader = SchemaReader.open(schema, source, warn)) {
                table = reader.readAll(Selection.ALL);
            }
        }
        return table;
    }

    /**
     * The rows that can be measured, weighted by the profile's column if the table has it.
     *
     * @param training what the rows must meet if they are to choose the size; null for test rows
     */
    Dataset read(
            Schema schema,
            TrainingProfile profile,
            @Nullable TargetDemands training,
            ClassWeights classWeights,
            Consumer<Warning> warn) {
        Table read = table(schema, warn);
        ParsedRows rows = new ParsedRows(schema, read, true);
        IntToDoubleFunction own = RowWeights.of(
                read, RowWeights.find(new ColumnIndex(read.source(), read.layout()), profile), rows.findings());
        if (training != null) {
            training.check(read, rows.boundTargets(), rows.findings());
        }
        rows.checkExposure(profile.exposureColumn(), training == null);
        rows.findings().bad().check();
        RowWarnings remarks = new RowWarnings();
        int[] kept = IntStream.range(0, rows.size())
                .filter(row -> remarks.admits(rows, row)
                        && own.applyAsDouble(row) > 0
                        && (training == null || !rows.hasUnseenClass(row)))
                .toArray();
        remarks.requireKnownTarget(read.source());
        remarks.warnings().forEach(warn);
        if (kept.length == 0) {
            throw new InvalidInputException(read.source() + " has no row with a weight above 0");
        }
        return rows.dataset(profile.exposureColumn())
                .select(kept, training == null ? own : classWeights.times(own, rows::firstTarget));
    }
}
