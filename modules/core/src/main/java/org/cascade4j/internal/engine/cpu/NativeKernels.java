package org.cascade4j.internal.engine.cpu;

import org.cascade4j.Activation;
import org.cascade4j.Loss;
import org.cascade4j.Output;
import org.cascade4j.internal.engine.common.Arena;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.UnitRange;

/** The float32 steps by {@link KernelLibrary}, in place. Gaussian units, dropout and the rarer losses are left to {@link FloatKernels}. */
final class NativeKernels implements Kernels {
    private static final int ERROR_SUMS = 3;

    private final int set;
    private final Objective objective;
    private final int outputs;
    private final int width;
    private final Kernels inJava;
    private final NativeBuffer errors;

    NativeKernels(InstructionSet set, Arena arena, Objective objective, int outputs, int width) {
        if (width % Tiling.VECTOR != 0) {
            throw new IllegalArgumentException("a tile of " + width + " examples is not of whole vectors");
        }
        this.set = set.index();
        this.objective = objective;
        this.outputs = outputs;
        this.width = width;
        inJava = new FloatKernels(objective, outputs, width);
        errors = new NativeBuffer(arena, ERROR_SUMS);
    }

    private static boolean isNative(UnitRange span, DropoutMasks masks) {
        return span.activation() != Activation.GAUSSIAN && !masks.active();
    }

    /** As {@code kernels.h} has it. */
    private static int code(Activation activation) {
        return switch (activation) {
            case SIGMOID -> 0;
            case TANH -> 1;
            case RELU -> 2;
            case GAUSSIAN -> throw new IllegalArgumentException("Gaussian units have no native kernel");
        };
    }

    private static int code(Output output) {
        return switch (output) {
            case LINEAR -> 0;
            case SIGMOID -> 1;
            case LOGISTIC -> 2;
            case SOFTMAX -> 3;
        };
    }

    /** Of so many of a tile's rows, from this one on. */
    private long address(Matrix tile, int row, int rows) {
        return tile.block().address(tile.index(row, 0), rows * width);
    }

    @Override
    public void activate(Matrix sums, UnitRange span, DropoutMasks masks) {
        if (isNative(span, masks)) {
            KernelLibrary.activate(set, code(span.activation()), address(sums, 0, span.size()), span.size() * width);
        } else {
            inJava.activate(sums, span, masks);
        }
    }

    @Override
    public void applySlopes(Matrix deltas, Matrix activations, UnitRange span, DropoutMasks masks) {
        if (isNative(span, masks)) {
            KernelLibrary.applySlopes(
                    set,
                    code(span.activation()),
                    address(deltas, 0, span.size()),
                    address(activations, 0, span.size()),
                    span.size() * width);
        } else {
            inJava.applySlopes(deltas, activations, span, masks);
        }
    }

    @Override
    public void addCurvature(Matrix deltas, Matrix activations, Matrix weights, double[] curvatures, Matrix squares) {
        for (int unit = 0; unit < curvatures.length; unit++) {
            KernelLibrary.addCurvature(
                    set,
                    (float) curvatures[unit],
                    address(deltas, unit, 1),
                    address(activations, unit, 1),
                    address(weights, 0, 1),
                    address(squares, unit, 1),
                    width);
        }
    }

    @Override
    public void toDeltas(Matrix sums, Matrix targets, ErrorAccumulator errorSums, boolean raw) {
        if (!objective.loss().equals(Loss.SQUARED)) {
            inJava.toDeltas(sums, targets, errorSums, raw);
            return;
        }
        KernelLibrary.toDeltas(
                set,
                code(objective.output()),
                objective.output() == Output.SIGMOID && !raw,
                (float) objective.primeOffset(),
                address(sums, 0, outputs),
                address(targets, 0, outputs + 1),
                outputs,
                width,
                errors.address(0, ERROR_SUMS));
        errorSums.add(errors.get(0), errors.get(1), errors.get(2));
    }
}
