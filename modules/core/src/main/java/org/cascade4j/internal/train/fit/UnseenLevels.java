package org.cascade4j.internal.train.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.internal.boosting.BinnedFeatures;
import org.cascade4j.internal.boosting.GradientBooster;
import org.cascade4j.internal.boosting.RowLoss;
import org.cascade4j.internal.boosting.TargetMatrix;
import org.cascade4j.internal.data.ArrayRows;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.ObliviousTree;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.plan.FeatureRows;
import org.cascade4j.internal.plan.MonotoneDirections;
import org.cascade4j.internal.util.Moments;
import org.cascade4j.internal.util.Vectors;

/**
 * Makes a model's prediction for an unseen level the average of its predictions for the levels of the training rows.
 * Left alone, it would be whatever the weights give where no row has been. Each category gets a feature that marks an
 * unseen level, and trees that act only there: one with a constant, and more where the other columns change what is
 * needed. Being features and trees, they are part of every export.
 */
final class UnseenLevels {
    /** Where this many training rows have a level of their own, the model has learned what a new one means. */
    private static final int ROWS_THAT_TEACH = 50;

    private static final int ROWS_TO_COUNT = 100_000;
    private static final int MAX_PREDICTIONS = 10_000;
    private static final int MIN_ROWS = 16;
    private static final int MAX_ROWS = 1024;

    /** A row is tried with every level, or with this many that are spread evenly over the training rows. */
    private static final int LEVELS_TRIED = 6;

    private static final double GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;
    private static final int MIN_ROWS_FOR_TREES = 100;

    /** Trees are kept while they remove this share of the predictions' variance, in rows that they have not seen. */
    private static final double MIN_GAIN = 0.002;

    private static final int TREES_PER_CHECK = 5;
    private static final int MAX_TREES = 40;
    private static final int DEPTH = 3;
    private static final double RATE = 0.4;
    private static final int BINS = 64;

    private final Cascade model;
    private final Predictions predictions;
    private final MonotoneDirections directions;
    private final Objective objective;
    private final RowLoss loss;
    private final int outputs;

    /** [rows, columns]. */
    private final double[][] sample;

    private UnseenLevels(Cascade model, Predictions predictions, Dataset data, int count) {
        Rows rows = data.rows();
        directions = MonotoneDirections.of(data.columns(), model.preprocessor().encoders());
        this.model = model;
        this.predictions = predictions;
        objective = SoftTargets.objective(model.targets());
        outputs = model.targets().outputs();
        loss = new RowLoss(objective, outputs);
        Rows drawn = new SelectedRows(
                SelectedRows.byWeight(rows, count), Vectors.permutation(count, new SplittableRandom(0)));
        sample = new double[count][rows.inputs()];
        for (int row = 0; row < count; row++) {
            drawn.read(row, sample[row], new double[rows.targets()]);
        }
    }

    /** The rows are those that the model has learned. */
    static Cascade corrected(Cascade model, Dataset data, Predictions predictions) {
        Cascade averaged = averaged(model, data, levelShares(model, data), predictions);
        return LevelEffects.addTo(averaged, data, SoftTargets.objective(model.targets()), predictions);
    }

    private static Cascade averaged(
            Cascade model, Dataset data, Map<Integer, double[]> shares, Predictions predictions) {
        if (shares.isEmpty()) {
            return model;
        }
        int tried = shares.values().stream()
                .mapToInt(own -> 1 + Math.min(own.length, LEVELS_TRIED))
                .sum();
        UnseenLevels unseen = new UnseenLevels(
                model, predictions, data, Math.max(MIN_ROWS, Math.min(MAX_PREDICTIONS / tried, MAX_ROWS)));
        List<FeatureEncoder> encoders = new ArrayList<>(model.preprocessor().encoders());
        List<ObliviousTree> trees = new ArrayList<>(model.trees());
        shares.forEach((column, own) -> {
            int mark = Preprocessor.width(encoders);
            encoders.add(new FeatureEncoder.UnseenLevel(column, own.length));
            unseen.corrections(column, own).forEach(tree -> trees.add(onlyWhereMarked(tree, mark)));
        });
        return new Cascade(model.preprocessor().withEncoders(encoders), model.network(), trees);
    }

    /** Each level's share of the weight, in each category that needs a correction, and in each boolean that had no gap. */
    private static Map<Integer, double[]> levelShares(Cascade model, Dataset data) {
        Map<Integer, double[]> shares = new TreeMap<>();
        for (FeatureEncoder encoder : model.preprocessor().encoders()) {
            ColumnSpec column = data.columns().get(encoder.column());
            if (encoder instanceof FeatureEncoder.MissingIndicator) {
                shares.remove(encoder.column());
            } else if (column.type() == ColumnSpec.Type.CATEGORY || column.type() == ColumnSpec.Type.BOOLEAN) {
                shares.put(
                        encoder.column(),
                        new double[Math.max(column.levels(), column.type() == ColumnSpec.Type.BOOLEAN ? 2 : 0)]);
            }
        }
        Rows rows = SelectedRows.sample(data.rows(), shares.isEmpty() ? 0 : ROWS_TO_COUNT);
        int[] unlisted = new int[rows.inputs()];
        double[] values = new double[rows.inputs()];
        double[] targets = new double[rows.targets()];
        for (int row = 0; row < rows.size(); row++) {
            rows.read(row, values, targets);
            double weight = rows.weight(row);
            shares.forEach((column, own) -> {
                if (values[column] >= 0) {
                    own[(int) values[column]] += weight;
                } else {
                    unlisted[column]++;
                }
            });
        }
        shares.entrySet()
                .removeIf(entry -> unlisted[entry.getKey()] >= ROWS_THAT_TEACH
                        || Arrays.stream(entry.getValue()).sum() == 0);
        shares.values().forEach(own -> Vectors.scale(own, 1 / Arrays.stream(own).sum()));
        return shares;
    }

    private List<ObliviousTree> corrections(int column, double[] shares) {
        Rows unseen = withLevels(column, 1, row -> Double.NaN);
        double[] sums = predictions.flatSums(model, unseen);
        TargetMatrix averages = new TargetMatrix(new float[sums.length], new float[sample.length]);
        Arrays.fill(averages.weights(), 1);
        double variance = addAverages(column, shares, averages.targets());
        double[] offsets = loss.bestOffsets(sums, averages);
        Arrays.setAll(sums, at -> sums[at] + offsets[at % outputs]);
        List<ObliviousTree> trees = new ArrayList<>();
        if (sample.length >= MIN_ROWS_FOR_TREES) {
            trees.addAll(boost(unseen, averages, sums, MIN_GAIN * variance));
        }
        double[] rest = loss.bestOffsets(sums, averages);
        float[] constant = new float[outputs];
        IntStream.range(0, outputs).forEach(output -> constant[output] = (float) (offsets[output] + rest[output]));
        trees.add(new ObliviousTree(new int[0], new double[0], constant));
        return trees;
    }

    /** Adds up each row's average outputs over the levels, and returns the variance of the outputs that went into them. */
    private double addAverages(int column, double[] shares, float[] averages) {
        double[] edges = shares.clone();
        Arrays.parallelPrefix(edges, Double::sum);
        boolean all = shares.length <= LEVELS_TRIED;
        List<Moments> spread = Stream.generate(Moments::new).limit(outputs).toList();
        int turns = Math.min(shares.length, LEVELS_TRIED);
        IntToDoubleFunction level = at -> {
            int turn = at / sample.length;
            double quantile = (turn + (at % sample.length + 1) * GOLDEN_RATIO % 1) / LEVELS_TRIED;
            return all ? turn : Math.min(shares.length - 1, Vectors.countBelow(edges, quantile));
        };
        double[] predicted = outputsOf(predictions.flatSums(model, withLevels(column, turns, level)));
        for (int at = 0; at < predicted.length; at++) {
            double weight = all ? shares[at / averages.length] : 1.0 / LEVELS_TRIED;
            if (weight > 0) {
                averages[at % averages.length] += (float) (weight * predicted[at]);
                spread.get(at % outputs).add(predicted[at], weight);
            }
        }
        return spread.stream()
                .mapToDouble(moments -> moments.squares() / moments.weight())
                .sum();
    }

    /** The features of so many copies of the sample, with each row's level in one column replaced. */
    private Rows withLevels(int column, int copies, IntToDoubleFunction level) {
        double[][] rows = new double[copies * sample.length][];
        for (int row = 0; row < rows.length; row++) {
            rows[row] = sample[row % sample.length].clone();
            rows[row][column] = level.applyAsDouble(row);
        }
        return new FeatureRows(
                new ArrayRows(rows, new double[rows.length][0], null),
                model.preprocessor().encoders());
    }

    private double[] outputsOf(double[] sums) {
        return SoftTargets.outputsOf(sums, outputs, objective);
    }

    /** Boosts on three quarters of the rows while the rest gain enough, and adds the trees to the sums. */
    private List<ObliviousTree> boost(Rows unseen, TargetMatrix averages, double[] sums, double minGain) {
        int checked = sample.length / 4;
        double error = squaredError(sums, averages, checked);
        if (error < minGain) {
            return List.of();
        }
        BinnedFeatures features = BinnedFeatures.of(
                unseen, feature -> feature == model.targets().exposureFeature() ? 1 : BINS, directions::ofFeature);
        if (features.count() == 0) {
            return List.of();
        }
        GradientBooster booster = new GradientBooster(
                features,
                averages,
                objective,
                sums,
                new RowRange(checked, sample.length - checked),
                new GradientBooster.Options(DEPTH, RATE, 0));
        int kept = 0;
        while (kept < MAX_TREES) {
            IntStream.range(0, TREES_PER_CHECK).forEach(tree -> booster.grow());
            double[] grown = booster.sums(new RowRange(0, sample.length));
            double left = squaredError(grown, averages, checked);
            if (left > error - minGain / 4) {
                break;
            }
            System.arraycopy(grown, 0, sums, 0, sums.length);
            error = left;
            kept += TREES_PER_CHECK;
        }
        return booster.trees().subList(0, kept);
    }

    /** The mean over the first rows. */
    private double squaredError(double[] sums, TargetMatrix averages, int rows) {
        double[] predicted = outputsOf(Arrays.copyOf(sums, rows * outputs));
        return IntStream.range(0, predicted.length)
                        .mapToDouble(at -> Math.pow(predicted[at] - averages.targets()[at], 2))
                        .sum()
                / rows;
    }

    static ObliviousTree onlyWhereMarked(ObliviousTree tree, int mark) {
        float[] weights = new float[2 * tree.weights().length];
        System.arraycopy(tree.weights(), 0, weights, tree.weights().length, tree.weights().length);
        return new ObliviousTree(
                IntStream.concat(Arrays.stream(tree.features()), IntStream.of(mark))
                        .toArray(),
                DoubleStream.concat(Arrays.stream(tree.thresholds()), DoubleStream.of(0.5))
                        .toArray(),
                weights);
    }
}
