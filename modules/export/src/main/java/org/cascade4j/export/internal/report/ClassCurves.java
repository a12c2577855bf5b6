package org.cascade4j.export.internal.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.cascade4j.tabular.internal.score.ScoredRows;

/**
 * The ROC and precision-recall curves of one class against the rest, with the rows' weights.
 *
 * @param roc points of {false positive rate, recall}
 * @param precisionRecall points of {recall, precision}
 * @param averagePrecision the area under the second
 */
record ClassCurves(String label, List<double[]> roc, List<double[]> precisionRecall, double averagePrecision) {
    /** A point is drawn once a curve has moved this far, which is about a pixel and a half. */
    private static final double MIN_STEP = 0.005;

    /** Empty unless some rows have the class and some do not. Its probability is this entry of a prediction. */
    static Optional<ClassCurves> of(String label, ScoredRows rows, int target, int classIndex, int entry) {
        double[] totals = new double[2];
        for (int row = 0; row < rows.size(); row++) {
            totals[rows.targets()[row][target] == classIndex ? 1 : 0] += rows.weights()[row];
        }
        if (totals[0] == 0 || totals[1] == 0) {
            return Optional.empty();
        }
        List<Integer> order = IntStream.range(0, rows.size())
                .filter(row -> rows.weights()[row] > 0)
                .boxed()
                .sorted(Comparator.comparingDouble(row -> -rows.predictions()[row][entry]))
                .toList();
        List<double[]> roc = new ArrayList<>(List.of(new double[] {0, 0}));
        List<double[]> precisionRecall = new ArrayList<>();
        double[] flagged = new double[2];
        double area = 0;
        double lastRecall = 0;
        for (int rank = 0; rank < order.size(); rank++) {
            int row = order.get(rank);
            flagged[rows.targets()[row][target] == classIndex ? 1 : 0] += rows.weights()[row];
            boolean last = rank == order.size() - 1;
            if (last || rows.predictions()[order.get(rank + 1)][entry] != rows.predictions()[row][entry]) {
                double recall = flagged[1] / totals[1];
                double precision = flagged[1] / (flagged[0] + flagged[1]);
                area += (recall - lastRecall) * precision;
                lastRecall = recall;
                extend(roc, flagged[0] / totals[0], recall, last);
                extend(precisionRecall, recall, precision, last);
            }
        }
        return Optional.of(new ClassCurves(label, roc, precisionRecall, area));
    }

    private static void extend(List<double[]> curve, double x, double y, boolean last) {
        double[] previous = curve.isEmpty() ? null : curve.get(curve.size() - 1);
        if (last || previous == null || Math.abs(x - previous[0]) + Math.abs(y - previous[1]) >= MIN_STEP) {
            curve.add(new double[] {x, y});
        }
    }
}
