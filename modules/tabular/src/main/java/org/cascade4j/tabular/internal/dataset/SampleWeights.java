package org.cascade4j.tabular.internal.dataset;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spi.network.Vectors;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.internal.read.ColumnKind;
import org.cascade4j.tabular.internal.schema.CellProblems;
import org.cascade4j.tabular.internal.schema.Target;
import org.cascade4j.tabular.internal.schema.Values;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.internal.text.Texts;

/** How many times each row counts: its own weight times that of its class. */
final class SampleWeights {
    private SampleWeights() {}

    /** The weights in a column, or all 1 if the index is negative. */
    static IntToDoubleFunction ofRows(Table table, int index, CellProblems findings) {
        if (index < 0) {
            return row -> 1;
        }
        Values weights = new Values(table.column(index), ColumnKind.NUMBER, "");
        findings.check(weights);
        for (int each = 0; each < table.size(); each++) {
            int row = each;
            if (!(weights.get(row) >= 0)) {
                findings.bad().add(row, () -> table.where(row, table.column(index)) + " is not a weight of 0 or more");
            }
        }
        return weights::get;
    }

    /** The weights that the user gave to the target's classes, by index. */
    static double[] ofClasses(ColumnRoles roles, List<Target> targets) {
        Target target = targets.get(0);
        double[] factors = Vectors.filled(target.classes().size(), 1);
        if ((roles.balanced() || !roles.classWeights().isEmpty()) && (factors.length == 0 || targets.size() > 1)) {
            throw new InvalidInputException("class weights need one target, of classes");
        }
        List<String> keys = target.classes().stream()
                .map(label -> Texts.key(label, target.matchCase()))
                .toList();
        roles.classWeights().forEach((label, weight) -> {
            double number = Numbers.parse(label, '.');
            int index = keys.indexOf(Texts.key(label, target.matchCase()));
            index = index < 0 && Double.isFinite(number) ? keys.indexOf(Numbers.format(number)) : index;
            if (index < 0) {
                throw new InvalidInputException(
                        "the target has no class " + Names.quote(label) + Names.suggestion(label, target.classes()));
            } else if (!(weight > 0) || weight.isInfinite()) {
                throw new InvalidInputException("the weight of class " + Names.quote(label) + " must be above 0");
            }
            factors[index] = weight;
        });
        return factors;
    }

    /** Multiplies each class's factor by what gives all classes the same total weight in the training rows. */
    static void balance(double[] factors, int[] train, IntToDoubleFunction classes, IntToDoubleFunction weights) {
        double[] totals = new double[factors.length];
        for (int row : train) {
            totals[(int) classes.applyAsDouble(row)] += weights.applyAsDouble(row);
        }
        double share =
                Arrays.stream(totals).filter(total -> total > 0).average().orElseThrow();
        Arrays.setAll(factors, index -> totals[index] > 0 ? factors[index] * share / totals[index] : factors[index]);
    }
}
