package org.cascade4j.internal.data;

import java.io.Serializable;
import java.nio.DoubleBuffer;
import java.util.List;

/** A copy of some rows, which can be sent to another process. */
public final class CopiedRows implements Rows, Serializable {
    private static final long serialVersionUID = 1;

    private final int inputs;
    private final int targets;

    /** Each row's inputs, targets and weight. */
    private final double[] numbers;

    public CopiedRows(Rows rows) {
        this(
                rows.inputs(),
                rows.targets(),
                new double[Math.multiplyExact(rows.size(), rows.inputs() + rows.targets() + 1)]);
        double[] input = new double[inputs];
        double[] target = new double[targets];
        DoubleBuffer into = DoubleBuffer.wrap(numbers);
        for (int row = 0; row < rows.size(); row++) {
            rows.read(row, input, target);
            into.put(input).put(target).put(rows.weight(row));
        }
    }

    private CopiedRows(int inputs, int targets, double[] numbers) {
        this.inputs = inputs;
        this.targets = targets;
        this.numbers = numbers;
    }

    /** The rows of several copies of one shape, in turn. */
    public static CopiedRows join(List<CopiedRows> parts) {
        DoubleBuffer all = DoubleBuffer.allocate(
                parts.stream().mapToInt(part -> part.numbers.length).sum());
        parts.forEach(part -> all.put(part.numbers));
        return new CopiedRows(parts.get(0).inputs, parts.get(0).targets, all.array());
    }

    private int start(int row) {
        return row * (inputs + targets + 1);
    }

    @Override
    public int size() {
        return numbers.length / start(1);
    }

    @Override
    public int inputs() {
        return inputs;
    }

    @Override
    public int targets() {
        return targets;
    }

    @Override
    public void read(int row, double[] input, double[] target) {
        System.arraycopy(numbers, start(row), input, 0, inputs);
        System.arraycopy(numbers, start(row) + inputs, target, 0, targets);
    }

    @Override
    public double weight(int row) {
        return numbers[start(row + 1) - 1];
    }
}
