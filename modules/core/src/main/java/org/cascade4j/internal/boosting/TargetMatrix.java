package org.cascade4j.internal.boosting;

import java.util.function.IntUnaryOperator;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.TargetCoding;

/**
 * What the outputs should be in some rows.
 *
 * @param targets [rows, outputs]
 * @param weights one for each row, with a mean of 1
 */
@SuppressWarnings("ArrayRecordComponent") // One entry for each row.
public record TargetMatrix(float[] targets, float[] weights) {
    /** The rows' targets are coded as the outputs'. */
    public static TargetMatrix of(Rows rows, TargetCoding coding) {
        int outputs = coding.outputs();
        TargetMatrix matrix =
                new TargetMatrix(new float[Math.multiplyExact(rows.size(), outputs)], new float[rows.size()]);
        double meanWeight = rows.totalWeight() / rows.size();
        Parallel.forRanges(rows.size(), (from, to) -> {
            double[] inputs = new double[rows.inputs()];
            double[] targets = new double[rows.targets()];
            double[] coded = new double[outputs];
            for (int row = from; row < to; row++) {
                rows.readTargets(row, inputs, targets);
                coding.encode(targets, coded);
                for (int output = 0; output < outputs; output++) {
                    matrix.targets[row * outputs + output] = (float) coded[output];
                }
                matrix.weights[row] = (float) (rows.weight(row) / meanWeight);
            }
        });
        return matrix;
    }

    /** So many rows, each from the row that the function gives. */
    public TargetMatrix select(int count, IntUnaryOperator rows) {
        int outputs = targets.length / size();
        TargetMatrix selected = new TargetMatrix(new float[count * outputs], new float[count]);
        Parallel.forRanges(count, (from, to) -> {
            for (int i = from; i < to; i++) {
                int row = rows.applyAsInt(i);
                for (int output = 0; output < outputs; output++) {
                    selected.targets[i * outputs + output] = targets[row * outputs + output];
                }
                selected.weights[i] = weights[row];
            }
        });
        return selected;
    }

    public int size() {
        return weights.length;
    }
}
