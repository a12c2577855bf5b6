package org.cascade4j.papers.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.cascade4j.internal.util.Vectors;

/** The papers' generated data. A row is its inputs and then its target, where a class is 0 or 1. */
final class Generators {
    private static final int SPIRAL_POINTS = 97;
    private static final int GRID = 100;
    static final double NOISE = 0.25;

    /** Rows in the order training, validation, test. */
    record Rows(List<double[]> rows, int train, int validation) {}

    private Generators() {}

    /** Two arms are classes; four have the values 0.5, 1/6, -1/6 and -0.5. */
    static Rows spirals(int arms) {
        List<double[]> rows = new ArrayList<>();
        for (int i = 0; i < SPIRAL_POINTS; i++) {
            double radius = 6.5 * (104 - i) / 104;
            for (int arm = 0; arm < arms; arm++) {
                double angle = i * Math.PI / 16 + arm * 2 * Math.PI / arms;
                double target = arms == 2 ? 1 - arm : 0.5 - arm / (arms - 1.0);
                rows.add(new double[] {radius * StrictMath.sin(angle), radius * StrictMath.cos(angle), target});
            }
        }
        return new Rows(rows, rows.size(), 0);
    }

    static Rows parity(int bits, int train, RandomGenerator random) {
        List<double[]> rows = new ArrayList<>();
        for (int pattern : Vectors.permutation(1 << bits, random)) {
            double[] row = new double[bits + 1];
            Arrays.setAll(row, bit -> bit < bits ? (pattern >> bit & 1) - 0.5 : Integer.bitCount(pattern) % 2);
            rows.add(row);
        }
        return new Rows(rows, train, 0);
    }

    static Rows checkerboard(int train, RandomGenerator random) {
        List<double[]> rows = new ArrayList<>();
        while (rows.size() < 3000) {
            double x = 4 * random.nextDouble();
            double y = 4 * random.nextDouble();
            rows.add(new double[] {x, y, ((int) x + (int) y) % 2});
        }
        return new Rows(rows, train, 0);
    }

    /** Grids with this many pixels on, in which exactly one cross is the positive class. */
    static Rows crosses(int side, int pixelsOn, RandomGenerator random) {
        List<double[]> rows = new ArrayList<>();
        while (rows.size() < 2500) {
            int crosses = random.nextInt(3);
            BitSet grid = grid(side, crosses, pixelsOn, random);
            double[] row = new double[side * side + 1];
            Arrays.setAll(row, pixel -> grid.get(pixel) ? 0.5 : -0.5);
            row[side * side] = crosses == 1 ? 1 : 0;
            rows.add(row);
        }
        return new Rows(rows, 1000, 0);
    }

    private static BitSet grid(int side, int crosses, int pixelsOn, RandomGenerator random) {
        while (true) {
            BitSet grid = new BitSet();
            Arrays.stream(Vectors.permutation(side - 2, random), 0, crosses)
                    .flatMap(place -> cross((place + 1) * (side + 1), side))
                    .forEach(grid::set);
            while (grid.cardinality() < pixelsOn) {
                grid.set(random.nextInt(side * side));
            }
            long found = grid.stream()
                    .filter(centre -> centre > side && centre % side > 0 && centre % side < side - 1)
                    .filter(centre -> cross(centre, side).allMatch(grid::get))
                    .count();
            if (found == crosses) {
                return grid;
            }
        }
    }

    private static IntStream cross(int centre, int side) {
        return IntStream.of(centre, centre - 1, centre + 1, centre - side, centre + side);
    }

    /** Noisy points to train and validate on, and a noise-free grid to test on (Hwang and others 1994). */
    static Rows surface(DoubleBinaryOperator function, double noise, RandomGenerator random) {
        List<double[]> rows = new ArrayList<>();
        while (rows.size() < 225 + 110) {
            double x = random.nextDouble();
            double y = random.nextDouble();
            rows.add(new double[] {x, y, function.applyAsDouble(x, y) + noise * random.nextGaussian()});
        }
        for (int i = 0; i < GRID; i++) {
            for (int j = 0; j < GRID; j++) {
                double x = (i + 0.5) / GRID;
                double y = (j + 0.5) / GRID;
                rows.add(new double[] {x, y, function.applyAsDouble(x, y)});
            }
        }
        return new Rows(rows, 225, 110);
    }

    /** The complex additive function. */
    static double cadd(double x, double y) {
        return 1.3356
                * (1.5 * (1 - x)
                        + StrictMath.exp(2 * x - 1) * StrictMath.sin(3 * Math.PI * (x - 0.6) * (x - 0.6))
                        + StrictMath.exp(3 * (y - 0.5)) * StrictMath.sin(4 * Math.PI * (y - 0.9) * (y - 0.9)));
    }

    /** The complex interactive function. */
    static double cif(double x, double y) {
        return 1.9
                * (1.35 + StrictMath.exp(x - y) * StrictMath.sin(13 * (x - 0.6) * (x - 0.6)) * StrictMath.sin(7 * y));
    }

    /** The harmonic function. */
    static double harm(double x, double y) {
        double u = x - 0.5;
        double v = y - 0.5;
        return 42.659 * (0.1 + u * (0.05 + u * u * u * u - 10 * u * u * v * v + 5 * v * v * v * v));
    }
}
