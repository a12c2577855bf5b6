package org.cascade4j.internal.engine.cpu;

import java.util.Arrays;
import org.cascade4j.Loss;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.UnitRange;
import org.jspecify.annotations.Nullable;

/**
 * The float32 steps. The JIT compiler vectorises loops over Java arrays only, so each step copies its part of the tile
 * out of native memory and back, which is cheap while the tile is in cache. See {@link FloatMath} for the loops' rules.
 */
final class FloatKernels implements Kernels {
    /** Long enough to hide a loop's scalar ends, and short enough that two such arrays stay in the first-level cache. */
    private static final int RUN = 2048;

    private final float[] first = new float[RUN];
    private final float[] second = new float[RUN];
    private final float[] third = new float[RUN];
    private final int width;
    private final int unitsPerRun;
    private final FloatLoss loss;

    /** For the losses other than squared error, which are too rare and too varied for loops of their own. */
    private final @Nullable DoubleKernels exactLoss;

    /** The sums of Gaussian units, [units, width], since a value does not say which side of the peak it is on. */
    private float[] kept = {};

    FloatKernels(Objective objective, int outputs, int width) {
        this.width = width;
        unitsPerRun = RUN / width;
        loss = new FloatLoss(objective, outputs, width);
        exactLoss = objective.loss().equals(Loss.SQUARED) ? null : new DoubleKernels(objective, outputs, width);
    }

    @Override
    public void activate(Matrix sums, UnitRange span, DropoutMasks masks) {
        for (int done = 0; done < span.size(); done += unitsPerRun) {
            int units = Math.min(unitsPerRun, span.size() - done);
            int count = units * width;
            sums.block().read(sums.index(done, 0), first, count);
            switch (span.activation()) {
                case SIGMOID -> FloatMath.sigmoid(first, count);
                case GAUSSIAN -> gaussian(span.start() + done, count);
                case RELU -> relu(span.start() + done, units, masks);
                case TANH -> FloatMath.tanh(first, count);
            }
            sums.block().write(sums.index(done, 0), first, count);
        }
    }

    private void gaussian(int unit, int count) {
        if (kept.length < unit * width + count) {
            kept = Arrays.copyOf(kept, 2 * (unit * width + count));
        }
        System.arraycopy(first, 0, kept, unit * width, count);
        negatedSquares(first, count);
        FloatMath.exp(first, count);
    }

    private void relu(int firstUnit, int units, DropoutMasks masks) {
        if (!masks.active()) {
            rectify(first, units * width);
            return;
        }
        for (int unit = 0; unit < units; unit++) {
            masks.read(firstUnit + unit, second, unit * width);
        }
        rectify(first, second, (float) masks.scale(), units * width);
    }

    @Override
    public void applySlopes(Matrix deltas, Matrix activations, UnitRange span, DropoutMasks masks) {
        for (int done = 0; done < span.size(); done += unitsPerRun) {
            int count = Math.min(unitsPerRun, span.size() - done) * width;
            deltas.block().read(deltas.index(done, 0), first, count);
            activations.block().read(activations.index(done, 0), second, count);
            switch (span.activation()) {
                case SIGMOID -> sigmoidSlopes(first, second, 0.25f, count);
                case TANH -> sigmoidSlopes(first, second, 1, count);
                case RELU -> reluSlopes(first, second, (float) masks.scale(), count);
                case GAUSSIAN -> {
                    System.arraycopy(kept, (span.start() + done) * width, third, 0, count);
                    gaussianSlopes(first, second, third, count);
                }
            }
            deltas.block().write(deltas.index(done, 0), first, count);
        }
    }

    @Override
    public void addCurvature(Matrix deltas, Matrix activations, Matrix weights, double[] curvatures, Matrix squares) {
        weights.block().read(weights.offset(), third, width);
        for (int unit = 0; unit < curvatures.length; unit++) {
            deltas.block().read(deltas.index(unit, 0), first, width);
            activations.block().read(activations.index(unit, 0), second, width);
            addCurvature(first, second, third, (float) curvatures[unit], width);
            deltas.block().write(deltas.index(unit, 0), first, width);
            squares.block().write(squares.index(unit, 0), second, width);
        }
    }

    private static void addCurvature(float[] deltas, float[] values, float[] weights, float curvature, int count) {
        for (int i = 0; i < count; i++) {
            deltas[i] += curvature * weights[i] * values[i];
            values[i] *= values[i];
        }
    }

    private static void negatedSquares(float[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] *= -values[i];
        }
    }

    private static void rectify(float[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = (values[i] + Math.abs(values[i])) * 0.5f;
        }
    }

    private static void rectify(float[] values, float[] mask, float scale, int count) {
        float half = scale / 2;
        for (int i = 0; i < count; i++) {
            values[i] = (values[i] + Math.abs(values[i])) * half * mask[i];
        }
    }

    /** The slope of the sigmoid and of tanh is that at 0, less the value's square. */
    private static void sigmoidSlopes(float[] deltas, float[] values, float steepest, int count) {
        for (int i = 0; i < count; i++) {
            deltas[i] *= steepest - values[i] * values[i];
        }
    }

    /** Branch-free ReLU slope: {@code scale} where the unit is active, else 0. */
    private static void reluSlopes(float[] deltas, float[] values, float scale, int count) {
        for (int i = 0; i < count; i++) {
            deltas[i] *= Math.min(values[i] * 1e30f, scale);
        }
    }

    private static void gaussianSlopes(float[] deltas, float[] values, float[] sums, int count) {
        for (int i = 0; i < count; i++) {
            deltas[i] *= -2 * sums[i] * values[i];
        }
    }

    @Override
    public void toDeltas(Matrix sums, Matrix targets, ErrorAccumulator errorSums, boolean raw) {
        if (exactLoss == null) {
            loss.toDeltas(sums, targets, errorSums, raw);
        } else {
            exactLoss.toDeltas(sums, targets, errorSums, raw);
        }
    }
}
