package org.cascade4j.internal.plan;

import java.io.Serializable;
import java.util.Arrays;
import org.cascade4j.internal.data.Chunk;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.Rows;

/**
 * Holds extreme targets in, takes their trends out, and takes each target per unit of exposure. Weighting such a row by exposure^(2 - power)
 * gives exactly the deviance of the target itself.
 *
 *
 * @param exposureColumn or -1
 * @param weightPower of the exposure, in a row's weight
 * @param zeroWeight the factor on the weight of a row that has a target of 0
 */
public record TargetTransform(
        TargetBounds bounds, int exposureColumn, double weightPower, double zeroWeight, Trends trends)
        implements Serializable {
    /** Even held in, a mistake would dent the model where its row lies. */
    private static final double MISTAKE_WEIGHT = 0.01;

    Dataset apply(Dataset data) {
        Rows rows = data.rows();
        if (exposureColumn < 0
                && zeroWeight == 1
                && !bounds.holdAnyIn()
                && trends.lines().isEmpty()) {
            return data;
        }
        double[] weights = new double[rows.size()];
        rows.forEachChunk((first, chunk) -> {
            for (int row = 0; row < chunk.size(); row++) {
                boolean hasZero = false;
                boolean hasMistake = false;
                for (int target = 0; target < chunk.targets(); target++) {
                    hasZero |= chunk.targetColumns()[target][row] == 0;
                    hasMistake |= bounds.isMistake(target, chunk.targetColumns()[target][row]);
                }
                weights[first + row] = chunk.weight(row)
                        * Math.pow(exposure(chunk, row), weightPower)
                        * (hasZero ? zeroWeight : 1)
                        * (hasMistake ? MISTAKE_WEIGHT : 1);
            }
        });
        return data.withRows(new TransformedRows(rows, weights));
    }

    private double exposure(Chunk chunk, int row) {
        return exposureColumn < 0 ? 1 : chunk.inputColumns()[exposureColumn][row];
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
            transform(columns, targets);
        }

        @Override
        public void readTargets(int row, double[] spareInputs, double[] targets) {
            if (exposureColumn < 0 && trends.lines().isEmpty()) {
                rows.readTargets(row, spareInputs, targets);
            } else {
                rows.read(row, spareInputs, targets);
            }
            transform(spareInputs, targets);
        }

        private void transform(double[] columns, double[] targets) {
            for (int i = 0; i < targets.length; i++) {
                targets[i] = trends.removeFrom(
                        i, bounds.clamp(i, targets[i]) / exposure(columns), column -> columns[column]);
            }
        }

        @Override
        public Chunk chunk(int[] some) {
            Chunk chunk = rows.chunk(some);
            for (int i = 0; i < chunk.targets(); i++) {
                double[] targets = chunk.targetColumns()[i];
                for (int row = 0; row < some.length; row++) {
                    int at = row;
                    targets[row] = trends.removeFrom(
                            i,
                            bounds.clamp(i, targets[row]) / exposure(chunk, row),
                            column -> chunk.inputColumns()[column][at]);
                }
            }
            Arrays.setAll(chunk.weights(), row -> weights[some[row]]);
            return chunk;
        }

        @Override
        public double weight(int row) {
            return weights[row];
        }
    }
}
