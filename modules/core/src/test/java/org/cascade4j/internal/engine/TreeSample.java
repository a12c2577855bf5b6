package org.cascade4j.internal.engine;

import static org.cascade4j.spi.engine.BinnedRows.BINS;
import static org.cascade4j.spi.engine.BinnedRows.BLOCK_ROWS;
import static org.cascade4j.spi.engine.BinnedRows.GROUP;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.cascade4j.Output;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.BinnedRows;
import org.cascade4j.spi.engine.TreePass.Batch;
import org.cascade4j.spi.engine.TreePass.Level;
import org.cascade4j.spi.engine.TreePass.Split;
import org.cascade4j.spi.engine.TreePass.Totals;
import org.cascade4j.spi.engine.TreePass.Tree;

/**
 * Random binned rows, and the plain definition of each tree pass over them, a row at a time. Its numbers are multiples of 1/64,
 * so that the derivatives of a squared loss are exact in any precision.
 */
public final class TreeSample {
    static final int VIEWS = 2;
    static final int GROUPS = 3;

    private final SplittableRandom random = new SplittableRandom(1);
    private final int size;
    private final int outputs;
    private final Objective objective;

    /** [view, slot, row]. */
    private final int[][][] bins;

    private final float[] targets;
    private final float[] weights;
    private final double[] sums;

    /** What the rows in one bin of a histogram add up to. */
    record Cell(long slopes, long curvatures, int rows) {}

    public TreeSample(int size, int outputs, Objective objective) {
        this.size = size;
        this.outputs = outputs;
        this.objective = objective;
        bins = new int[VIEWS][GROUPS * GROUP][];
        for (int[][] view : bins) {
            Arrays.setAll(
                    view, slot -> random.ints(size, 0, slot == 1 ? 2 : BINS).toArray());
        }
        targets = new float[size * outputs];
        weights = new float[size];
        sums = new double[targets.length];
        for (int row = 0; row < size; row++) {
            weights[row] = random.nextInt(8) / 4f;
            int label = random.nextInt(outputs);
            for (int output = 0; output < outputs; output++) {
                targets[row * outputs + output] = target(output == label);
                sums[row * outputs + output] = number(2);
            }
        }
    }

    private float number(int bound) {
        return random.nextInt(-64 * bound, 64 * bound + 1) / 64f;
    }

    private float target(boolean isLabel) {
        return switch (objective.output()) {
            case SOFTMAX -> isLabel ? 1 : 0;
            case LOGISTIC -> random.nextInt(2);
            case SIGMOID -> random.nextInt(2) - 0.5f;
            // Some errors are past the bound of Totals.errors.
            case LINEAR -> objective.loss().hasLogLink() ? Math.max(0, number(3)) : number(12);
        };
    }

    /** The rows, which start from the present sums. */
    public BinnedRows rows() {
        List<int[][][]> blocks = new ArrayList<>();
        for (int first = 0; first < size; first += BLOCK_ROWS) {
            int[][][] block = new int[VIEWS][GROUPS][Math.min(BLOCK_ROWS, size - first)];
            for (int view = 0; view < VIEWS; view++) {
                for (int slot = 0; slot < GROUPS * GROUP; slot++) {
                    int[] group = block[view][slot / GROUP];
                    for (int row = 0; row < group.length; row++) {
                        group[row] |= bins[view][slot][first + row] << (Byte.SIZE * (slot % GROUP));
                    }
                }
            }
            blocks.add(block);
        }
        return new BinnedRows(blocks, targets.clone(), weights.clone(), sums.clone(), objective);
    }

    /** A tree of so many random tests, with random weights. */
    public Tree tree(int view, int depth) {
        List<Split> tests = new ArrayList<>();
        while (tests.size() < depth) {
            int slot = random.nextInt(GROUPS * GROUP);
            tests.add(new Split(slot, slot == 1 ? 0 : random.nextInt(BINS / 4, 3 * BINS / 4)));
        }
        float[] leaves = new float[outputs << depth];
        for (int i = 0; i < leaves.length; i++) {
            leaves[i] = number(1);
        }
        return new Tree(view, List.copyOf(tests), leaves);
    }

    private int[] rowsOf(RowRange range) {
        return IntStream.range(0, range.count())
                .map(position -> range.row(position, size))
                .toArray();
    }

    private int leaf(int view, List<Split> tests, int row) {
        return IntStream.range(0, tests.size())
                .filter(level -> bins[view][tests.get(level).slot()][row]
                        > tests.get(level).bin())
                .map(level -> 1 << level)
                .sum();
    }

    private double prediction(int row, int output) {
        double sum = sums[row * outputs + output];
        return switch (objective.output()) {
            case LINEAR -> sum;
            case SIGMOID -> 1 / (1 + Math.exp(-sum)) - 0.5;
            case LOGISTIC -> 1 / (1 + Math.exp(-sum));
            case SOFTMAX ->
                Math.exp(sum)
                        / Arrays.stream(sums, row * outputs, (row + 1) * outputs)
                                .map(Math::exp)
                                .sum();
        };
    }

    private double slope(int row, int output) {
        double y = prediction(row, output);
        double target = targets[row * outputs + output];
        return weights[row]
                * switch (objective.output()) {
                    case LINEAR -> objective.delta(y, target);
                    case SIGMOID -> (y - target) / 4;
                    case LOGISTIC, SOFTMAX -> y - target;
                };
    }

    private double curvature(int row, int output, double spread) {
        double y = prediction(row, output);
        if (objective.output() != Output.LINEAR) {
            return weights[row] * (objective.output() == Output.SIGMOID ? 1.0 / 16 : y * (1 - y));
        }
        double target = targets[row * outputs + output];
        double p = objective.loss().parameter();
        return weights[row]
                * switch (objective.loss().kind()) {
                    case SQUARED, HUBER -> 1;
                    case ABSOLUTE -> 1 / spread;
                    case QUANTILE -> 2 * p * (1 - p) / spread;
                    case POISSON, TWEEDIE ->
                        (objective.delta(y + 1e-5, target) - objective.delta(y - 1e-5, target)) / 2e-5;
                };
    }

    public Totals totals(Batch batch) {
        boolean needsSpread =
                switch (objective.loss().kind()) {
                    case ABSOLUTE, QUANTILE -> true;
                    default -> false;
                };
        Totals totals = Totals.ZERO;
        for (int row : rowsOf(batch.rows())) {
            double slope = slope(row, batch.output());
            double error = Math.abs(sums[row * outputs] - targets[row * outputs]);
            totals = totals.plus(new Totals(
                    Math.abs(slope),
                    slope * slope,
                    curvature(row, batch.output(), batch.spread()),
                    needsSpread ? Math.min(error, Totals.MAX_ERROR) : 0));
        }
        return totals;
    }

    private static boolean isSampled(Batch batch, int row) {
        return ((batch.draws(row - row % 8) >>> (8 * (row % 8))) & 0xff) < (int) (256 * batch.share());
    }

    /** One group's, [parent, slot, bin]. */
    Cell[] histogram(Batch batch, Level level, int group) {
        Cell[] cells = new Cell[level.length()];
        Arrays.fill(cells, new Cell(0, 0, 0));
        for (int row : rowsOf(batch.rows())) {
            int leaf = leaf(batch.view(), level.tests(), row);
            boolean counted = level.tests().isEmpty() || (leaf >= level.parents()) == level.passing();
            for (int slot = 0; slot < GROUP && counted && isSampled(batch, row); slot++) {
                int at = (leaf % level.parents() * GROUP + slot) * BINS + bins[batch.view()][group * GROUP + slot][row];
                float slope = (float) slope(row, batch.output());
                float curvature = (float) curvature(row, batch.output(), batch.spread());
                cells[at] = new Cell(
                        cells[at].slopes() + (int) (slope * level.slopeUnit()),
                        cells[at].curvatures() + (int) (curvature * level.curvatureUnit()),
                        cells[at].rows() + 1);
            }
        }
        return cells;
    }

    public double[] leafSums(Batch batch, List<Split> tests) {
        double[] totals = new double[(2 * outputs) << tests.size()];
        for (int row : rowsOf(batch.rows())) {
            for (int output = 0; output < outputs; output++) {
                int at = 2 * (leaf(batch.view(), tests, row) * outputs + output);
                totals[at] += slope(row, output);
                totals[at + 1] += curvature(row, output, batch.spread());
            }
        }
        return totals;
    }

    public void add(Tree tree) {
        for (int row = 0; row < size; row++) {
            int leaf = leaf(tree.view(), tree.tests(), row);
            for (int output = 0; output < outputs; output++) {
                sums[row * outputs + output] += tree.weights()[leaf * outputs + output];
            }
        }
    }

    public double loss(RowRange range) {
        double total = 0;
        for (int row : rowsOf(range)) {
            for (int output = 0; output < outputs; output++) {
                double y = prediction(row, output);
                double target = targets[row * outputs + output];
                total += weights[row]
                        * switch (objective.output()) {
                            case LINEAR, SIGMOID -> objective.loss(y, target);
                            case LOGISTIC -> -Math.log(target == 1 ? y : 1 - y);
                            case SOFTMAX -> -target * Math.log(y);
                        };
            }
        }
        return total;
    }

    public double[] sums(RowRange range) {
        return Arrays.stream(rowsOf(range))
                .mapToObj(row -> Arrays.copyOfRange(sums, row * outputs, (row + 1) * outputs))
                .flatMapToDouble(Arrays::stream)
                .toArray();
    }
}
