package org.cascade4j.internal.plan;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.cascade4j.internal.data.Chunk;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.LevelTable;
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
    public void readTargets(int row, double[] spareInputs, double[] targets) {
        columns.readTargets(row, new double[columns.inputs()], targets);
    }

    @Override
    public Chunk chunk(int[] rows) {
        Chunk given = columns.chunk(rows);
        double[][] features = new double[inputs][rows.length];
        List<List<FeatureEncoder>> own = Arrays.stream(rows).mapToObj(encoders).toList();
        double[] values = new double[given.inputs()];
        for (int index = 0, at = 0; at < inputs && rows.length > 0; index++) {
            FeatureEncoder encoder = own.get(0).get(index);
            int[] read = encoder instanceof LevelTable table ? table.columns() : new int[] {encoder.column()};
            double[] encoded = new double[encoder.width()];
            for (int row = 0; row < rows.length; row++) {
                for (int column : read) {
                    values[column] = given.inputColumns()[column][row];
                }
                (encoder instanceof LevelTable ? own.get(row).get(index) : encoder).encode(values, encoded, 0);
                for (int i = 0; i < encoded.length; i++) {
                    features[at + i][row] = encoded[i];
                }
            }
            at += encoded.length;
        }
        return new Chunk(features, given.targetColumns(), given.weights());
    }

    @Override
    public double weight(int row) {
        return columns.weight(row);
    }
}
