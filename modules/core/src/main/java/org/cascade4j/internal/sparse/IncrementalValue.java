package org.cascade4j.internal.sparse;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.model.forecast.Regressor;
import org.cascade4j.internal.regression.LeastSquares;
import org.cascade4j.internal.regression.Regressors;

/** Judges whether a sparse column says something of the targets that a table's other columns do not, as a name beside a sex does not. */
final class IncrementalValue {
    /** In standard errors. */
    private static final double MIN_EVIDENCE = 3;

    private static final int MAX_OUTPUTS = 3;
    private static final int MAX_ROWS = 20_000;
    private static final int MAX_CELLS = 2_000_000;
    private static final int MAX_TERMS = 100;

    private IncrementalValue() {}

    /** Whether an output's held-out scores follow its targets, both alone and in a linear regression on the other columns. */
    static boolean exists(RidgePath path, SparseTargets targets, Dataset data) {
        int[] rows = SelectedRows.draw(
                data.size(),
                Math.min(MAX_ROWS, (double) MAX_CELLS / data.columns().size()) / data.size(),
                0);
        double[][] columns = data.select(rows).rows().inputColumns();
        List<Regressor> terms = IntStream.range(0, columns.length)
                .boxed()
                .flatMap(column -> Regressors.of(column, data.columns().get(column), columns[column], false).stream())
                .limit(MAX_TERMS)
                .toList();
        double[][] design = Arrays.copyOf(Regressors.design(terms, columns), terms.size() + 1);
        return IntStream.range(0, targets.values().length)
                .filter(output -> path.evidence(output) > MIN_EVIDENCE)
                .boxed()
                .sorted(Comparator.comparingDouble(output -> -path.evidence(output)))
                .limit(MAX_OUTPUTS)
                .anyMatch(output -> {
                    design[terms.size()] = pick(path.heldOutScores(output), rows);
                    return LeastSquares.fit(design, pick(targets.values()[output], rows), pick(targets.weights(), rows))
                            .isSignificant(terms.size(), MIN_EVIDENCE);
                });
    }

    private static double[] pick(double[] values, int[] rows) {
        return Arrays.stream(rows).mapToDouble(row -> values[row]).toArray();
    }
}
