package org.cascade4j.internal.plan;

import java.util.Arrays;
import org.cascade4j.internal.data.Chunk;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.EmbeddingIndex;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.ScaledInput;
import org.cascade4j.internal.model.ScaledRows;
import org.cascade4j.internal.util.Moments;

/** Rows of features as the network sees them. */
public record PreprocessedRows(Rows features, Preprocessor preprocessor) implements ScaledRows {
    /** The same for rows that have one number for each column. */
    public static PreprocessedRows ofColumns(Rows columns, Preprocessor preprocessor) {
        return new PreprocessedRows(new FeatureRows(columns, preprocessor.encoders()), preprocessor);
    }

    @Override
    public PreprocessedRows withFeatures(Rows others) {
        return new PreprocessedRows(others, preprocessor);
    }

    @Override
    public int size() {
        return features.size();
    }

    @Override
    public int inputs() {
        return preprocessor.networkRowWidth();
    }

    @Override
    public int targets() {
        return preprocessor.targets().outputs();
    }

    @Override
    public void read(int row, double[] inputs, double[] outputs) {
        double[] targets = new double[features.targets()];
        double[] values = new double[features.inputs()];
        features.read(row, values, targets);
        preprocessor.scale(values, inputs);
        preprocessor.targets().encode(targets, outputs);
    }

    @Override
    public Chunk chunk(int[] rows) {
        Chunk given = features.chunk(rows);
        Chunk chunk = new Chunk(new double[inputs()][rows.length], new double[targets()][rows.length], given.weights());
        int line = 0;
        for (ScaledInput input : preprocessor.inputs()) {
            input.encode(given.inputColumns()[input.feature()], chunk.inputColumns()[line++]);
        }
        int[] indices = new int[rows.length];
        for (EmbeddingIndex index : preprocessor.indices()) {
            index.of(given.inputColumns()[index.feature()], indices);
            Arrays.setAll(chunk.inputColumns()[line++], row -> indices[row]);
        }
        double[] targets = new double[given.targets()];
        double[] outputs = new double[chunk.targets()];
        for (int row = 0; row < rows.length; row++) {
            given.readTargets(row, targets, targets);
            preprocessor.targets().encode(targets, outputs);
            Chunk.setRow(chunk.targetColumns(), row, outputs);
        }
        return chunk;
    }

    @Override
    public double weight(int row) {
        return features.weight(row);
    }

    /** The sample deviation of all outputs' targets together. */
    public double targetDeviation() {
        Moments moments = new Moments();
        double[] inputs = new double[inputs()];
        double[] outputs = new double[targets()];
        for (int row = 0; row < size(); row++) {
            read(row, inputs, outputs);
            for (double target : outputs) {
                moments.add(target, weight(row));
            }
        }
        return moments.weight() > 1 ? Math.sqrt(moments.squares() / (moments.weight() - 1)) : moments.deviation();
    }
}
