package org.cascade4j.internal.fit;

import org.cascade4j.spi.engine.Rows;

/** A dataset's rows as the network sees them. */
public record PreprocessedRows(Rows raw, Preprocessor preprocessor) implements Rows {
    @Override
    public int size() {
        return raw.size();
    }

    @Override
    public int inputs() {
        return preprocessor.inputs().size();
    }

    @Override
    public int targets() {
        return preprocessor.outputs();
    }

    @Override
    public void read(int row, double[] inputs, double[] outputs) {
        double[] targets = new double[raw.targets()];
        double[] columns = new double[raw.inputs()];
        raw.read(row, columns, targets);
        preprocessor.encodeInputs(columns, inputs);
        preprocessor.encodeTargets(targets, outputs);
    }

    @Override
    public double weight(int row) {
        return raw.weight(row);
    }

    /** The sample deviation of all outputs' targets together. */
    double targetDeviation() {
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
