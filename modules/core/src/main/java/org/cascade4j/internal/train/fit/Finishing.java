package org.cascade4j.internal.train.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.cascade4j.Algorithm;
import org.cascade4j.Precision;
import org.cascade4j.Setting;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.ObliviousTree;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.plan.TargetPreparation;
import org.cascade4j.internal.plan.Trends;

/** What is done to a grown model, whatever its algorithm. */
public final class Finishing {
    private Finishing() {}

    /** Gives it back the trends that were taken out of its targets. */
    public static TrainingProblem.Solution withTrends(TrainingProblem problem, TrainingProblem.Solution grown) {
        Trends trends = problem.plan().targets().trends();
        if (trends.lines().isEmpty()) {
            return grown;
        }
        new SelectedRows(problem.given().all(), grown.heldOutRows()).forEachChunk((first, chunk) -> {
            double[] row = new double[chunk.inputs()];
            double[] targets = new double[chunk.targets()];
            for (int i = 0; i < chunk.size(); i++) {
                chunk.read(i, row, targets);
                trends.addTo(
                        grown.heldOutSums().get(first + i), row, grown.cascade().targets());
            }
        });
        IdentityHashMap<Cascade, Cascade> heldOutModels = new IdentityHashMap<>();
        return new TrainingProblem.Solution(
                trends.addTo(grown.cascade()),
                grown.growth(),
                grown.engine(),
                grown.heldOutRows(),
                grown.heldOutSums(),
                grown.heldOutModels().stream()
                        .map(model -> heldOutModels.computeIfAbsent(model, trends::addTo))
                        .toList(),
                grown.refitted());
    }

    /** Makes its predictions add up to the targets, rounds its weights, and corrects it for unseen levels. */
    public static TrainingProblem.Solution apply(TrainingProblem problem, TrainingProblem.Solution grown) {
        Cascade model = grown.cascade();
        Predictions predictions = problem.predictions(grown.engine());
        double[] offsets = TargetPreparation.predictsMean(problem.settings(), model.classes())
                ? TargetTotals.offsets(model, problem.given(), problem.bounds(), predictions)
                : new double[model.targets().outputs()];
        Network network = model.network().plus(offsets);
        // Training in float32 saw the weights in float32, and rounding them to it lets a file hold them in half the
        // room.
        network = problem.settings().get(Setting.PRECISION) == Precision.FLOAT32 ? network.roundedToFloats() : network;
        grown.heldOutSums().forEach(sums -> Arrays.setAll(sums, output -> sums[output] + offsets[output]));
        List<ObliviousTree> trees = new ArrayList<>(model.trees());
        problem.bounds()
                .steps()
                .forEach(step -> step.asTree(model.preprocessor()).ifPresent(trees::add));
        Cascade whole = new Cascade(model.preprocessor(), network, trees);
        return new TrainingProblem.Solution(
                // A compact model has learned its unseen levels with the rest, within its bytes.
                problem.settings().get(Setting.ALGORITHM) == Algorithm.COMPACT
                        ? BFloat16Rounding.of(whole)
                        : UnseenLevels.corrected(whole, problem.given().learnable(), predictions),
                grown.growth(),
                grown.engine(),
                grown.heldOutRows(),
                grown.heldOutSums(),
                grown.heldOutModels(),
                grown.refitted());
    }
}
