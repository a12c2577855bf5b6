package org.cascade4j.export.internal.formula;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.InputColumn;

/** A constant, plus multiples of some terms, plus an amount for each level of some categories. */
final class Sum {
    /** The place of a term that belongs to no column. */
    static final int LAST = Integer.MAX_VALUE;

    /**
     * An expression.
     *
     * @param column by which the terms are put in order
     * @param size about the most that its value is, which says how many digits its coefficient needs
     * @param numbers how many numbers and levels its text has
     */
    record Term(String text, int column, double size, int numbers) {}

    private double constant;
    private final Map<Term, Double> terms = new LinkedHashMap<>();

    /** By column and then by level, what is added beyond what an unseen level gets. */
    private final Map<Integer, Map<Integer, Double>> levels = new TreeMap<>();

    Sum plus(double amount) {
        constant += amount;
        return this;
    }

    Sum plus(double coefficient, Term term) {
        terms.merge(term, coefficient, Double::sum);
        return this;
    }

    Sum plus(double factor, Sum other) {
        constant += factor * other.constant;
        other.terms.forEach((term, coefficient) -> plus(factor * coefficient, term));
        other.levels.forEach(
                (column, amounts) -> amounts.forEach((level, amount) -> plusAtLevel(column, level, factor * amount)));
        return this;
    }

    void plusAtLevel(int column, int level, double amount) {
        levels.computeIfAbsent(column, any -> new HashMap<>()).merge(level, amount, Double::sum);
    }

    double constant() {
        return constant;
    }

    /** Those whose coefficient is not 0, in the order of their columns. */
    List<Map.Entry<Term, Double>> terms() {
        return terms.entrySet().stream()
                .filter(term -> term.getValue() != 0)
                .sorted(Comparator.comparingInt(term -> term.getKey().column()))
                .toList();
    }

    /** The same sum with terms for its levels. */
    Sum withLevelsAsTerms(List<InputColumn> columns, Notation notation) {
        Sum sum = new Sum().plus(constant);
        sum.terms.putAll(terms);
        levels.forEach((column, amounts) ->
                sum.addLevels(column, ((CategoricalColumn) columns.get(column)).levels(), amounts, notation));
        return sum;
    }

    /** Levels with one amount share a term. The amounts are measured from an unseen level's, unless more levels share another. */
    private void addLevels(int column, List<String> names, Map<Integer, Double> amounts, Notation notation) {
        Map<Double, List<String>> groups = new LinkedHashMap<>();
        IntStream.range(0, names.size())
                .boxed()
                .sorted(Comparator.comparing(names::get))
                .forEach(level -> groups.computeIfAbsent(
                                amounts.getOrDefault(level, 0.0) + 0.0, any -> new ArrayList<>())
                        .add(names.get(level)));
        int likeUnseen = 1 + groups.getOrDefault(0.0, List.of()).size();
        double baseline = groups.entrySet().stream()
                .filter(group -> group.getValue().size() > likeUnseen)
                .max(Comparator.comparingInt(group -> group.getValue().size()))
                .map(Map.Entry::getKey)
                .orElse(0.0);
        constant += baseline;
        groups.remove(baseline);
        groups.forEach((amount, group) -> {
            if (group.remove(CategoricalColumn.MISSING)) {
                plus(
                        amount - baseline,
                        new Term(notation.isAmong(column, List.of(CategoricalColumn.MISSING)), column, 1, 0));
            }
            if (!group.isEmpty()) {
                plus(amount - baseline, new Term(notation.isAmong(column, group), column, 1, group.size() - 1));
            }
        });
        if (baseline != 0) {
            plus(-baseline, new Term(notation.isUnseen(column), column, 1, 0));
        }
    }
}
