package org.cascade4j.internal.train.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.internal.boosting.BinnedFeatures;
import org.cascade4j.internal.boosting.CrossFittedTrees;
import org.cascade4j.internal.boosting.GradientBooster;
import org.cascade4j.internal.boosting.TargetMatrix;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.data.Chunk;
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

/**
 * Gives an unseen level the effect of the known levels whose rows are like its own. A model that knows each customer credits the ID
 * with what age and income would explain, and a new customer would lose that. So trees learn the ID's effect from the other
 * columns, are validated on IDs that they have not seen, and act only where the level is unseen.
 */
final class LevelEffects {
    private static final int MIN_LEVELS = 20;
    private static final int MAX_COLUMNS = 3;
    private static final int MAX_OUTPUTS = 3;
    private static final int MAX_ROWS = 3000;
    private static final int FOLDS = 4;
    private static final int BINS = 32;
    private static final int MAX_TREES = 60;
    private static final GradientBooster.Options TREES = new GradientBooster.Options(2, 0.15, 0);

    /** The trees must explain this share of the effects. */
    private static final double MIN_GAIN = 0.1;

    private LevelEffects() {}

    /** For those of the categories with a mark of unseen levels that have most levels. The rows are those that the model has learned. */
    static Cascade addTo(Cascade model, Dataset data, Objective objective, Predictions predictions) {
        List<FeatureEncoder> encoders = model.preprocessor().encoders();
        Stream<ObliviousTree> added = encoders.stream()
                .filter(encoder -> encoder instanceof FeatureEncoder.UnseenLevel mark && mark.levels() >= MIN_LEVELS)
                .sorted(Comparator.comparingInt(
                        mark -> -data.columns().get(mark.column()).levels()))
                .limit(model.targets().outputs() > MAX_OUTPUTS ? 0 : MAX_COLUMNS)
                .flatMap(mark -> boost(model, data, mark.column(), objective, predictions).stream()
                        .map(tree -> UnseenLevels.onlyWhereMarked(
                                tree, Preprocessor.width(encoders.subList(0, encoders.indexOf(mark))))));
        return new Cascade(
                model.preprocessor(),
                model.network(),
                Stream.concat(model.trees().stream(), added).toList());
    }

    private static List<ObliviousTree> boost(
            Cascade model, Dataset data, int column, Objective objective, Predictions predictions) {
        Rows drawn = new SelectedRows(data.rows(), SelectedRows.draw(data.size(), (double) MAX_ROWS / data.size(), 0));
        double[] levels = drawn.inputColumns()[column];
        List<RowRange> folds = new ArrayList<>();
        List<Integer> order = new ArrayList<>();
        for (int fold = 0; fold < FOLDS; fold++) {
            int own = fold;
            int start = order.size();
            IntStream.range(0, levels.length)
                    .filter(row -> levels[row] >= 0 && (int) levels[row] % FOLDS == own)
                    .forEach(order::add);
            folds.add(new RowRange(start, order.size() - start));
        }
        if (folds.stream().anyMatch(fold -> fold.count() == 0)) {
            return List.of();
        }
        Chunk rows = drawn.chunk(order.stream().mapToInt(Integer::intValue).toArray());
        Rows features = new FeatureRows(rows, model.preprocessor().encoders());
        int outputs = model.targets().outputs();
        double[] known = SoftTargets.outputsOf(predictions.flatSums(model, features), outputs, objective);
        TargetMatrix targets = new TargetMatrix(new float[known.length], new float[rows.size()]);
        IntStream.range(0, known.length).forEach(at -> targets.targets()[at] = (float) known[at]);
        Arrays.fill(targets.weights(), 1);
        Arrays.fill(rows.inputColumns()[column], Double.NaN);
        double[] sums = predictions.flatSums(model, features);

        BinnedFeatures binned = BinnedFeatures.of(
                features,
                feature -> feature == model.targets().exposureFeature() ? 1 : BINS,
                MonotoneDirections.of(data.columns(), model.preprocessor().encoders())::ofFeature);
        CrossFittedTrees boosted =
                CrossFittedTrees.boost(binned, targets, objective, sums, folds, TREES, MAX_TREES, Parallel.threads());
        double before = squaredError(SoftTargets.outputsOf(sums, outputs, objective), known);
        double after = squaredError(SoftTargets.outputsOf(boosted.outOfFoldSums(), outputs, objective), known);
        return after < (1 - MIN_GAIN) * before ? boosted.trees() : List.of();
    }

    private static double squaredError(double[] some, double[] others) {
        return IntStream.range(0, some.length)
                .mapToDouble(at -> Math.pow(some[at] - others[at], 2))
                .sum();
    }
}
