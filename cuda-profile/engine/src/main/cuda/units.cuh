// The hidden units' functions, and the outputs' losses. Codes.java repeats the three enumerations.
#pragma once

#include "table.cuh"

enum Activation { SIGMOID_UNIT, GAUSSIAN_UNIT, RELU_UNIT, TANH_UNIT };

enum Output { LINEAR_OUTPUT, SIGMOID_OUTPUT, LOGISTIC_OUTPUT, SOFTMAX_OUTPUT };

enum Loss { SQUARED_LOSS, ABSOLUTE_LOSS, HUBER_LOSS, POISSON_LOSS, TWEEDIE_LOSS, QUANTILE_LOSS };

__device__ __forceinline__ Real sigmoid(Real sum) {
    return tanh(sum / 2) / 2;
}

// Returns a unit's value, and sets its slope. `kept` is dropout's factor on a ReLU unit. NaN stays NaN.
__device__ __forceinline__ Real activate(Index activation, Real sum, Real kept, Real &slope) {
    if (activation == RELU_UNIT) {
        slope = sum > 0 ? kept : 0;
        return sum * slope;
    }
    if (activation == GAUSSIAN_UNIT) {
        const Real value = exp(-sum * sum);
        slope = -2 * sum * value;
        return value;
    }
    // The sigmoid is tanh at half the size, so one call serves both.
    const Real size = activation == SIGMOID_UNIT ? Real(0.5) : Real(1);
    const Real value = size * tanh(size * sum);
    slope = size * size - value * value;
    return value;
}

// Tally.java. Sums over rows, each counted by its weight.
struct Tally {
    double loss;
    double squared;
    double squaredDeltas;
    double worst;

    __device__ __forceinline__ void operator+=(const Tally &other) {
        loss += other.loss;
        squared += other.squared;
        squaredDeltas += other.squaredDeltas;
        worst = max(worst, other.worst);
    }
};

// NaN stays NaN.
__device__ __forceinline__ Real clamp(Real number, Real bound) {
    return number > bound ? bound : number < -bound ? -bound : number;
}

// What one output makes of its sum and its target.
struct Term {
    Real prediction, loss, delta;
};

// Codes.java.
struct Objective {
    Index output;
    double primeOffset;
    Index loss;
    double parameter;
    double maxLogMean;
    // Whether to leave out a sigmoid output's slope, so that its delta is y - t.
    Index raw;

    // As Objective.java defines it.
    __device__ __forceinline__ Term linear(Real sum, Real target) const {
        const Real p = parameter;
        const Real error = sum - target;
        if (loss == SQUARED_LOSS) {
            return {sum, error * error / 2, error};
        }
        if (loss == HUBER_LOSS) {
            const Real delta = clamp(error, p);
            return {sum, delta * (error - delta / 2), delta};
        }
        if (loss == ABSOLUTE_LOSS || loss == QUANTILE_LOSS) {
            const Real above = loss == ABSOLUTE_LOSS ? 1 : 1 - p;
            const Real below = loss == ABSOLUTE_LOSS ? -1 : -p;
            const Real delta = error > 0 ? above : error < 0 ? below : error;
            return {sum, delta * error, delta};
        }
        const Real z = clamp(sum, maxLogMean);
        const Real mean = exp(z);
        const Real logTarget = target > 0 ? log(target) : 0;
        if (loss == POISSON_LOSS) {
            return {mean, mean - target + (target > 0 ? target * (logTarget - z) : 0), mean - target};
        }
        const Real power = exp((1 - p) * z);
        const Real atTarget = target * exp((1 - p) * logTarget) / ((1 - p) * (2 - p));
        return {mean, power * (mean / (2 - p) - target / (1 - p)) + atTarget, power * (mean - target)};
    }

    // Writes one row's weighted deltas, and adds to the tally. From one output to the next, the sums and the deltas
    // are `pitch` apart.
    __device__ __forceinline__ void toDeltas(
        const Table &table, Index row, const Real *sums, Real *deltas, Index pitch, Tally &tally) const {
        const int outputs = table.outputs;
        Real largest = *sums;
        Real powers = 0;
        if (output == SOFTMAX_OUTPUT) {
            for (int o = 1; o < outputs; o++) {
                largest = max(largest, sums[o * pitch]);
            }
            for (int o = 0; o < outputs; o++) {
                powers += exp(sums[o * pitch] - largest);
            }
        }
        const Real logarithm = log(powers);
        const Real weight = table.weight(row);
        Real total = 0, squared = 0, squaredDeltas = 0, worst = 0;
#pragma unroll 1
        for (int o = 0; o < outputs; o++) {
            const Real z = sums[o * pitch];
            const Real target = *line(table.target(row), o);
            Term term;
            if (output == SOFTMAX_OUTPUT) {
                const Real y = exp(z - largest) / powers;
                term = {y, target * (logarithm + (largest - z)), y - target};
            } else if (output == LOGISTIC_OUTPUT) {
                const Real y = sigmoid(z) + Real(0.5);
                term = {y, log1p(exp(-fabs(z))) + (max(z, Real(0)) - target * z), y - target};
            } else if (output == SIGMOID_OUTPUT) {
                const Real y = sigmoid(z);
                const Real slope = raw ? 1 : Real(0.25) - y * y + Real(primeOffset);
                term = {y, (y - target) * (y - target) / 2, (y - target) * slope};
            } else {
                term = linear(z, target);
            }
            const Real error = term.prediction - target;
            deltas[o * pitch] = weight * term.delta;
            total += term.loss;
            squared += error * error;
            squaredDeltas += term.delta * term.delta;
            worst = max(worst, fabs(error));
        }
        if (weight > 0) {
            tally += {weight * total, weight * squared, weight * squaredDeltas, worst};
        }
    }
};
