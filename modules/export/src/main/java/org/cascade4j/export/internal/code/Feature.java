package org.cascade4j.export.internal.code;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.OneHot;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.NumericColumn;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.source.ColumnKind;

/**
 * One of a model's features, in the few forms that generated code needs to know.
 *
 * @param column the column that it reads, or the first of two
 * @param parameter the fill of a value, the period of a sine, cosine or phase, or the value of a key that is not listed
 * @param secondColumn of a lookup by two categories; otherwise {@link #NONE}
 * @param keys of a lookup: levels, or pairs as a {@link LevelTable} has them. They rise
 * @param values one for each key
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Feature(Kind kind, int column, double parameter, int secondColumn, long[] keys, double[] values) {
    public static final int NONE = -1;

    private static final Set<ColumnKind> NUMERIC =
            EnumSet.of(ColumnKind.NUMBER, ColumnKind.BOOLEAN, ColumnKind.DATE, ColumnKind.TIME);

    /** Each is as the {@link FeatureEncoder} that makes it says. */
    public enum Kind {
        VALUE,
        MISSING,
        SINE,
        COSINE,
        PHASE,
        LOOKUP
    }

    /** The name of a column that is of a kind, or has an encoder, that has no such form. */
    public static Optional<String> unsupportedColumn(TrainedModel model) {
        List<InputColumn> columns = model.schema().features();
        return Stream.concat(
                        columns.stream().filter(column -> !isNumeric(column) && !isCategory(column)),
                        model.cascade().preprocessor().encoders().stream()
                                .filter(encoder -> of(encoder, columns).size() != encoder.width())
                                .map(encoder -> columns.get(encoder.column())))
                .map(InputColumn::name)
                .findFirst();
    }

    /**
     * All of a model's features, in order.
     *
     * @param export what is being written, such as {@code a formula}
     * @throws InvalidInputException if the model has series, or an {@link #unsupportedColumn}
     */
    public static List<Feature> of(TrainedModel model, String export) {
        model.requireNoSeries(export);
        model.requireNoSparseColumn(export);
        unsupportedColumn(model).ifPresent(name -> {
            throw new InvalidInputException("the model reads the column " + Names.quote(name) + " in a way that "
                            + export + " cannot hold")
                    .withHint("ignore", "trains a model without it");
        });
        return model.cascade().preprocessor().encoders().stream()
                .flatMap(encoder -> of(encoder, model.schema().features()).stream())
                .toList();
    }

    /** Empty for an encoder that is not known here. */
    private static List<Feature> of(FeatureEncoder encoder, List<InputColumn> columns) {
        int column = encoder.column();
        InputColumn input = columns.get(column);
        if (isCategory(input)) {
            return ofCategory(encoder, columns);
        } else if (encoder instanceof FeatureEncoder.Imputed imputed) {
            return List.of(ofNumber(Kind.VALUE, column, imputed.fill()));
        } else if (encoder instanceof FeatureEncoder.MissingIndicator
                || (encoder.equals(new FeatureEncoder.UnseenLevel(column, 2)) && input.kind() == ColumnKind.BOOLEAN)) {
            return List.of(ofNumber(Kind.MISSING, column, 0));
        } else if (encoder instanceof FeatureEncoder.Cyclic cyclic && input.kind() == ColumnKind.DATE) {
            return List.of(
                    ofNumber(Kind.SINE, column, cyclic.period()), ofNumber(Kind.COSINE, column, cyclic.period()));
        } else if (encoder instanceof FeatureEncoder.Phase phase && input.kind() == ColumnKind.DATE) {
            return List.of(ofNumber(Kind.PHASE, column, phase.period()));
        }
        return List.of();
    }

    private static Feature ofNumber(Kind kind, int column, double parameter) {
        return new Feature(kind, column, parameter, NONE, new long[0], new double[0]);
    }

    private static List<Feature> ofCategory(FeatureEncoder encoder, List<InputColumn> columns) {
        int column = encoder.column();
        if (encoder instanceof OneHot oneHot) {
            return Arrays.stream(oneHot.levels())
                    .mapToObj(level -> new Feature(Kind.LOOKUP, column, 0, NONE, new long[] {level}, new double[] {1}))
                    .toList();
        } else if (encoder instanceof FeatureEncoder.UnseenLevel unseen) {
            int levels = Math.min(
                    unseen.levels(),
                    ((CategoricalColumn) columns.get(column)).levels().size());
            return List.of(new Feature(
                    Kind.LOOKUP, column, 1, NONE, LongStream.range(0, levels).toArray(), new double[levels]));
        } else if (encoder instanceof LevelTable table
                && Arrays.stream(table.columns()).allMatch(each -> isCategory(columns.get(each)))) {
            return ofTable(table);
        }
        return List.of();
    }

    private static List<Feature> ofTable(LevelTable table) {
        long[] keys = table.keys();
        float[] values = table.values();
        int second = table.columns().length == 1 ? NONE : table.columns()[1];
        List<Feature> features = new ArrayList<>();
        for (int index = 0; index < table.width(); index++) {
            double[] own = new double[keys.length];
            for (int key = 0; key < keys.length; key++) {
                own[key] = values[key * table.width() + index];
            }
            features.add(new Feature(
                    Kind.LOOKUP, table.column(), values[keys.length * table.width() + index], second, keys, own));
        }
        return features;
    }

    private static boolean isNumeric(InputColumn column) {
        return column instanceof NumericColumn && NUMERIC.contains(column.kind());
    }

    private static boolean isCategory(InputColumn column) {
        return column instanceof CategoricalColumn;
    }

    public boolean isPair() {
        return secondColumn != NONE;
    }

    /** Whether it is a lookup that is 1 for one level of one category, and otherwise 0. */
    public boolean marksLevel() {
        return !isPair() && keys.length == 1 && values[0] == 1 && parameter == 0;
    }

    /** Whether it is a lookup that is 0 for all of its category's levels, and otherwise 1. */
    public boolean marksUnseen(List<InputColumn> columns) {
        return columns.get(column) instanceof CategoricalColumn category
                && !isPair()
                && keys.length == category.levels().size()
                && parameter == 1
                && Arrays.stream(values).allMatch(value -> value == 0);
    }
}
