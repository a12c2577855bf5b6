package org.cascade4j.internal.plan;

import java.io.Serializable;
import java.util.Arrays;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.Rows;

/**
 * Holds extreme targets in, and takes each target per unit of exposure. Weighting such a row by exposure^(2 - power)
 * gives exactly the deviance of the target itself.
 *
 *
 * @param exposureColumn or -1
 * @param weightPower of the exposure, in a row's weight
 * @param zeroWeight the factor on the weight of a row that has a target of 0
 */
public record TargetTransform(TargetBounds bounds, int exposureColumn, double weightPower, double zeroWeight)
        implements Serializable {
    Dataset apply(Dataset data) {
        Rows rows = data.rows();
        if (exposureColumn < 0 && zeroWeight == 1 && !bounds.holdAnyIn()) {
            return data;
        }
        double[] weights = new double[rows.size()];
        double[] columns = new double[rows.inputs()];
        double[] targets = new double[rows.targets()];
        for (int row = 0; row < weights.length; row++) {
            rows.read(row, columns, targets);
            weights[row] = rows.weight(row)
                    * Math.pow(exposure(columns), weightPower)
                    * (Arrays.stream(targets).anyMatch(target -> target == 0) ? zeroWeight : 1);
        }
        return data.withRows(new TransformedRows(rows, weights));
    }

    private double exposure(double[] columns) {
        return exposureColumn < 0 ? 1 : columns[exposureColumn];
    }

    private final class TransformedRows implements Rows {
        private final Rows rows;
        private final double[] weights;

        TransformedRows(Rows rows, double[] weights) {
            this.rows = rows;
            this.weights = weights;
        }

        @Override
        public int size() {
            return weights.length;
        }

        @Override
        public int inputs() {
            return rows.inputs();
        }

        @Override
        public int targets() {
            return rows.targets();
        }

        @Override
        public void read(int row, double[] columns, double[] targets) {
            rows.read(row, columns, targets);
            for (int i = 0; i < targets.length; i++) {
                targets[i] = bounds.clamp(i, targets[i]) / exposure(columns);
            }
        }

        @Override
        public double weight(int row) {
            return weights[row];
        }
    }
}
