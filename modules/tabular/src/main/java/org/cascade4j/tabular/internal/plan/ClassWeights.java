package org.cascade4j.tabular.internal.plan;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.internal.util.Names;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.tabular.internal.text.LevelIndex;
import org.cascade4j.tabular.internal.text.Missing;

/** The factor on the weight of each class's rows, which training has and the metrics do not. */
public final class ClassWeights implements Serializable {
    private static final long serialVersionUID = 1;
    /** By the schema's class; empty if all are 1. */
    private final double[] factors;

    private ClassWeights(double[] factors) {
        this.factors = Arrays.stream(factors).allMatch(factor -> factor == 1) ? new double[0] : factors;
    }

    /**
     * The weights that the user asked for.
     *
     * @param classes each row's class, as an index among the first target's
     */
    static ClassWeights of(
            ColumnRoles roles,
            List<Target> targets,
            int[] train,
            IntToDoubleFunction classes,
            IntToDoubleFunction weights) {
        Target target = targets.get(0);
        double[] factors = Vectors.filled(target.classes().size(), 1);
        if ((roles.balanced() || !roles.classWeights().isEmpty()) && (factors.length == 0 || targets.size() > 1)) {
            throw new InvalidInputException("class weights need one target, of classes");
        }
        LevelIndex labels = new LevelIndex(target.classes(), target.matchCase());
        roles.classWeights().forEach((label, weight) -> {
            int index = labels.of(label, '.', Missing.DEFAULT);
            if (index < 0) {
                throw new InvalidInputException(
                        "the target has no class " + Names.quote(label) + Names.suggestion(label, target.classes()));
            }
            factors[index] = weight;
        });
        if (roles.balanced()) {
            balance(factors, train, classes, weights);
        }
        return new ClassWeights(factors);
    }

    /** Multiplies each class's factor by what gives all classes the same total weight in the training rows. */
    private static void balance(
            double[] factors, int[] train, IntToDoubleFunction classes, IntToDoubleFunction weights) {
        double[] totals = new double[factors.length];
        for (int row : train) {
            totals[(int) classes.applyAsDouble(row)] += weights.applyAsDouble(row);
        }
        double share =
                Arrays.stream(totals).filter(total -> total > 0).average().orElseThrow();
        Arrays.setAll(factors, index -> totals[index] > 0 ? factors[index] * share / totals[index] : factors[index]);
    }

    /** The same weights for a target that has only some of the classes. */
    ClassWeights restrictedTo(Target some, Target all) {
        if (!areUsed()) {
            return this;
        }
        LevelIndex labels = new LevelIndex(all.classes(), all.matchCase());
        return new ClassWeights(some.classes().stream()
                .mapToDouble(label -> factors[labels.of(label, '.', Missing.DEFAULT)])
                .toArray());
    }

    boolean areUsed() {
        return factors.length > 0;
    }

    IntToDoubleFunction times(IntToDoubleFunction weights, IntToDoubleFunction classes) {
        return areUsed() ? row -> weights.applyAsDouble(row) * factors[(int) classes.applyAsDouble(row)] : weights;
    }

    /** Rows whose weights have these factors, with only their own weights. */
    public Rows removeFrom(Rows rows) {
        if (!areUsed()) {
            return rows;
        }
        double[] classes = new Dataset(rows, List.of(factors.length)).firstTarget();
        return new SelectedRows(
                rows, IntStream.range(0, rows.size()).toArray(), row -> rows.weight(row) / factors[(int) classes[row]]);
    }
}
