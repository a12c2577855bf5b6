package org.cascade4j.internal.model.explain;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.cascade4j.Output;
import org.cascade4j.internal.model.Scale;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.network.Activations;

/**
 * A value or a class's log odds, as a linear function of the outputs' sums. The function is exact at two points: the
 * background's mean sums, and one row's sums.
 *
 * @param base the quantity at the background's mean sums
 * @param outputWeights how much the quantity rises with each output's sum
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record ExplainedQuantity(double base, double[] outputWeights) {
    static ExplainedQuantity value(TargetCoding coding, int target, double[] meanSums, double[] sums) {
        Scale scale = coding.scales().get(target);
        DoubleUnaryOperator value = sum -> {
            double linked = scale.offset()
                    + scale.divisor() * (coding.output() == Output.SIGMOID ? Activations.sigmoid(sum) : sum);
            return switch (coding.link()) {
                case IDENTITY -> linked;
                case LOG, LOG_MEAN ->
                    Math.max(Math.log(coding.shifts().get(target)), Math.min(linked, TargetCoding.MAX_LOGARITHM));
            };
        };
        double[] weights = new double[sums.length];
        weights[target] = Secants.slope(value, meanSums[target], sums[target]);
        return new ExplainedQuantity(value.applyAsDouble(meanSums[target]), weights);
    }

    /**
     * The log odds are the class's logit less the log-sum-exp of the others. That changes by exactly a weighted mean of
     * their changes, if each weight is the logarithmic mean of that class's two shares among them (the Sato-Vartia index).
     */
    static ExplainedQuantity logOdds(
            TargetCoding coding, int target, int classIndex, double[] meanSums, double[] sums) {
        int first = coding.classes().subList(0, target).stream().reduce(0, Integer::sum);
        int[] sources = Arrays.copyOfRange(
                coding.sources(), first, first + coding.classes().get(target));
        double[] before = logits(coding, sources, meanSums);
        double[] after = logits(coding, sources, sums);
        double own = before[classIndex];
        before[classIndex] = Double.NEGATIVE_INFINITY;
        after[classIndex] = Double.NEGATIVE_INFINITY;
        double othersBefore = Activations.logSumExp(before);
        double othersAfter = Activations.logSumExp(after);

        double[] shares = new double[sources.length];
        Arrays.setAll(
                shares,
                other -> other == classIndex
                        ? 0
                        : Secants.slope(Math::exp, before[other] - othersBefore, after[other] - othersAfter));
        double total = Arrays.stream(shares).sum();
        double[] weights = new double[sums.length];
        for (int each = 0; each < sources.length; each++) {
            if (sources[each] != TargetCoding.NO_OUTPUT) {
                weights[sources[each]] = coding.logitFactor() * (each == classIndex ? 1 : -shares[each] / total);
            }
        }
        return new ExplainedQuantity(own - othersBefore, weights);
    }

    private static double[] logits(TargetCoding coding, int[] sources, double[] sums) {
        return Arrays.stream(sources)
                .mapToDouble(source -> source == TargetCoding.NO_OUTPUT ? 0 : coding.logitFactor() * sums[source])
                .toArray();
    }
}
