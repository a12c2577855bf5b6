package org.cascade4j.internal.engine.nd4j;

import org.cascade4j.Loss;
import org.cascade4j.Output;
import org.cascade4j.internal.engine.common.Arena;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.ErrorSums;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.impl.reduce.same.Max;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.ops.transforms.Transforms;

/** The output functions and their losses as ND4J ops, for blocks of one size. */
final class Nd4jLoss {
    private final Objective objective;

    /** These two are [rows, outputs]. */
    private final INDArray work;

    private final INDArray factors;

    /** [rows, 1]. */
    private final INDArray perRow;

    Nd4jLoss(Objective objective, int rows, int outputs, Arena arena) {
        this.objective = objective;
        work = arena.zeros(rows, outputs);
        factors = arena.zeros(rows, outputs);
        perRow = arena.zeros(rows, 1);
    }

    /** f(z) = tanh(z/2)/2, in place. */
    static INDArray sigmoid(INDArray sums) {
        return Transforms.tanh(sums.muli(0.5), false).muli(0.5);
    }

    /**
     * Replaces the outputs' sums, [rows, outputs], by their deltas, not yet multiplied by the rows' weights.
     *
     * @param raw whether to leave out a sigmoid output's slope
     */
    ErrorSums toDeltas(INDArray sums, RowBlock block, boolean raw) {
        boolean linear = objective.output() == Output.LINEAR;
        boolean logLink = linear && objective.loss().hasLogLink();
        double loss = 0;
        switch (objective.output()) {
            case LINEAR -> loss = logLink ? deviance(sums, block) : 0;
            case SIGMOID -> sigmoid(sums);
            case LOGISTIC -> loss = logistic(sums, block);
            case SOFTMAX -> loss = softmax(sums, block);
        }
        INDArray errors = sums.subi(block.targets());
        double worst = errors.amaxNumber().doubleValue();
        double squared = total(work.assign(errors).muli(errors), block);
        if (objective.output() == Output.SIGMOID) {
            loss = squared / 2;
            work.assign(errors).addi(block.targets());
            if (!raw) {
                errors.muli(work.muli(work).rsubi(0.25 + objective.primeOffset()));
            }
        } else if (logLink) {
            errors.muli(factors);
        } else if (linear) {
            loss = objective.loss().equals(Loss.SQUARED) ? squared / 2 : robust(errors, block);
        }
        return new ErrorSums(loss, squared, worst);
    }

    /** The absolute, Huber and quantile losses, of the errors, which become the deltas. */
    private double robust(INDArray errors, RowBlock block) {
        double p = objective.loss().parameter();
        INDArray deltas = factors.assign(errors);
        if (objective.loss().kind() == Loss.Kind.HUBER) {
            clamp(deltas, p);
            work.assign(deltas).muli(-0.5).addi(errors);
        } else {
            Transforms.sign(deltas, false);
            if (objective.loss().kind() == Loss.Kind.QUANTILE) {
                // 1 - p where the sign is 1, and -p where it is -1.
                deltas.muli(work.assign(deltas).muli(0.5 - p).addi(0.5));
            }
            work.assign(errors);
        }
        double loss = total(work.muli(deltas), block);
        errors.assign(deltas);
        return loss;
    }

    /** Replaces the sums z by the means e^z, and leaves e^((1-p)z), by which an error becomes a delta, in the factors. */
    private double deviance(INDArray sums, RowBlock block) {
        INDArray targets = block.targets();
        boolean poisson = objective.loss().kind() == Loss.Kind.POISSON;
        double p = poisson ? 1 : objective.loss().parameter();
        INDArray z = clamp(sums, Objective.MAX_LOG_MEAN);
        Transforms.exp(factors.assign(z).muli(1 - p), false);
        if (poisson) {
            // The floor only keeps the logarithm of a zero target finite, so that the product is zero.
            Transforms.log(Transforms.max(work.assign(targets), Float.MIN_NORMAL, false), false);
            work.subi(z).subi(1).muli(targets);
            return total(work.addi(Transforms.exp(z, false)), block);
        }
        double atTargets = total(Transforms.pow(work.assign(targets), 2 - p, false), block) / ((1 - p) * (2 - p));
        work.assign(targets).muli((2 - p) / (p - 1)).addi(Transforms.exp(z, false));
        return total(work.muli(factors), block) / (2 - p) + atTargets;
    }

    /** In place. ND4J's min and max lose a NaN, which adding zero times the number brings back. */
    private INDArray clamp(INDArray numbers, double bound) {
        work.assign(numbers).muli(0);
        return Transforms.min(Transforms.max(numbers, -bound, false), bound, false)
                .addi(work);
    }

    /** The loss is log(1 + e^-|z|) + |z|/2 + (1/2 - t)·z, in which nothing overflows. */
    private double logistic(INDArray sums, RowBlock block) {
        double loss = total(work.assign(block.targets()).rsubi(0.5).muli(sums), block);
        loss += total(Transforms.abs(work.assign(sums), false), block) / 2;
        Transforms.exp(Transforms.abs(work.assign(sums), false).negi(), false);
        loss += total(Transforms.log(work.addi(1), false), block);
        sigmoid(sums).addi(0.5);
        return loss;
    }

    private double softmax(INDArray sums, RowBlock block) {
        INDArray flat = perRow.reshape('f', new long[] {sums.rows()});
        Nd4j.exec(new Max(sums, flat, 1));
        sums.subiColumnVector(perRow);
        double picked = total(work.assign(sums).muli(block.targets()), block);
        Transforms.exp(sums, false).sum(flat, 1);
        sums.diviColumnVector(perRow);
        return total(Transforms.log(perRow, false), block) - picked;
    }

    /** The weighted sum of an array with one row for each example, which it overwrites. */
    private static double total(INDArray terms, RowBlock block) {
        return terms.muliColumnVector(block.weights()).sumNumber().doubleValue();
    }
}
