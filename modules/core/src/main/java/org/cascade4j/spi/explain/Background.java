package org.cascade4j.spi.explain;

import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import org.cascade4j.spi.data.Dataset;
import org.cascade4j.spi.engine.Rows;
import org.cascade4j.spi.model.Cascade;
import org.cascade4j.spi.network.Vectors;

/**
 * The typical rows that an explanation compares a row with. A column is left out of a prediction by giving it their
 * values.
 */
public final class Background {
    static final int ROWS = 64;

    private static final int MAX_SAMPLED_CELLS = 2_000_000;
    private static final int MAX_SAMPLES_PER_ROW = 255;

    private final double[][] rows;

    /** Each row has one number for each column, as {@link Cascade#encode} takes them. */
    public Background(double[][] rows) {
        if (rows.length == 0 || Arrays.stream(rows).anyMatch(row -> row.length != rows[0].length)) {
            throw new IllegalArgumentException("a background needs rows of one length");
        }
        this.rows = copy(rows);
    }

    /**
     * Synthetic rows that stand for the training rows. Each column holds its own evenly spaced quantiles, so that few
     * rows match its distribution closely. They are ordered as the values of real rows are, which keeps the columns'
     * correlations (Iman and Conover 1982).
     */
    public static Background of(Dataset train) {
        int columns = train.rows().inputs();
        int samplesPerRow = Math.max(1, Math.min(MAX_SAMPLES_PER_ROW, MAX_SAMPLED_CELLS / ROWS / columns));
        double[][] sample = sampleByTarget(train, ROWS * samplesPerRow);
        double[][] rows = new double[ROWS][columns];
        SplittableRandom random = new SplittableRandom(1);
        for (int column = 0; column < columns; column++) {
            double[] values = sample[column];
            // The shuffle breaks ties, which would otherwise follow the target.
            int[] byValue = Arrays.stream(Vectors.permutation(ROWS, random))
                    .boxed()
                    .sorted(Comparator.comparingDouble(row -> values[row * samplesPerRow + samplesPerRow / 2]))
                    .mapToInt(Integer::intValue)
                    .toArray();
            Arrays.sort(values);
            for (int rank = 0; rank < ROWS; rank++) {
                rows[byValue[rank]][column] = values[rank * samplesPerRow + samplesPerRow / 2];
            }
        }
        return new Background(rows);
    }

    /** Rows at even steps of weight, in the order of their first target, as [columns, count]. */
    private static double[][] sampleByTarget(Dataset train, int count) {
        Rows rows = train.rows();
        double[] firstTarget = train.firstTarget();
        int[] order = Arrays.stream(Vectors.permutation(rows.size(), new SplittableRandom(1)))
                .boxed()
                .sorted(Comparator.comparingDouble(row -> firstTarget[row]))
                .mapToInt(Integer::intValue)
                .toArray();
        double step = rows.totalWeight() / count;
        double[][] sample = new double[rows.inputs()][count];
        double[] inputs = new double[rows.inputs()];
        double[] targets = new double[rows.targets()];
        double passed = 0;
        for (int taken = 0, next = 0; taken < count; taken++) {
            while (next < order.length && passed <= (taken + 0.5) * step) {
                passed += rows.weight(order[next++]);
            }
            rows.read(order[next - 1], inputs, targets);
            for (int column = 0; column < inputs.length; column++) {
                sample[column][taken] = inputs[column];
            }
        }
        return sample;
    }

    /** For a model that stores no background: independent columns, distributed as its scaling remembers them. */
    public static Background reconstructed(Cascade model) {
        double[][] quantiles = ScalingQuantiles.of(model.preprocessor(), ROWS);
        double[][] rows = new double[ROWS][quantiles.length];
        SplittableRandom random = new SplittableRandom(1);
        for (int column = 0; column < quantiles.length; column++) {
            int[] order = Vectors.permutation(ROWS, random);
            for (int row = 0; row < ROWS; row++) {
                rows[row][column] = quantiles[column][order[row]];
            }
        }
        return new Background(rows);
    }

    /** A copy of the rows. A missing value is NaN. */
    public double[][] rows() {
        return copy(rows);
    }

    private static double[][] copy(double[][] rows) {
        return Arrays.stream(rows).map(double[]::clone).toArray(double[][]::new);
    }
}
