package org.cascade4j.cli.internal;

import org.cascade4j.tabular.BatchPredictor;
import org.cascade4j.tabular.Evaluator;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.internal.display.Words;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how a probability becomes one of two classes. */
final class ThresholdFlags {
    @Option(
            names = "--threshold",
            paramLabel = "P",
            description = "Choose the positive class from this probability up (default: the likelier class).")
    private @Nullable Double threshold;

    @Option(
            names = "--positive",
            paramLabel = "CLASS",
            description = "The class that thresholds are about (default: the second of the two, such as yes or 1).")
    private @Nullable String positive;

    BatchPredictor applyTo(BatchPredictor predictor) {
        BatchPredictor chosen = positive == null ? predictor : predictor.withPositiveClass(positive);
        return threshold == null ? chosen : chosen.withThreshold(threshold);
    }

    Evaluator applyTo(Evaluator evaluator) {
        Evaluator chosen = positive == null ? evaluator : evaluator.withPositiveClass(positive);
        return threshold == null ? chosen : chosen.withThreshold(threshold);
    }

    /** Says which class a threshold is about, if the user did not. */
    void explain(TableModel model, Console console) {
        if (threshold != null && positive == null && model.targets().size() == 1) {
            console.note("The threshold is on the probability of "
                    + Words.quote(model.classes().get(1)) + "; --positive chooses the other class");
        }
    }
}
