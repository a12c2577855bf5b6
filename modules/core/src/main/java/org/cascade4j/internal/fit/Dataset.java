package org.cascade4j.internal.fit;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.cascade4j.spi.engine.Rows;

/**
 * Rows in the user's own units. A class is its index.
 *
 * @param classes the number of classes of each target; empty for regression
 */
public record Dataset(Rows rows, List<Integer> classes) {
    public Dataset {
        classes = List.copyOf(classes);
    }

    /** A view of these rows, in this order. */
    public Dataset select(int[] indices) {
        return select(indices, rows::weight);
    }

    /** As {@link #select(int[])}, with other weights, which are given by the index in this dataset. */
    public Dataset select(int[] indices, IntToDoubleFunction weights) {
        Rows all = rows;
        Rows selected = new Rows() {
            @Override
            public int size() {
                return indices.length;
            }

            @Override
            public int inputs() {
                return all.inputs();
            }

            @Override
            public int targets() {
                return all.targets();
            }

            @Override
            public void read(int row, double[] inputs, double[] targets) {
                all.read(indices[row], inputs, targets);
            }

            @Override
            public double weight(int row) {
                return weights.applyAsDouble(indices[row]);
            }
        };
        return new Dataset(selected, classes);
    }

    /** The first target of every row. */
    public double[] firstTarget() {
        double[] inputs = new double[rows.inputs()];
        double[] targets = new double[rows.targets()];
        double[] first = new double[rows.size()];
        for (int row = 0; row < first.length; row++) {
            rows.read(row, inputs, targets);
            first[row] = targets[0];
        }
        return first;
    }
}
