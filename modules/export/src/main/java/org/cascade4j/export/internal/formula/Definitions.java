package org.cascade4j.export.internal.formula;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import org.cascade4j.export.internal.code.Feature;
import org.cascade4j.export.internal.formula.Notation.Operation;
import org.cascade4j.export.internal.formula.Sum.Term;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.Scale;
import org.cascade4j.internal.model.ScaledInput;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.tabular.source.ColumnKind;

/** A list of equations, each of which uses only the columns and the equations before it. It defines a feature when that is first asked for. */
public final class Definitions {
    /** How far rounding may move one term of a sum whose usual size is 1. */
    static final double TOLERANCE = 1e-5;

    /** A tree may test a looked-up value, so rounding must keep it apart from the next float. */
    private static final double LOOKUP_TOLERANCE = 1e-9;

    private final List<InputColumn> columns;
    private final List<Feature> features;
    private final List<String> featureNames;
    private final Notation notation;
    private final List<Equation> equations = new ArrayList<>();
    private final Map<Integer, String> expressions = new HashMap<>();
    private final double[] spreads;
    private int numbers;

    /** Refuses a model whose features have no {@link Feature form}. */
    public Definitions(TrainedModel model, Notation notation) {
        this.notation = notation;
        columns = model.schema().features();
        features = Feature.of(model, "a formula");
        featureNames = model.featureNames();
        spreads = new double[features.size()];
        Arrays.fill(spreads, 1);
        model.cascade()
                .preprocessor()
                .inputs()
                .forEach(input -> spreads[input.feature()] =
                        Math.min(spreads[input.feature()], input.scale().divisor()));
    }

    public List<Equation> equations() {
        return List.copyOf(equations);
    }

    /** About how many numbers and levels the equations have. */
    public int numbers() {
        return numbers;
    }

    /** Adds an equation, and returns its variable. */
    String define(String name, List<String> terms, int theirNumbers) {
        return assign(notation.variable(name), terms, theirNumbers);
    }

    /** The same for a sum, each of whose terms may be rounded by the tolerance. */
    String define(String name, Sum sum, double tolerance) {
        return assign(notation.variable(name), sum, tolerance);
    }

    /** The same for a variable that the notation has already given. */
    String assign(String variable, Sum sum, double tolerance) {
        Sum whole = sum.withLevelsAsTerms(columns, notation);
        List<String> terms = new ArrayList<>(List.of(notation.number(whole.constant(), tolerance)));
        int count = 1;
        for (Map.Entry<Term, Double> entry : whole.terms()) {
            Term term = entry.getKey();
            double size = Math.abs(entry.getValue());
            terms.add((entry.getValue() < 0 ? "- " : "+ ")
                    + (size == 1 ? "" : notation.number(size, tolerance / term.size()) + " * ")
                    + term.text());
            count += 1 + term.numbers();
        }
        if (whole.constant() == 0 && terms.size() > 1 && terms.get(1).startsWith("+")) {
            terms.remove(0);
            terms.set(0, terms.get(0).substring("+ ".length()));
        }
        return assign(variable, terms, count);
    }

    private String assign(String variable, List<String> terms, int theirNumbers) {
        equations.add(new Equation(variable, terms));
        numbers += theirNumbers;
        return variable;
    }

    /** An expression for one of the model's features. */
    public String feature(int index) {
        return expressions.computeIfAbsent(index, this::express);
    }

    private String express(int index) {
        Feature feature = features.get(index);
        int column = feature.column();
        return switch (feature.kind()) {
            case VALUE -> notation.filled(column, feature.parameter(), TOLERANCE * spreads[index]);
            case MISSING -> notation.isMissing(column);
            case SINE -> ofDate(index, 0, notation.call(Operation.SIN, List.of(angle(feature))));
            case COSINE -> ofDate(index, 0, notation.call(Operation.COS, List.of(angle(feature))));
            case PHASE ->
                ofDate(
                        index,
                        -1,
                        notation.call(Operation.MOD, List.of(notation.column(column), exact(feature.parameter()))));
            case LOOKUP -> lookup(index);
        };
    }

    private String angle(Feature wave) {
        return "2 * " + notation.pi() + " / " + exact(wave.parameter()) + " * " + notation.column(wave.column());
    }

    private String ofDate(int index, double fill, String value) {
        return define(
                featureNames.get(index),
                List.of(notation.ifMissing(features.get(index).column(), exact(fill), value)),
                2);
    }

    private String lookup(int index) {
        Feature feature = features.get(index);
        if (feature.marksLevel()) {
            return isLevel(feature.column(), feature.keys()[0]);
        } else if (feature.marksUnseen(columns)) {
            return notation.isUnseen(feature.column());
        }
        return define(featureNames.get(index), tabulated(feature, value -> value), LOOKUP_TOLERANCE);
    }

    private String isLevel(int column, long level) {
        return notation.isAmong(
                column,
                List.of(((CategoricalColumn) columns.get(column)).levels().get((int) level)));
    }

    private String exact(double number) {
        return notation.number(number, 0);
    }

    /** A function of a lookup, as an amount for each of its keys. */
    private Sum tabulated(Feature lookup, DoubleUnaryOperator function) {
        double otherwise = function.applyAsDouble(lookup.parameter());
        Sum sum = new Sum().plus(otherwise);
        for (int index = 0; index < lookup.keys().length; index++) {
            long key = lookup.keys()[index];
            double amount = function.applyAsDouble(lookup.values()[index]) - otherwise;
            if (lookup.isPair()) {
                String both = isLevel(lookup.column(), key / LevelTable.PAIR_FACTOR) + " * "
                        + isLevel(lookup.secondColumn(), key % LevelTable.PAIR_FACTOR);
                sum.plus(amount, new Term(both, lookup.column(), 1, 1));
            } else {
                sum.plusAtLevel(lookup.column(), (int) key, amount);
            }
        }
        return sum;
    }

    /** Any function of a feature, if that has only a value for each level of one category, or says what is missing. */
    private Optional<Sum> ofFewValues(int index, DoubleUnaryOperator function) {
        Feature feature = features.get(index);
        if (feature.kind() == Feature.Kind.MISSING) {
            double absent = function.applyAsDouble(0);
            return Optional.of(new Sum()
                    .plus(absent)
                    .plus(function.applyAsDouble(1) - absent, new Term(feature(index), feature.column(), 1, 0)));
        }
        return feature.kind() == Feature.Kind.LOOKUP && !feature.isPair()
                ? Optional.of(tabulated(feature, function))
                : Optional.empty();
    }

    /** One of the network's inputs. Where several sums share it, its clamped feature gets a name. */
    Sum input(ScaledInput input, boolean shared) {
        Scale scale = input.scale();
        if (input.low() == input.high()) {
            return new Sum().plus(scale.apply(input.low()));
        }
        return ofFewValues(input.feature(), value -> scale.apply(Math.max(input.low(), Math.min(value, input.high()))))
                .orElseGet(() -> new Sum().plus(scale.apply(0)).plus(1 / scale.divisor(), clamped(input, shared)));
    }

    private Term clamped(ScaledInput input, boolean shared) {
        int column = features.get(input.feature()).column();
        double size = Math.abs(input.scale().offset()) + input.scale().divisor();
        String value = feature(input.feature());
        if (isAlwaysWithinBounds(input)) {
            return new Term(value, column, size, 0);
        }
        double tolerance = TOLERANCE * input.scale().divisor();
        String text = notation.call(
                Operation.CLAMP,
                List.of(value, notation.number(input.low(), tolerance), notation.number(input.high(), tolerance)));
        return shared
                ? new Term(define(featureNames.get(input.feature()) + " clamped", List.of(text), 2), column, size, 0)
                : new Term(text, column, size, 2);
    }

    private boolean isAlwaysWithinBounds(ScaledInput input) {
        Feature feature = features.get(input.feature());
        boolean unbounded = input.low() == -Double.MAX_VALUE && input.high() == Double.MAX_VALUE;
        return switch (feature.kind()) {
            case VALUE ->
                unbounded
                        || (columns.get(feature.column()).kind() == ColumnKind.BOOLEAN
                                && input.low() <= 0
                                && input.high() >= 1);
            case SINE, COSINE -> input.low() <= -1 && input.high() >= 1;
            case PHASE -> input.low() <= -1 && input.high() >= feature.parameter();
            case MISSING, LOOKUP -> unbounded;
        };
    }

    /** A step function of a feature: the height whose position is the number of edges that the feature is above. */
    Sum steps(int index, double[] edges, IntToDoubleFunction heights) {
        return ofFewValues(index, value -> heights.applyAsDouble(Vectors.countBelow(edges, value)))
                .orElseGet(() -> {
                    Sum sum = new Sum().plus(heights.applyAsDouble(0));
                    for (int edge = 0; edge < edges.length; edge++) {
                        sum.plus(
                                heights.applyAsDouble(edge + 1) - heights.applyAsDouble(edge),
                                new Term(
                                        isAbove(index, edges[edge]),
                                        features.get(index).column(),
                                        1,
                                        1));
                    }
                    return sum;
                });
    }

    /** 1 if a feature is above a threshold, else 0. */
    String isAbove(int index, double threshold) {
        Feature feature = features.get(index);
        boolean marks = feature.kind() == Feature.Kind.MISSING || feature.marksLevel() || feature.marksUnseen(columns);
        if (marks && threshold >= 0 && threshold < 1) {
            return feature(index);
        }
        return notation.isAbove(
                feature(index), feature.kind() == Feature.Kind.LOOKUP ? between(feature, threshold) : exact(threshold));
    }

    /** A threshold that parts a lookup's values as this one does, midway between two, so that it and they may be rounded. */
    private String between(Feature lookup, double threshold) {
        double[] values = DoubleStream.concat(Arrays.stream(lookup.values()), DoubleStream.of(lookup.parameter()))
                .toArray();
        double below =
                Arrays.stream(values).filter(value -> value <= threshold).max().orElse(threshold - 1);
        double above =
                Arrays.stream(values).filter(value -> value > threshold).min().orElse(threshold + 1);
        return notation.number((below + above) / 2, (above - below) / 10);
    }
}
