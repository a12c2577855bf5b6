package org.cascade4j;

import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.cascade4j.internal.data.ArrayRows;
import org.cascade4j.internal.data.Dataset;
import org.nd4j.linalg.api.ndarray.INDArray;

/** Rows to learn from. The arrays are copied, so they may be changed, closed or left in a workspace afterwards. */
public final class Examples {
    private static final int MAX_CLASSES = 10_000;

    private final double[][] features;
    private final double[][] targets;
    private final double[] weights;
    private final List<Integer> classes;

    private Examples(double[][] features, double[][] targets, double[] weights, List<Integer> classes) {
        this.features = features;
        this.targets = targets;
        this.weights = weights;
        this.classes = classes;
    }

    private Examples(double[][] features, double[][] targets, List<Integer> classes) {
        this(
                features,
                targets,
                DoubleStream.generate(() -> 1).limit(features.length).toArray(),
                classes);
    }

    /**
     * Returns examples of classes.
     *
     * @param features [rows, inputs]
     * @param labels one-hot, [rows, classes]; or class indices from 0, [rows] or [rows, 1]
     * @throws InvalidInputException if the shapes do not fit, or a value is not finite or not a label
     */
    public static Examples classification(INDArray features, INDArray labels) {
        double[][] inputs = Tensors.matrix(features, "features");
        double[][] given = Tensors.perRow(labels, "labels", inputs.length);
        double[][] indices = new double[given.length][1];
        int count = Math.max(2, given[0].length);
        for (int row = 0; row < given.length; row++) {
            int index = classOf(given[row], row);
            indices[row][0] = index;
            count = Math.max(count, index + 1);
        }
        return new Examples(inputs, indices, List.of(count));
    }

    /**
     * Returns examples of values.
     *
     * @param features [rows, inputs]
     * @param targets [rows, targets] or [rows]
     * @throws InvalidInputException if the shapes do not fit or a value is not finite
     */
    public static Examples regression(INDArray features, INDArray targets) {
        double[][] inputs = Tensors.matrix(features, "features");
        return new Examples(inputs, Tensors.perRow(targets, "targets", inputs.length), List.of());
    }

    /**
     * Returns these examples with a weight for each row: 2 counts it twice, and 0 leaves it out.
     *
     * @throws InvalidInputException unless there is one weight for each row, none negative and not all zero
     */
    public Examples withWeights(INDArray weights) {
        double[] flat = Arrays.stream(Tensors.perRow(weights, "weights", features.length))
                .flatMapToDouble(Arrays::stream)
                .toArray();
        DoubleSummaryStatistics range = Arrays.stream(flat).summaryStatistics();
        if (flat.length != features.length || range.getMin() < 0 || range.getMax() == 0) {
            throw new InvalidInputException("weights must be one for each row, none negative and not all zero");
        }
        return new Examples(features, targets, flat, classes);
    }

    /**
     * Returns the rows of all the parts, in order, with their weights.
     *
     * @throws InvalidInputException if there is no part, or the parts differ in their columns or their task
     */
    public static Examples concat(List<Examples> parts) {
        if (parts.isEmpty()) {
            throw new InvalidInputException("there are no examples");
        }
        return new Examples(
                parts.stream().flatMap(part -> Arrays.stream(part.features)).toArray(double[][]::new),
                parts.stream().flatMap(part -> Arrays.stream(part.targets)).toArray(double[][]::new),
                parts.stream()
                        .flatMapToDouble(part -> Arrays.stream(part.weights))
                        .toArray(),
                commonClasses(parts));
    }

    /** Returns the classes that cover all the parts, of which one may lack the last. */
    static List<Integer> commonClasses(List<Examples> parts) {
        if (parts.stream()
                        .map(part -> List.of(part.features[0].length, part.targets[0].length, part.classes.size()))
                        .distinct()
                        .count()
                > 1) {
            throw new InvalidInputException("the examples differ in their columns or their task");
        }
        return parts.stream().flatMap(part -> part.classes.stream()).max(Comparator.naturalOrder()).stream()
                .toList();
    }

    private static int classOf(double[] label, int row) {
        if (label.length == 1) {
            if (label[0] != Math.rint(label[0]) || label[0] < 0 || label[0] >= MAX_CLASSES) {
                throw new InvalidInputException("the label of row " + row + " is " + label[0]
                        + ", not a class index from 0 to " + (MAX_CLASSES - 1));
            }
            return (int) label[0];
        }
        int[] marked = IntStream.range(0, label.length)
                .filter(index -> label[index] != 0)
                .toArray();
        if (marked.length != 1 || label[marked[0]] != 1) {
            throw new InvalidInputException("the label of row " + row + " is not one-hot");
        }
        return marked[0];
    }

    /** The rows that have weight, as training takes them. */
    Dataset rows(List<Integer> allClasses) {
        return new Dataset(new ArrayRows(features, targets, weights), allClasses)
                .select(IntStream.range(0, weights.length)
                        .filter(row -> weights[row] > 0)
                        .toArray());
    }
}
