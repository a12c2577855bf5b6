package org.cascade4j.internal.model.explain;

import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.util.Vectors;

/** A model's exact Shapley values, from its prediction for every mix of the row's and a background row's columns. */
final class ExactShapley implements Contributions {
    private final Cascade model;
    private final double[][] background;

    ExactShapley(Cascade model, double[][] background) {
        this.model = model;
        this.background = background;
    }

    @Override
    public void addTo(double[] contributions, double[] row, double[] outputWeights) {
        double[] values = new double[1 << row.length];
        int mixes = values.length * background.length;
        model.columnPredictor(mixes)
                .sums(
                        mixes,
                        (mixed, mix) -> {
                            int coalition = mix / background.length;
                            double[] typical = background[mix % background.length];
                            for (int column = 0; column < row.length; column++) {
                                mixed[column] = ((coalition >> column) & 1) == 1 ? row[column] : typical[column];
                            }
                        },
                        (mix, sums) -> values[mix / background.length] +=
                                Vectors.dot(outputWeights, 0, sums, sums.length) / background.length);
        double[] shapley = Coalitions.shapleyValues(values, row.length);
        for (int column = 0; column < row.length; column++) {
            contributions[column] += shapley[column];
        }
    }
}
