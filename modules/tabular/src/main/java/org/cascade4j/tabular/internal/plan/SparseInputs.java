package org.cascade4j.tabular.internal.plan;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.model.schema.SparseColumn;
import org.cascade4j.internal.model.schema.SparseLayer;
import org.cascade4j.internal.model.sparse.SparseFormat;
import org.cascade4j.internal.sparse.SparseFit;
import org.cascade4j.tabular.internal.schema.ParsedRows;
import org.cascade4j.tabular.internal.schema.SparseScores;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.text.Phrases;
import org.jspecify.annotations.Nullable;

/** The fitted layers of a table's columns of text or of sparse values, by name. */
public record SparseInputs(Map<String, SparseFit> fits) implements Serializable {
    /** The phase of a run in which they are fitted. */
    public static final String PHASE = "sparse";

    private static final String TOO_LARGE = "a compact model cannot hold free text or sparse values";
    private static final String UNINFORMATIVE = "free text that adds nothing to the other columns";

    /**
     * Fits a layer for each such column of a schema.
     *
     * @param train these rows of the table, with their weights, groups and times
     * @param initial the schema of the model that goes on growing, whose layers are brought up to date
     */
    static SparseInputs fit(Schema schema, ParsedRows table, int[] rows, Dataset train, @Nullable Schema initial) {
        Map<String, SparseLayer> earlier = new HashMap<>();
        Stream.ofNullable(initial)
                .flatMap(own -> own.sparseColumns().stream())
                .forEach(column -> earlier.put(column.name(), column.layer()));
        Map<String, SparseFit> fits = new HashMap<>();
        for (SparseColumn input : schema.sparseColumns()) {
            Column column = table.column(table.indexOf(input.name()));
            SparseFormat format = input.weights().format();
            fits.put(
                    input.name(),
                    SparseFit.of(
                            format,
                            train,
                            row -> SparseScores.vector(column, rows[row], format),
                            format == SparseFormat.PAIRS ? withheldKeys(schema, train) : Set.of(),
                            earlier.get(input.name())));
        }
        return new SparseInputs(fits);
    }

    /** The schema without such columns, for compact, whose bytes cannot hold a layer. One that was asked for or already learned is refused. */
    static SchemaLearner.Learned leftOutOf(SchemaLearner.Learned learned, Predicate<String> askedFor) {
        Schema schema = learned.schema();
        List<String> names =
                schema.sparseColumns().stream().map(SparseColumn::name).toList();
        if (names.isEmpty()) {
            return learned;
        } else if (names.size() == schema.inputColumns().size()
                || schema.sparseColumns().stream()
                        .anyMatch(input -> input.layer().rows() > 0 || askedFor.test(input.name()))) {
            throw new InvalidInputException(Phrases.list(names) + " cannot be used: " + TOO_LARGE + "; auto can");
        }
        return without(learned, names, TOO_LARGE, warning -> warning);
    }

    private static SchemaLearner.Learned without(
            SchemaLearner.Learned learned, List<String> names, String reason, UnaryOperator<Warning> hinted) {
        Schema schema = learned.schema();
        Map<String, String> leftOut = new TreeMap<>(schema.leftOut());
        names.forEach(name -> leftOut.put(name, reason));
        List<Warning> warnings = new ArrayList<>(learned.warnings());
        warnings.add(hinted.apply(new Warning("left out " + Phrases.list(names) + ": " + reason)));
        return new SchemaLearner.Learned(
                schema.withFeatures(
                        schema.features().stream()
                                .filter(input -> !names.contains(input.name()))
                                .toList(),
                        leftOut),
                warnings);
    }

    /** A LIBSVM file's sparse column repeats its other columns. One that is ignored, constrained or has a role must not get in that way. */
    private static Set<Integer> withheldKeys(Schema schema, Dataset train) {
        Set<String> free = IntStream.range(0, schema.features().size())
                .filter(input -> !schema.features().get(input).direction().isConstrained()
                        && !train.columns().get(input).equals(ColumnSpec.EXPOSURE))
                .mapToObj(input -> schema.features().get(input).name())
                .collect(Collectors.toSet());
        return schema.columns().stream()
                .filter(name -> name.matches("f\\d+") && !free.contains(name))
                .map(name -> SparseFormat.PAIRS.vector(List.of(name.substring(1) + ":1"))
                        .keys()[0])
                .collect(Collectors.toSet());
    }

    /** The schema with the fitted layers. New text that adds nothing is left out, unless it was asked for or there is nothing else. */
    SchemaLearner.Learned applyTo(SchemaLearner.Learned learned, Predicate<String> askedFor) {
        Schema schema = learned.schema();
        List<String> useless = schema.sparseColumns().stream()
                .filter(input -> input.layer().rows() == 0
                        && input.weights().format() == SparseFormat.WORDS
                        && !askedFor.test(input.name())
                        && !fitOf(input).informative())
                .map(SparseColumn::name)
                .toList();

        List<InputColumn> features = new ArrayList<>();
        for (InputColumn input : schema.features()) {
            if (!(input instanceof SparseColumn sparse)) {
                features.add(input);
            } else if (sparse.score() == 0) {
                features.addAll(SparseColumn.of(sparse.name(), fitOf(sparse).layer()));
            }
        }
        SchemaLearner.Learned fitted =
                new SchemaLearner.Learned(schema.withFeatures(features, schema.leftOut()), learned.warnings());
        return useless.isEmpty() || useless.size() == schema.inputColumns().size()
                ? fitted
                : without(fitted, useless, UNINFORMATIVE, warning -> warning.withHint("text", "keeps it"));
    }

    /** Scores each training row by the weights that have not seen it, and any other by the model's. */
    SparseScores.WeightChoice outOfFold(
            IntPredicate isTraining, @Nullable IntToDoubleFunction groups, @Nullable IntToDoubleFunction times) {
        return (input, row, cell) -> {
            SparseFit fit = fitOf(input);
            return isTraining.test(row) ? fit.byFold().get(fit.folds().of(row, cell, groups, times)) : input.weights();
        };
    }

    private SparseFit fitOf(SparseColumn input) {
        return requireNonNull(fits.get(input.name()));
    }
}
