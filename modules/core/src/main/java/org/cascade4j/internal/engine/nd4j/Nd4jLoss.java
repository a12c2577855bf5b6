package org.cascade4j.internal.engine.nd4j;

import org.cascade4j.Output;
import org.cascade4j.internal.memory.Arena;
import org.cascade4j.spi.engine.ErrorSums;
import org.cascade4j.spi.engine.Objective;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.impl.reduce.same.Max;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.ops.transforms.Transforms;

/** The output functions and their losses as ND4J ops. */
final class Nd4jLoss {
    private final Objective objective;
    private final INDArray targets;
    private final INDArray rowWeights;
    /** [N, outputs]. */
    private final INDArray work;
    /** [N, 1]. */
    private final INDArray perRow;

    Nd4jLoss(Objective objective, INDArray targets, INDArray rowWeights, Arena arena) {
        this.objective = objective;
        this.targets = targets;
        this.rowWeights = rowWeights;
        work = arena.zeros(targets.rows(), targets.columns());
        perRow = arena.zeros(targets.rows(), 1);
    }

    /** f(z) = tanh(z/2)/2, in place. */
    static INDArray sigmoid(INDArray sums) {
        return Transforms.tanh(sums.muli(0.5), false).muli(0.5);
    }

    /** Replaces the outputs' sums, [N, outputs], by their deltas, not yet multiplied by the rows' weights. */
    ErrorSums toDeltas(INDArray sums, boolean raw) {
        double crossEntropy = 0;
        switch (objective.output()) {
            case LINEAR -> {}
            case SIGMOID -> sigmoid(sums);
            case LOGISTIC -> crossEntropy = logistic(sums);
            case SOFTMAX -> crossEntropy = softmax(sums);
        }
        INDArray misses = sums.subi(targets);
        double worst = misses.amaxNumber().doubleValue();
        double squared = total(work.assign(misses).muli(misses));
        if (objective.output() == Output.SIGMOID && !raw) {
            work.assign(misses).addi(targets);
            misses.muli(work.muli(work).rsubi(0.25 + objective.primeOffset()));
        }
        boolean quadratic = objective.output() == Output.LINEAR || objective.output() == Output.SIGMOID;
        return new ErrorSums(quadratic ? squared / 2 : crossEntropy, squared, worst);
    }

    /** The loss is log(1 + e^-|z|) + |z|/2 + (1/2 - t)·z, in which nothing overflows. */
    private double logistic(INDArray sums) {
        double loss = total(work.assign(targets).rsubi(0.5).muli(sums));
        loss += total(Transforms.abs(work.assign(sums), false)) / 2;
        Transforms.exp(Transforms.abs(work.assign(sums), false).negi(), false);
        loss += total(Transforms.log(work.addi(1), false));
        sigmoid(sums).addi(0.5);
        return loss;
    }

    private double softmax(INDArray sums) {
        INDArray flat = perRow.reshape('f', new long[] {sums.rows()});
        Nd4j.exec(new Max(sums, flat, 1));
        sums.subiColumnVector(perRow);
        double picked = total(work.assign(sums).muli(targets));
        Transforms.exp(sums, false).sum(flat, 1);
        sums.diviColumnVector(perRow);
        return total(Transforms.log(perRow, false)) - picked;
    }

    /** The weighted sum of an array with one row for each example, which it overwrites. */
    private double total(INDArray terms) {
        return terms.muliColumnVector(rowWeights).sumNumber().doubleValue();
    }
}
