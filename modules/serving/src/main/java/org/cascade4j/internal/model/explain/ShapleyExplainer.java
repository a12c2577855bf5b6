package org.cascade4j.internal.model.explain;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.cascade4j.internal.model.Background;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.forecast.Forecaster;
import org.cascade4j.internal.util.Vectors;

/**
 * Explains predictions by the Shapley values of their columns, against a {@link Background}. The values of a sum are the
 * sums of its parts' values, so each boosted tree is explained by itself, exactly. The networks' values are exact
 * where that is quick, and else estimated. They always add up to the prediction, and depend on no other row. Safe for
 * several threads.
 */
public final class ShapleyExplainer {
    private final Cascade model;
    private final FeatureOwners owners;
    private final Contributions networks;
    private final List<TreeShapley> trees;
    private final double[] meanSums;
    private final double meanLogExposure;

    public ShapleyExplainer(Cascade model, Background background) {
        this(model, background.rows(), NetworkMethods::choose);
    }

    ShapleyExplainer(Cascade model, double[][] rows, BiFunction<Cascade, double[][], Contributions> networkMethod) {
        if (rows[0].length != model.preprocessor().columns()) {
            throw new IllegalArgumentException("the background and the model differ in their columns");
        }
        this.model = model;
        owners = new FeatureOwners(model.preprocessor());
        double[][] features = Arrays.stream(rows).map(model::encode).toArray(double[][]::new);
        networks = networkMethod.apply(model, rows);
        trees = model.trees().stream()
                .map(tree -> new TreeShapley(tree, owners, features))
                .toList();
        meanSums = new double[model.topology().outputs()];
        for (double[] each : features) {
            double[] sums = model.sums(each);
            Arrays.setAll(meanSums, output -> meanSums[output] + sums[output] / rows.length);
        }
        meanLogExposure = Arrays.stream(features)
                .mapToDouble(each -> Math.log(model.targets().exposure(each)))
                .average()
                .orElseThrow();
    }

    public ContributionScale scale(int target) {
        if (!model.classes().isEmpty()) {
            return ContributionScale.LOG_ODDS;
        }
        return switch (model.targets().link()) {
            case IDENTITY -> ContributionScale.VALUE;
            case LOG, LOG_MEAN ->
                model.targets().shifts().get(target) > 0 ? ContributionScale.LOG1P : ContributionScale.LOG;
        };
    }

    /**
     * Explains a target's value, the second of its two classes, or the most probable of more.
     *
     * @param row one number for each column
     */
    public Attribution explain(double[] row, int target) {
        List<Integer> classes = model.classes();
        if (classes.isEmpty()) {
            return explainValue(row, target);
        }
        int first = classes.subList(0, target).stream().reduce(0, Integer::sum);
        int count = classes.get(target);
        return explain(
                row,
                target,
                count == 2 ? 1 : Vectors.argMax(model.predict(model.encode(row)), first, first + count) - first);
    }

    /** Explains the log odds of one class of a target. */
    public Attribution explain(double[] row, int target, int classIndex) {
        Objects.checkIndex(classIndex, model.classes().get(target));
        ExplainedQuantity logOdds =
                ExplainedQuantity.logOdds(model.targets(), target, classIndex, meanSums, model.sums(model.encode(row)));
        return new Attribution(classIndex, logOdds.base(), contributions(row, logOdds));
    }

    /**
     * A value's attribution where the row may continue a series. The forecast's regressors take their share of their own effects,
     * and the time column takes the rest of the difference.
     */
    public Attribution withForecast(Attribution ofCascade, double[] row, int target, Forecaster forecaster) {
        if (forecaster.continuedBy(row) == null) {
            return ofCascade;
        }
        double plain = model.predict(model.encode(row))[target];
        double total = onScale(forecaster.predict(row, plain), target);
        double[] contributions = ofCascade.contributions().clone();
        for (int column = 0; column < row.length; column++) {
            if (!forecaster.layout().keyColumns().contains(column)) {
                double[] without = row.clone();
                without[column] = Double.NaN;
                contributions[column] = (1 - forecaster.weight()) * contributions[column]
                        + total
                        - onScale(forecaster.predict(without, plain), target);
            }
        }
        contributions[forecaster.layout().timeColumn()] +=
                total - ofCascade.base() - Arrays.stream(contributions).sum();
        return new Attribution(Attribution.NO_CLASS, ofCascade.base(), contributions);
    }

    /** What a row's base and contributions add up to, before any forecast. The class is ignored for a value. */
    public double total(double[] row, int target, int classIndex) {
        double[] prediction = model.predict(model.encode(row));
        if (model.classes().isEmpty()) {
            return onScale(prediction[target], target);
        }
        int first = model.classes().subList(0, target).stream().reduce(0, Integer::sum);
        double others = IntStream.range(0, model.classes().get(target))
                .filter(other -> other != classIndex)
                .mapToDouble(other -> prediction[first + other])
                .sum();
        return Math.log(prediction[first + classIndex] + Double.MIN_NORMAL) - Math.log(others + Double.MIN_NORMAL);
    }

    private double onScale(double prediction, int target) {
        return scale(target) == ContributionScale.VALUE
                ? prediction
                : Math.log(Math.max(prediction + model.targets().shifts().get(target), Double.MIN_NORMAL));
    }

    private Attribution explainValue(double[] row, int target) {
        TargetCoding coding = model.targets();
        double[] features = model.encode(row);
        ExplainedQuantity value = ExplainedQuantity.value(coding, target, meanSums, model.sums(features));
        double[] contributions = contributions(row, value);
        if (coding.exposureFeature() == TargetCoding.NO_EXPOSURE || scale(target) == ContributionScale.VALUE) {
            return new Attribution(Attribution.NO_CLASS, value.base(), contributions);
        }
        owners.credit(contributions, coding.exposureFeature(), Math.log(coding.exposure(features)) - meanLogExposure);
        return new Attribution(Attribution.NO_CLASS, value.base() + meanLogExposure, contributions);
    }

    private double[] contributions(double[] row, ExplainedQuantity quantity) {
        double[] contributions = new double[row.length];
        networks.addTo(contributions, row, quantity.outputWeights());
        double[] features = model.encode(row);
        double[] byFeature = new double[features.length];
        trees.forEach(tree -> tree.addTo(byFeature, features, quantity.outputWeights()));
        for (int feature = 0; feature < byFeature.length; feature++) {
            owners.credit(contributions, feature, byFeature[feature]);
        }
        return contributions;
    }
}
