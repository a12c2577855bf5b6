package org.cascade4j.tabular.internal.plan;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.model.TrainingProfile;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.tabular.internal.schema.ColumnMatcher;
import org.cascade4j.tabular.internal.schema.ParsedRows;
import org.cascade4j.tabular.internal.schema.RowWarnings;
import org.cascade4j.tabular.internal.schema.RowWeights;
import org.cascade4j.tabular.internal.schema.SchemaReader;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.table.ColumnIndex;
import org.cascade4j.tabular.internal.table.Selection;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.table.TableReader;
import org.cascade4j.tabular.internal.text.Missing;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.RowCursor;
import org.cascade4j.tabular.source.TableSource;

/**
 * Reads one shard of a training table by the schema that a sample gave.
 *
 * @param table what messages call the whole
 * @param profile names the columns that have a role
 */
record ShardParser(
        String table,
        ReadOptions options,
        Schema schema,
        TrainingProfile profile,
        TargetDemands demands,
        ClassWeights classWeights,
        SparseInputs sparse)
        implements Serializable {
    /**
     * One shard, read.
     *
     * @param admitted the rows that are good and have a target and a weight, even if their class is unknown
     * @param dataset those of a known class
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Parsed(ParsedRows rows, int[] admitted, Dataset dataset, RowWarnings remarks) {}

    Parsed parse(int shard, RowCursor.Opener cells) {
        return parse(TableSource.of("shard " + (shard + 1) + " of " + table, cells));
    }

    Parsed parse(TableSource source) {
        Table read;
        int weight;
        int time;
        // The sample has given the reader's warnings.
        try (TableReader reader = SchemaReader.open(schema, source.withOptions(options), warning -> {})) {
            ColumnIndex header = reader.header();
            weight = RowWeights.find(header, profile);
            time = profile.timeColumn() == null ? -1 : header.require(profile.timeColumn());
            BitSet skipped = new ColumnMatcher(schema, header, reader.options(), true)
                    .unused(header.layout().names().size());
            IntStream.of(weight, time).filter(column -> column >= 0).forEach(skipped::clear);
            read = reader.readShard(new Selection(
                    skipped,
                    column -> true,
                    Stream.ofNullable(profile.groupColumn())
                            .map(header::require)
                            .toList()));
        }
        IntToDoubleFunction groups = profile.groupColumn() == null ? null : groups(read);
        Schema dense = schema.withUnfittedLayers();
        ParsedRows plain = new ParsedRows(dense, read, true);
        IntToDoubleFunction times = time < 0 ? null : times(plain, read.column(time));
        plain.findings().bad().check();
        ParsedRows rows = dense.equals(schema)
                ? plain
                : new ParsedRows(schema, read, true, sparse.outOfFold(row -> true, groups, times));
        IntToDoubleFunction weights = RowWeights.of(read, weight, rows.findings());

        demands.check(read, rows.boundTargets(), rows.findings());
        rows.checkExposure(profile.exposureColumn(), false);
        rows.findings().bad().check();
        RowWarnings remarks = new RowWarnings();
        int[] admitted = IntStream.range(0, rows.size())
                .filter(row -> remarks.admits(rows, row) && weights.applyAsDouble(row) > 0)
                .toArray();
        Dataset all = rows.dataset(profile.exposureColumn());
        Dataset dataset = new Dataset(rows, all.columns(), all.classes(), groups, times)
                .select(
                        Arrays.stream(admitted)
                                .filter(row -> !rows.hasUnseenClass(row))
                                .toArray(),
                        classWeights.times(weights, rows::firstTarget));
        return new Parsed(rows, admitted, dataset, remarks);
    }

    private static IntToDoubleFunction times(ParsedRows rows, Column column) {
        int input = rows.indexOf(column.name());
        if (input >= 0) {
            return row -> rows.input(input, row);
        }
        return column.hasValue() ? SplitKeys.times(column, null, rows.findings(), warning -> {}) : row -> Double.NaN;
    }

    private static IntToDoubleFunction groups(Table table) {
        Missing missing = new Missing(table.options().missing(), table.options().notMissing());
        return row -> SplitKeys.group(table.carried(row).get(0), missing);
    }
}
