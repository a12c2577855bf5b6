package org.cascade4j.tabular;

import java.util.ArrayList;
import java.util.List;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.tabular.internal.score.DecisionRule;
import org.cascade4j.tabular.internal.score.EvaluationTally;
import org.cascade4j.tabular.internal.score.RowScanner;
import org.cascade4j.tabular.source.TableSource;
import org.jspecify.annotations.Nullable;

/** Measures a model on tables that have its target. It is immutable. */
public final class Evaluator {
    static final Warning CLASS_WEIGHTS_SHIFT = new Warning(
                    "class weights shift the probabilities toward the classes that they favour, so they are not calibrated")
            .withHint("threshold", "trades precision for recall without that");
    private final TableModel model;
    private final DecisionRule rule;
    private final @Nullable String weight;
    private final @Nullable Double level;

    /** An evaluator that chooses the likeliest class, and weights rows by the column that training did, if they have it. */
    public Evaluator(TableModel model) {
        this(model, DecisionRule.LIKELIEST, null, null);
    }

    private Evaluator(TableModel model, DecisionRule rule, @Nullable String weight, @Nullable Double level) {
        this.model = model;
        this.level = level;
        this.rule = rule;
        this.weight = weight;
    }

    /**
     * Returns an evaluator that chooses the positive class from this probability up.
     *
     * @throws InvalidInputException unless it is from 0 to 1, and each target has two classes
     */
    public Evaluator withThreshold(double probability) {
        return new Evaluator(
                model, rule.withThreshold(probability, model.schema().targets()), weight, level);
    }

    /**
     * Returns an evaluator whose thresholds, PR-AUC and calibration are about this class, rather than the second of
     * {@link TableModel#classes()}.
     *
     * @throws InvalidInputException unless the model has one target, with this class and one other
     */
    public Evaluator withPositiveClass(String label) {
        return new Evaluator(model, rule.withPositive(label, model.schema().targets()), weight, level);
    }

    /** Returns an evaluator that weights the rows by this column. Rows of weight 0 are left out. */
    public Evaluator withWeight(String column) {
        return new Evaluator(model, rule, column, level);
    }

    /**
     * Returns an evaluator that also measures the coverage and the width of the intervals at this level, such as 0.9.
     *
     * @throws InvalidInputException as {@link Prediction#interval} does
     */
    public Evaluator withInterval(double probability) {
        model.requireIntervals(probability);
        return new Evaluator(model, rule, weight, probability);
    }

    /**
     * Measures the model on a table, or on its test rows if the file has its own split.
     *
     * @throws InvalidInputException if the table cannot be read, or has no row with a target that the model knows
     */
    public Evaluation evaluate(TableSource data) {
        EvaluationTally tally = new EvaluationTally(model.trained(), rule);
        try (RowScanner scanner = RowScanner.withTargets(model.trained(), data, weight)) {
            scanner.forEachRemaining(row -> {
                if (row.prediction() != null) {
                    tally.add(row.inputs(), row.targets(), row.prediction(), row.weight());
                    if (level != null) {
                        tally.addIntervals(row.inputs(), row.targets(), row.prediction(), row.weight(), level);
                    }
                }
            });
            scanner.requireKnownTarget();
            List<Warning> warnings = new ArrayList<>(scanner.warnings());
            if (model.trained().profile().classWeighted()) {
                warnings.add(CLASS_WEIGHTS_SHIFT);
            }
            return new Evaluation(model, tally, tally.sample(List.of(), false), scanner.drift(), warnings);
        }
    }
}
