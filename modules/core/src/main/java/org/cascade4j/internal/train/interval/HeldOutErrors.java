package org.cascade4j.internal.train.interval;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.plan.Splitter;
import org.cascade4j.internal.util.Vectors;

/**
 * A sample of the held-out rows in the order of their folds, for one target. The inputs are the model's features and then its held-out
 * prediction, and the target is that prediction's error.
 */
final class HeldOutErrors implements Rows {
    /** These fix a 90% interval's coverage to about 0.2%. */
    private static final int MAX_ROWS = 20_000;

    private static final int FOLDS = 3;
    private static final int MIN_UNITS_PER_FOLD = 5;

    private final Cascade model;
    private final Rows rows;
    private final int[] order;
    private final List<RowRange> folds = new ArrayList<>();

    private final double[] actualValues;
    private final double[] predictions;
    private final BitSet sawTargets = new BitSet();

    HeldOutErrors(Cascade model, HeldOut heldOut, int target, long seed) {
        this.model = model;
        rows = heldOut.rows().rows();
        int[] sample = Arrays.copyOf(
                Vectors.permutation(rows.size(), new SplittableRandom(seed)), Math.min(rows.size(), MAX_ROWS));
        Splitter splitter = Splitter.of(heldOut.rows().select(sample));
        int[] foldOf = splitter.foldOfEachRow(splitter.units() < MIN_UNITS_PER_FOLD * FOLDS ? 1 : FOLDS, seed);
        IntStream.Builder byFold = IntStream.builder();
        for (int fold = 0, start = 0; start < sample.length; fold++) {
            int own = fold;
            int[] part = IntStream.range(0, sample.length)
                    .filter(i -> foldOf[i] == own)
                    .map(i -> sample[i])
                    .toArray();
            Arrays.stream(part).forEach(byFold);
            folds.add(new RowRange(start, part.length));
            start += part.length;
        }
        order = byFold.build().toArray();
        double[] columns = new double[rows.inputs()];
        double[] targets = new double[rows.targets()];
        actualValues = new double[order.length];
        predictions = new double[order.length];
        for (int row = 0; row < order.length; row++) {
            rows.read(order[row], columns, targets);
            actualValues[row] = targets[target];
            predictions[row] = heldOut.predictions().get(order[row])[target];
        }
        int feature = 0;
        for (FeatureEncoder encoder : model.preprocessor().encoders()) {
            for (int i = 0; i < encoder.width(); i++, feature++) {
                sawTargets.set(
                        feature,
                        encoder instanceof LevelTable table
                                && !table.names().get(i).equals(LevelTable.COUNT));
            }
        }
    }

    /**
     * Whether an input is the same kind of thing here as in a new row. The finished model's target means have seen these
     * rows' targets, and would give their errors away.
     */
    boolean isSafe(int input) {
        return !sawTargets.get(input);
    }

    /** They keep a group's rows together, whose errors are alike. There is one if the groups are too few to split. */
    List<RowRange> folds() {
        return folds;
    }

    double[] actualValues() {
        return actualValues;
    }

    double error(int row) {
        return actualValues[row] - predictions[row];
    }

    @Override
    public int size() {
        return order.length;
    }

    @Override
    public int inputs() {
        return model.features() + 1;
    }

    @Override
    public int targets() {
        return 1;
    }

    @Override
    public void read(int row, double[] inputs, double[] targets) {
        double[] columns = new double[rows.inputs()];
        rows.read(order[row], columns, new double[rows.targets()]);
        model.preprocessor().encode(columns, inputs);
        inputs[inputs.length - 1] = predictions[row];
        targets[0] = error(row);
    }

    @Override
    public double weight(int row) {
        return rows.weight(order[row]);
    }
}
