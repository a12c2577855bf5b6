package org.cascade4j.internal.plan;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.cascade4j.internal.data.Chunk;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.StretchReader;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.OneHot;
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
        for (int index = 0, at = 0; at < inputs && rows.length > 0; index++) {
            FeatureEncoder encoder = own.get(0).get(index);
            double[][] lines = Arrays.copyOfRange(features, at, at + encoder.width());
            int position = index;
            if (encoder instanceof OneHot oneHot) {
                mark(oneHot, given.inputColumns()[encoder.column()], lines);
            } else if (encoder instanceof FeatureEncoder.Imputed imputed) {
                impute(given.inputColumns()[encoder.column()], imputed.fill(), lines[0]);
            } else if (encoder instanceof LevelTable table) {
                encode(given, table.columns(), row -> own.get(row).get(position), lines);
            } else {
                encode(given, new int[] {encoder.column()}, row -> encoder, lines);
            }
            at += lines.length;
        }
        return new Chunk(features, given.targetColumns(), given.weights());
    }

    @Override
    public Rows stretch(int[] rows, StretchReader reader) {
        return new FeatureRows(columns.stretch(rows, reader), inputs, row -> encoders.apply(rows[row]));
    }

    private static void mark(OneHot encoder, double[] levels, double[][] lines) {
        for (int row = 0; row < levels.length; row++) {
            int line = encoder.position(levels[row]);
            if (line >= 0) {
                lines[line][row] = 1;
            }
        }
    }

    private static void impute(double[] values, double fill, double[] line) {
        for (int row = 0; row < values.length; row++) {
            line[row] = Double.isNaN(values[row]) ? fill : values[row];
        }
    }

    /** A row at a time, by its own encoder of these columns. */
    private static void encode(Chunk given, int[] columns, IntFunction<FeatureEncoder> encoder, double[][] lines) {
        double[] values = new double[given.inputs()];
        double[] encoded = new double[lines.length];
        for (int row = 0; row < given.size(); row++) {
            for (int column : columns) {
                values[column] = given.inputColumns()[column][row];
            }
            encoder.apply(row).encode(values, encoded, 0);
            Chunk.setRow(lines, row, encoded);
        }
    }

    @Override
    public double weight(int row) {
        return columns.weight(row);
    }
}
