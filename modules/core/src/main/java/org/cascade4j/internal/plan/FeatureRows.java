package org.cascade4j.internal.plan;

import java.util.List;
import java.util.function.IntFunction;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.Preprocessor;

/**
 * Rows of columns, seen as features.
 *
 * @param encoders each row's. They differ between folds only in the values of their level tables
 */
public record FeatureRows(Rows columns, int inputs, IntFunction<List<FeatureEncoder>> encoders) implements Rows {
    public FeatureRows(Rows columns, List<FeatureEncoder> encoders) {
        this(columns, Preprocessor.width(encoders), row -> encoders);
    }

    @Override
    public int size() {
        return columns.size();
    }

    @Override
    public int targets() {
        return columns.targets();
    }

    @Override
    public void read(int row, double[] features, double[] targets) {
        double[] values = new double[columns.inputs()];
        columns.read(row, values, targets);
        Preprocessor.encode(encoders.apply(row), values, features);
    }

    @Override
    public double weight(int row) {
        return columns.weight(row);
    }
}
