package org.cascade4j.internal.model.explain;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.util.Vectors;

/**
 * Estimates Shapley values by walking from a background row to the row, a column at a time, and crediting each step to
 * its column (Štrumbelj and Kononenko 2014). Each random order is also walked in reverse, which makes the result exact
 * where columns interact only in pairs. Every row gets the same orders.
 */
final class PermutationShapley implements Contributions {
    private final Cascade model;
    private final double[][] background;
    private final int[][] orders;

    /** Walks this many orders, and their reverses, from each background row. */
    PermutationShapley(Cascade model, double[][] background, int ordersPerRow) {
        this.model = model;
        this.background = background;
        int columns = background[0].length;
        SplittableRandom random = new SplittableRandom(1);
        orders = new int[2 * ordersPerRow * background.length][columns];
        for (int walk = 0; walk < orders.length; walk += 2) {
            int[] order = Vectors.permutation(columns, random);
            orders[walk] = order;
            Arrays.setAll(orders[walk + 1], step -> order[columns - 1 - step]);
        }
    }

    /** The predictions that one order and its reverse need. */
    static int predictionsPerOrder(int columns) {
        return 2 * (columns + 1);
    }

    @Override
    public void addTo(double[] contributions, double[] row, double[] outputWeights) {
        int points = row.length + 1;
        int walksPerRow = orders.length / background.length;
        double[] values = new double[orders.length * points];
        double[] position = new double[row.length];
        model.columnPredictor(values.length)
                .sums(
                        values.length,
                        (mixed, point) -> {
                            int walk = point / points;
                            if (point % points == 0) {
                                System.arraycopy(background[walk / walksPerRow], 0, position, 0, row.length);
                            } else {
                                int column = orders[walk][point % points - 1];
                                position[column] = row[column];
                            }
                            System.arraycopy(position, 0, mixed, 0, row.length);
                        },
                        (point, sums) -> values[point] = Vectors.dot(outputWeights, 0, sums, sums.length));
        for (int walk = 0; walk < orders.length; walk++) {
            for (int step = 0, point = walk * points; step < row.length; step++, point++) {
                contributions[orders[walk][step]] += (values[point + 1] - values[point]) / orders.length;
            }
        }
    }
}
