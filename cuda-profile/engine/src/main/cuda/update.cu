// The update of a stage, as Muon.java defines it, for every member and layer at once.
#include "common.cuh"

// StepTable.java. One block copies the next step's numbers to where the other kernels of a graph read them.
struct NextStep {
    const Index *steps;
    Index words;
    Index *cursor;
    Index *current;

    __device__ __forceinline__ void run() const {
        const Index step = *cursor;
        for (Index word = threadIdx.x; word < words; word += THREADS) {
            current[word] = steps[step * words + word];
        }
        __syncthreads();
        if (threadIdx.x == 0) {
            *cursor = step + 1;
        }
    }
};

// StepTable.java: how a step's numbers begin.
struct Rates {
    double rate;
    // Adam's correction for moments that start at zero.
    double correction;
};

// WeightLayout.java. A member's parameters are a [units, pitch] matrix, and then its embeddings.
struct Parameters {
    Real *weights;
    Index memberStride;
    Index hidden;
    Index units;
    Index pitch;
};

// DeviceMuon.java. The layers' directions are [members, layers, rows, pitch], padded with zeros to the largest layer.
struct Directions {
    struct Unit {
        // The unit's row among its member's directions, and how many columns of the matrix it has.
        Index row, columns;
        // Its step, in rates.
        double length;
    };

    Real *first;
    Index memberStride;
    const Unit *units;
};

// DeviceMuon.java; an item is one parameter of one member. It moves the outputs and the embeddings, and leaves each
// hidden layer's direction.
struct Momentum {
    Parameters parameters;
    Directions directions;
    const Rates *rates;
    const Real *gradient;
    Real *momentum;
    Real *squares;
    double decay, squaresDecay, epsilon, outputRate, embeddingRate, embeddingDecay;

    __device__ __forceinline__ void operator()(Index item) const {
        const Index at = item % parameters.memberStride;
        const Index unit = at / parameters.pitch;
        const Index column = at % parameters.pitch;
        if (unit < parameters.hidden && column >= directions.units[unit].columns) {
            return;
        }
        const Real slope = gradient[item];
        const Real mean = momentum[item] = Real(decay) * momentum[item] + Real(1 - decay) * slope;
        if (unit < parameters.hidden) {
            const Index row = item / parameters.memberStride * directions.memberStride +
                              directions.units[unit].row * parameters.pitch;
            directions.first[row + column] = Real(decay) * mean + Real(1 - decay) * slope;
            return;
        }
        const bool embedding = unit >= parameters.units;
        const Real length = rates->rate * rates->correction * (embedding ? embeddingRate : outputRate);
        const Real kept = embedding ? 1 - rates->rate * embeddingDecay : 1;
        const Real square = squares[item] = Real(squaresDecay) * squares[item] + Real(1 - squaresDecay) * slope * slope;
        parameters.weights[item] = kept * parameters.weights[item] - length * mean / (sqrt(square) + Real(epsilon));
    }
};

// DeviceOrthogonaliser.java. A block scales one matrix, whose size is a multiple of 4, to norm 1. Zeros stay zeros.
struct Normalise {
    Real *matrices;
    Index size;

    __device__ __forceinline__ void run() const {
        Real *matrix = matrices + blockIdx.x * size;
        double squares = 0;
#pragma unroll 4
        for (Index at = 4 * threadIdx.x; at < size; at += 4 * THREADS) {
            const Four entries = four(matrix + at);
#pragma unroll
            for (int i = 0; i < 4; i++) {
                squares += double(entries.at[i]) * entries.at[i];
            }
        }
        squares = blockSum(squares);
        double *inverse = static_cast<double *>(sharedMemory());
        if (threadIdx.x == 0) {
            *inverse = squares > 0 ? 1 / sqrt(squares) : 0;
        }
        __syncthreads();
        // A float cannot hold the inverse of a norm that is nearly zero.
        const Real scale = sizeof(Real) == sizeof(float) ? min(*inverse, 1e30) : *inverse;
#pragma unroll 4
        for (Index at = 4 * threadIdx.x; at < size; at += 4 * THREADS) {
            Four entries = four(matrix + at);
#pragma unroll
            for (int i = 0; i < 4; i++) {
                entries.at[i] *= scale;
            }
            four(matrix + at) = entries;
        }
    }
};

// DeviceOrthogonaliser.java; an item is one entry of a square matrix G², which becomes a·I + b·G + c·G².
struct Polynomial {
    const Real *gram;
    Real *square;
    Index side;
    double a, b, c;

    __device__ __forceinline__ void operator()(Index item) const {
        const bool diagonal = item / side % side == item % side;
        square[item] = Real(c) * square[item] + Real(b) * gram[item] + (diagonal ? Real(a) : Real(0));
    }
};

// DeviceMuon.java; an item is one entry of the hidden units' part of one member's matrix.
struct StepLayers {
    Parameters parameters;
    Directions directions;
    const Rates *rates;

    __device__ __forceinline__ void operator()(Index item) const {
        const Index member = item / (parameters.hidden * parameters.pitch);
        const Index at = item % (parameters.hidden * parameters.pitch);
        const Directions::Unit unit = directions.units[at / parameters.pitch];
        const Index direction = member * directions.memberStride + unit.row * parameters.pitch + at % parameters.pitch;
        parameters.weights[member * parameters.memberStride + at] -=
            Real(rates->rate * unit.length) * directions.first[direction];
    }
};

// DeviceMuon.java, which repeats the constant. The group lasso's step, where a block takes some inputs of one member.
struct ShrinkInputs {
    static constexpr int INPUTS = 8;
    static constexpr int SHARES = THREADS / INPUTS;

    Parameters parameters;
    const Rates *rates;
    Index inputs;
    double sparsity, epsilon;

    __device__ __forceinline__ void run() const {
        const unsigned blocksPerMember = (inputs - 1) / INPUTS + 1;
        const Index input = blockIdx.x % blocksPerMember * INPUTS + threadIdx.x % INPUTS;
        // Column 0 is the bias, which is not shrunk.
        Real *column = parameters.weights + blockIdx.x / blocksPerMember * parameters.memberStride + 1 + input;
        const Index units = input < inputs ? parameters.units : 0;
        Real *shares = static_cast<Real *>(sharedMemory());
        Real squares = 0;
        for (Index unit = threadIdx.x / INPUTS; unit < units; unit += SHARES) {
            squares += column[unit * parameters.pitch] * column[unit * parameters.pitch];
        }
        shares[threadIdx.x] = squares;
        __syncthreads();
        squares = 0;
        for (int share = 0; share < SHARES; share++) {
            squares += shares[share * INPUTS + threadIdx.x % INPUTS];
        }
        const Real factor =
            max(Real(0), 1 - Real(rates->rate * sparsity) / sqrt(squares / parameters.units + Real(epsilon)));
        for (Index unit = threadIdx.x / INPUTS; unit < units; unit += SHARES) {
            column[unit * parameters.pitch] *= factor;
        }
    }
};

KERNEL(nextStep, NextStep)
KERNEL(momentum, ForEach<Momentum>)
KERNEL(normalise, Normalise)
KERNEL(polynomial, ForEach<Polynomial>)
KERNEL(stepLayers, ForEach<StepLayers>)
KERNEL(shrinkInputs, ShrinkInputs)
