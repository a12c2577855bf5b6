package org.cascade4j.tabular.internal.plan;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cascade4j.Warning;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.tabular.internal.read.Layout;
import org.cascade4j.tabular.internal.schema.CellEncoder;
import org.cascade4j.tabular.internal.schema.CellProblems;
import org.cascade4j.tabular.internal.schema.ColumnMatcher;
import org.cascade4j.tabular.internal.schema.SchemaReader;
import org.cascade4j.tabular.internal.table.ColumnIndex;
import org.cascade4j.tabular.internal.table.Selection;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.table.TableReader;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.TableSource;
import org.jspecify.annotations.Nullable;

/** What training makes of a source, short of training: its schema, its rows as numbers, and the warnings. */
public final class Reading {
    private final List<Warning> warnings = new ArrayList<>();
    private final Table table;
    private final Schema schema;

    private Reading(TableSource source, @Nullable TaskKind task) {
        try (TableReader reader = new TableReader(source, List.of(), warnings::add)) {
            table = reader.readAll(Selection.ALL);
        }
        Layout layout = table.layout();
        List<Integer> targets = layout.targets().isEmpty() ? List.of(table.width() - 1) : layout.targets();
        CellProblems findings = CellProblems.inTraining(table);
        ColumnChoices choices = new ColumnChoices(Map.of(), false, -1);
        InputColumnSelector selector = new InputColumnSelector(table, targets, Map.of(), choices, findings);
        TargetSpec spec = new TargetSpec(table, targets, task, choices, selector, findings);
        findings.bad().check();
        int[] all = IntStream.range(0, table.size()).toArray();
        InputColumnSelector.Learned learned = selector.learn(all, Map.of());
        InputColumnSelector.requireFeature(learned, table);
        warnings.addAll(spec.warnings());
        warnings.addAll(learned.warnings());
        ReadOptions options = source.options();
        schema = new Schema(
                layout.names(),
                layout.named(),
                learned.features(),
                spec.learn(all),
                learned.leftOut(),
                learned.constants(),
                options.missing(),
                options.notMissing());
    }

    public static TableSource source(String text) {
        return source(text.getBytes(StandardCharsets.UTF_8));
    }

    public static TableSource source(byte[] bytes) {
        return TableSource.of("t", new ByteArrayInputStream(bytes));
    }

    /** A header, and a line for each of the numbers from 0. */
    public static String csv(String header, int rows, IntFunction<String> line) {
        return header + "\n"
                + IntStream.range(0, rows)
                        .mapToObj(row -> line.apply(row) + "\n")
                        .collect(Collectors.joining());
    }

    public static Reading of(String text) {
        return of(source(text));
    }

    public static Reading of(String text, ReadOptions options) {
        return of(source(text).withOptions(options));
    }

    public static Reading of(TableSource source) {
        return new Reading(source, null);
    }

    public static Reading asClasses(String text) {
        return new Reading(source(text), TaskKind.CLASSIFICATION);
    }

    public Schema schema() {
        return schema;
    }

    public Table table() {
        return table;
    }

    public List<String> classes() {
        return schema.targets().get(0).classes();
    }

    public String describe(String column) {
        return schema.describe().get(column);
    }

    /** All so far, one to a line, with those of {@link #inputsOf}. */
    public String warnings() {
        return warnings.stream().map(Warning::message).collect(Collectors.joining("\n"));
    }

    /** Each row's inputs and then its targets. */
    public double[][] rows() {
        return numbers(table, true);
    }

    /** Each record's inputs, as a model with this schema would take them for a prediction. */
    public double[][] inputsOf(TableSource source) {
        warnings.clear();
        try (TableReader reader = SchemaReader.open(schema, source, warnings::add)) {
            return numbers(reader.read(Selection.ALL, Integer.MAX_VALUE), false);
        }
    }

    public double[][] inputsOf(String text) {
        return inputsOf(source(text));
    }

    public double[] inputsOf(Map<String, ?> row) {
        return new CellEncoder(schema).encode(row);
    }

    private double[][] numbers(Table rows, boolean withTargets) {
        ColumnMatcher match =
                new ColumnMatcher(schema, new ColumnIndex(rows.source(), rows.layout()), rows.options(), withTargets);
        CellProblems findings = CellProblems.underSchema(rows);
        List<IntToDoubleFunction> columns = new ArrayList<>();
        schema.features()
                .forEach(feature ->
                        columns.add(SchemaReader.bind(feature, match.column(rows, feature.name()), findings)));
        if (withTargets) {
            schema.targets()
                    .forEach(target ->
                            columns.add(SchemaReader.bind(target, name -> match.column(rows, name), findings)));
        }
        findings.bad().check();
        return IntStream.range(0, rows.size())
                .mapToObj(row -> columns.stream()
                        .mapToDouble(column -> column.applyAsDouble(row))
                        .toArray())
                .toArray(double[][]::new);
    }
}
