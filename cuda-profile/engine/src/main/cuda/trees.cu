// The passes of boosting, as TreePass.java defines them. The host uses this module in double alone.
#include "units.cuh"

// BinnedRows.java and TreePass.java have the same numbers.
constexpr int BLOCK_ROWS = 4096;
constexpr int GROUP = 4;
constexpr int BINS = 64;
constexpr int MAX_DEPTH = 8;

// DeviceBins.java.
struct Bins {
    // [blocks, views, groups, BLOCK_ROWS].
    const unsigned *packed;
    Index views;
    Index groups;
    Index rows;
    Index outputs;
    // These two are [rows, outputs].
    const float *targets;
    Real *sums;
    const float *weights;

    // The bins of a group's four slots, a byte each.
    __device__ __forceinline__ unsigned of(Index view, Index group, Index row) const {
        return packed[((row / BLOCK_ROWS * views + view) * groups + group) * BLOCK_ROWS + row % BLOCK_ROWS];
    }
};

// DeviceBins.java. A range of the ring of rows, which starts within it.
struct RowRange {
    Index start, count, ringRows;

    __device__ __forceinline__ Index row(Index position) const {
        return start + position < ringRows ? start + position : start + position - ringRows;
    }
};

// DeviceBins.java.
struct Tests {
    struct Split {
        Index slot, bin;
    };

    Index view;
    Index count;
    Split splits[MAX_DEPTH];

    __device__ __forceinline__ unsigned leaf(const Bins &bins, Index row) const {
        unsigned leaf = 0;
#pragma unroll
        for (int level = 0; level < MAX_DEPTH; level++) {
            if (level < count) {
                const Split split = splits[level];
                const unsigned bin = bins.of(view, split.slot / GROUP, row) >> 8 * (split.slot % GROUP) & 0xff;
                leaf |= unsigned(bin > split.bin) << level;
            }
        }
        return leaf;
    }
};

// DeviceBatch.java. What is kept of a batch's rows while a tree grows, by their positions in it.
struct Derivatives {
    struct alignas(8) Pair {
        float slope, curvature;
    };

    // [outputs, positions].
    Pair *pairs;
    unsigned char *sampled;
    unsigned char *leaves;
    Index positions;

    __device__ __forceinline__ Pair &of(Index output, Index position) const { return pairs[output * positions + position]; }
};

// One row's loss and derivatives, before its weight, as RowLoss.java has them.
struct RowLoss {
    struct Terms {
        Real loss, slope, curvature;
    };

    const Objective &objective;
    const Real *sums;
    const float *targets;
    Real logSumExp = 0;

    __device__ __forceinline__ RowLoss(const Objective &objective, const Bins &bins, Index row)
        : objective(objective), sums(bins.sums + row * bins.outputs), targets(bins.targets + row * bins.outputs) {
        if (objective.output == SOFTMAX_OUTPUT) {
            Real largest = sums[0];
            for (Index output = 1; output < bins.outputs; output++) {
                largest = max(largest, sums[output]);
            }
            Real powers = 0;
            for (Index output = 0; output < bins.outputs; output++) {
                powers += exp(sums[output] - largest);
            }
            logSumExp = largest + log(powers);
        }
    }

    __device__ __forceinline__ Terms at(Index output, Real spread) const {
        const Real z = sums[output];
        const Real target = targets[output];
        if (objective.output == SOFTMAX_OUTPUT) {
            const Real y = exp(z - logSumExp);
            return {target * (logSumExp - z), y - target, y * (1 - y)};
        }
        if (objective.output == LOGISTIC_OUTPUT) {
            const Real y = sigmoid(z) + Real(0.5);
            return {log1p(exp(-fabs(z))) + (max(z, Real(0)) - target * z), y - target, y * (1 - y)};
        }
        if (objective.output == SIGMOID_OUTPUT) {
            const Real error = sigmoid(z) - target;
            return {error * error / 2, error / 4, Real(1) / 16};
        }
        const Term term = objective.linear(z, target);
        return {term.loss, term.delta, linearCurvature(term.prediction, target, spread)};
    }

    __device__ __forceinline__ Real linearCurvature(Real mean, Real target, Real spread) const {
        const Real p = objective.parameter;
        switch (objective.loss) {
            case ABSOLUTE_LOSS: return 1 / spread;
            case QUANTILE_LOSS: return 2 * p * (1 - p) / spread;
            case POISSON_LOSS: return mean;
            case TWEEDIE_LOSS: return exp((1 - p) * log(mean)) * ((2 - p) * mean + (p - 1) * target);
            default: return 1;
        }
    }
};

// DeviceBatch.java. The blocks share the batch's rows, and each writes totals of its own.
struct Differentiate {
    struct Totals {
        double slopes, squares, curvatures, errors;

        __device__ __forceinline__ void operator+=(const Totals &other) {
            slopes += other.slopes;
            squares += other.squares;
            curvatures += other.curvatures;
            errors += other.errors;
        }
    };

    Bins bins;
    RowRange range;
    Objective objective;
    Derivatives kept;
    Index chosenOutput;
    unsigned long long seed;
    // A row is in the sample if its random byte is below this.
    Index drawLimit;
    double spread;
    double maxError;
    Totals *totals;

    // As TreePass.Batch.draws.
    __device__ __forceinline__ Index draw(Index row) const {
        unsigned long long mixed = (seed + row - row % 8) * 0x9e3779b97f4a7c15ULL;
        mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9ULL;
        mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebULL;
        return (mixed ^ mixed >> 31) >> 8 * (row % 8) & 0xff;
    }

    __device__ __forceinline__ void run() const {
        const bool needsSpread = objective.loss == ABSOLUTE_LOSS || objective.loss == QUANTILE_LOSS;
        Totals own = {};
        for (Index position = Index(blockIdx.x) * THREADS + threadIdx.x; position < range.count;
             position += Index(gridDim.x) * THREADS) {
            const Index row = range.row(position);
            const RowLoss loss(objective, bins, row);
            const float weight = bins.weights[row];
#pragma unroll 1
            for (Index output = 0; output < bins.outputs; output++) {
                const RowLoss::Terms terms = loss.at(output, spread);
                const Derivatives::Pair pair = {weight * float(terms.slope), weight * float(terms.curvature)};
                kept.of(output, position) = pair;
                if (output == chosenOutput) {
                    const double slope = pair.slope;
                    const double error = fabs(loss.sums[0] - loss.targets[0]);
                    own += {fabs(slope), slope * slope, pair.curvature, needsSpread ? min(error, maxError) : 0};
                }
            }
            kept.sampled[position] = draw(row) < drawLimit;
        }
        own = blockSum(own);
        if (threadIdx.x == 0) {
            totals[blockIdx.x] = own;
        }
    }
};

// DeviceBatch.java; an item is one position of the batch.
struct FindLeaves {
    Bins bins;
    RowRange range;
    Tests tests;
    unsigned char *leaves;

    __device__ __forceinline__ void operator()(Index position) const {
        leaves[position] = tests.leaf(bins, range.row(position));
    }
};

// DeviceHistograms.java. A block counts a slice of the rows into one group's histograms of a few parents, in shared
// memory, and adds those to the level's. Slopes and curvatures are kept apart there, since shared memory has atomic
// addition for 32 bits only. Whole numbers add up alike in any order.
struct Histograms {
    Bins bins;
    RowRange range;
    Derivatives kept;
    Index view;
    Index output;
    double slopeUnit;
    double curvatureUnit;
    const Index *groups;
    Index parents;
    // The leaves from this one on, as many as the parents, are counted.
    Index firstLeaf;
    Index parentsPerBlock;
    Index slices;
    // [groups, parents, GROUP, BINS].
    unsigned long long *histograms;

    __device__ __forceinline__ void run() const {
        const unsigned slice = blockIdx.x % unsigned(slices);
        const unsigned part = blockIdx.x / unsigned(slices);
        const unsigned partsPerGroup = unsigned(parents) / unsigned(parentsPerBlock);
        const Index group = groups[part / partsPerGroup];
        const Index ownFirstLeaf = firstLeaf + part % partsPerGroup * parentsPerBlock;
        const unsigned cells = parentsPerBlock * GROUP * BINS;
        int *slopes = static_cast<int *>(sharedMemory());
        int *curvatures = slopes + cells;
        for (unsigned cell = threadIdx.x; cell < 2 * cells; cell += THREADS) {
            slopes[cell] = 0;
        }
        __syncthreads();
        for (Index position = Index(slice) * THREADS + threadIdx.x; position < range.count; position += slices * THREADS) {
            const Index parent = kept.leaves[position] - ownFirstLeaf;
            if (parent >= 0 && parent < parentsPerBlock && kept.sampled[position]) {
                const Derivatives::Pair pair = kept.of(output, position);
                const int slope = int(pair.slope * float(slopeUnit));
                const int curvature = int(pair.curvature * float(curvatureUnit));
                const unsigned packed = bins.of(view, group, range.row(position));
#pragma unroll
                for (int slot = 0; slot < GROUP; slot++) {
                    const unsigned cell = (parent * GROUP + slot) * BINS + (packed >> 8 * slot & (BINS - 1));
                    atomicAdd(slopes + cell, slope);
                    atomicAdd(curvatures + cell, curvature);
                }
            }
        }
        __syncthreads();
        for (unsigned cell = threadIdx.x; cell < cells; cell += THREADS) {
            const long long both = slopes[cell] * (1LL << 32) + curvatures[cell];
            if (both != 0) {
                atomicAdd(histograms + Index(part) * cells + cell, static_cast<unsigned long long>(both));
            }
        }
    }
};

// DeviceBatch.java; an item is one leaf of one output in one slice of the rows. Every item reads all of its slice, so
// the sums have a fixed order, and a warp's threads read the same addresses.
struct LeafSums {
    Derivatives kept;
    Index leaves;
    Index outputs;
    Index sliceRows;
    // [slices, leaves, outputs, 2].
    Real *partials;

    __device__ __forceinline__ void operator()(Index item) const {
        const Index leaf = item % leaves;
        const Index output = item / leaves % outputs;
        const Index slice = item / leaves / outputs;
        const Index end = min((slice + 1) * sliceRows, kept.positions);
        double slopes = 0, curvatures = 0;
        for (Index position = slice * sliceRows; position < end; position++) {
            if (kept.leaves[position] == leaf) {
                const Derivatives::Pair pair = kept.of(output, position);
                slopes += pair.slope;
                curvatures += pair.curvature;
            }
        }
        Real *own = partials + 2 * ((slice * leaves + leaf) * outputs + output);
        own[0] = slopes;
        own[1] = curvatures;
    }
};

// DeviceBins.java; an item is one row.
struct AddTree {
    Bins bins;
    Tests tests;
    const float *weights;

    __device__ __forceinline__ void operator()(Index row) const {
        const float *leaf = weights + tests.leaf(bins, row) * bins.outputs;
        for (Index output = 0; output < bins.outputs; output++) {
            bins.sums[row * bins.outputs + output] += leaf[output];
        }
    }
};

// DeviceBins.java. The blocks share the range's rows, and each writes a total of its own.
struct TreeLoss {
    Bins bins;
    RowRange range;
    Objective objective;
    double *totals;

    __device__ __forceinline__ void run() const {
        double total = 0;
        for (Index position = Index(blockIdx.x) * THREADS + threadIdx.x; position < range.count;
             position += Index(gridDim.x) * THREADS) {
            const Index row = range.row(position);
            const RowLoss loss(objective, bins, row);
#pragma unroll 1
            for (Index output = 0; output < bins.outputs; output++) {
                total += bins.weights[row] * loss.at(output, 1).loss;
            }
        }
        total = blockSum(total);
        if (threadIdx.x == 0) {
            totals[blockIdx.x] = total;
        }
    }
};

KERNEL(differentiate, Differentiate)
KERNEL(findLeaves, ForEach<FindLeaves>)
KERNEL(histograms, Histograms)
KERNEL(leafSums, ForEach<LeafSums>)
KERNEL(addTree, ForEach<AddTree>)
KERNEL(treeLoss, TreeLoss)
