package org.cascade4j;

import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.internal.fit.ArrayRows;
import org.cascade4j.internal.fit.Dataset;
import org.cascade4j.internal.fit.Preprocessor;
import org.cascade4j.spi.network.Vectors;
import org.nd4j.linalg.api.ndarray.INDArray;

/** Rows to learn from. The arrays are copied, so they may be changed, closed or left in a workspace afterwards. */
public final class Examples {
    private final ArrayRows rows;
    private final List<Integer> classes;

    private Examples(ArrayRows rows, List<Integer> classes) {
        this.rows = rows;
        this.classes = classes;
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
        return new Examples(new ArrayRows(inputs, indices, null), List.of(count));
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
        return new Examples(new ArrayRows(inputs, Tensors.perRow(targets, "targets", inputs.length), null), List.of());
    }

    /**
     * Returns these examples with a weight for each row: 2 counts it twice, and 0 leaves it out.
     *
     * @throws InvalidInputException unless there is one weight for each row, none negative and not all zero
     */
    public Examples withWeights(INDArray weights) {
        double[] flat = Arrays.stream(Tensors.perRow(weights, "weights", rows.size()))
                .flatMapToDouble(Arrays::stream)
                .toArray();
        DoubleSummaryStatistics range = Arrays.stream(flat).summaryStatistics();
        if (flat.length != rows.size() || range.getMin() < 0 || range.getMax() == 0) {
            throw new InvalidInputException("weights must be one for each row, none negative and not all zero");
        }
        return new Examples(rows.withWeights(flat), classes);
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
                ArrayRows.concat(parts.stream().map(part -> part.rows).toList()), commonClasses(parts));
    }

    /** The classes that cover all the parts, of which one may lack the last. */
    static List<Integer> commonClasses(List<Examples> parts) {
        if (parts.stream()
                        .map(part -> List.of(part.rows.inputs(), part.rows.targets(), part.classes.size()))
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
            if (label[0] != Math.rint(label[0]) || label[0] < 0 || label[0] >= Preprocessor.MAX_CLASSES) {
                throw new InvalidInputException("the label of row " + row + " is " + label[0]
                        + ", not a class index from 0 to " + (Preprocessor.MAX_CLASSES - 1));
            }
            return (int) label[0];
        }
        int index = Vectors.hotIndex(label, 0, label.length);
        if (index < 0) {
            throw new InvalidInputException("the label of row " + row + " is not one-hot");
        }
        return index;
    }

    /** The rows that have weight. */
    Dataset dataset() {
        return new Dataset(rows, classes)
                .select(IntStream.range(0, rows.size())
                        .filter(row -> rows.weight(row) > 0)
                        .toArray());
    }
}
