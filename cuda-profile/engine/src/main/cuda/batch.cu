// What lies between the matrix products of a batched pass.
//
// A pass takes a range of rows for each member of an ensemble, in chunks. A chunk's matrices are [lines, members, rows]:
// a line for each unit, in which every member has its own run of rows. A cell is a place in a line.
#include "units.cuh"

// ChunkShape.java.
struct Chunk {
    // The rows form a ring.
    struct Range {
        Index start, count;
    };

    Table table;
    Index ringRows;
    const Range *ranges;
    Index members;
    // Of each member; a multiple of 4.
    Index rows;
    // The chunk's position in the ranges.
    Index first;

    __device__ __forceinline__ Index cells() const { return members * rows; }

    // The table's row in a cell, or -1 past the end of the member's range. A range starts within the ring.
    __device__ __forceinline__ Index rowIn(Index cell) const {
        const Range range = ranges[cell / rows];
        const Index position = first + cell % rows;
        const Index row = range.start + position;
        return position >= range.count ? -1 : row < ringRows ? row : row - ringRows;
    }
};

// BatchedEmbeddings.java. The lines from `firstLine` on are looked up.
struct Lookups {
    struct Line {
        // The table's line of indices, the vectors' length, and where this line's weight for index 0 is.
        Index indexLine, width, offset;
    };

    Index firstLine;
    const Line *lines;

    // Counted from the first embedding weight.
    __device__ __forceinline__ Index weightOf(const Table &table, Index embeddedLine, Index row) const {
        const Line lookup = lines[embeddedLine];
        return lookup.offset + Index(table.source(lookup.indexLine, row)) * lookup.width;
    }
};

// BatchedNetwork.java; an item is one cell of a source's line.
struct Gather {
    Chunk chunk;
    Lookups lookups;
    const Real *embeddings;
    Index memberStride;
    Real *values;

    __device__ __forceinline__ void operator()(Index item) const {
        const Index source = item / chunk.cells();
        const Index cell = item % chunk.cells();
        const Index row = chunk.rowIn(cell);
        const Real *own = embeddings + cell / chunk.rows * memberStride;
        values[item] = row < 0                      ? Real(0)
                       : source < lookups.firstLine ? chunk.table.source(source, row)
                                                    : own[lookups.weightOf(chunk.table, source - lookups.firstLine, row)];
    }
};

// DropoutMasks.java.
struct Masks {
    // Dropout's factors, or null. Their number is a power of two.
    const Real *factors;
    Index count;

    __device__ __forceinline__ Real operator[](Index at) const { return factors ? factors[at & (count - 1)] : Real(1); }
};

// BatchedNetwork.java; an item is four cells of a layer, whose sums become values. Each pointer is at the layer.
struct Activate {
    Chunk chunk;
    Real *values;
    // Null if no gradient is wanted.
    Real *slopes;
    const Index *activations;
    Masks masks;
    // [members, hidden].
    const unsigned short *maskOffsets;
    Index hidden;

    __device__ __forceinline__ void operator()(Index item) const {
        const Index unit = 4 * item / chunk.cells();
        const Index cell = 4 * item % chunk.cells();
        const Index offset = masks.factors ? maskOffsets[cell / chunk.rows * hidden + unit] : 0;
        const Index position = chunk.first + cell % chunk.rows;
        Four value = four(values + 4 * item);
        Four slope;
#pragma unroll
        for (int i = 0; i < 4; i++) {
            value.at[i] = activate(activations[unit], value.at[i], masks[offset + position + i], slope.at[i]);
        }
        four(values + 4 * item) = value;
        if (slopes) {
            four(slopes + 4 * item) = slope;
        }
    }
};

// BatchedNetwork.java. A block takes THREADS rows of one member, and adds to a tally of its own.
struct OutputDeltas {
    Chunk chunk;
    Objective objective;
    const Real *sums;
    Real *deltas;
    Index keepResidual;
    Tally *tallies;

    __device__ __forceinline__ void run() const {
        const unsigned blocksPerMember = gridDim.x / unsigned(chunk.members);
        const Index position = blockIdx.x % blocksPerMember * THREADS + threadIdx.x;
        const Index cell = blockIdx.x / blocksPerMember * chunk.rows + position;
        Tally tally = {};
        if (position < chunk.rows) {
            const Index row = chunk.rowIn(cell);
            if (row >= 0) {
                objective.toDeltas(chunk.table, row, sums + cell, deltas + cell, chunk.cells(), tally);
            }
            for (Index output = 0; (row < 0 || keepResidual) && output < chunk.table.outputs; output++) {
                Real &delta = deltas[output * chunk.cells() + cell];
                if (row < 0) {
                    delta = 0;
                } else {
                    chunk.table.residualOf(output, row) = delta;
                }
            }
        }
        tally = blockSum(tally);
        if (threadIdx.x == 0) {
            tallies[blockIdx.x] += tally;
        }
    }
};

// BatchedNetwork.java; an item is four cells of a layer, whose slopes become deltas.
struct HiddenDeltas {
    Real *slopes;
    const Real *fromLater;

    __device__ __forceinline__ void operator()(Index item) const {
        Four delta = four(slopes + 4 * item);
        const Four later = four(fromLater + 4 * item);
#pragma unroll
        for (int i = 0; i < 4; i++) {
            delta.at[i] *= later.at[i];
        }
        four(slopes + 4 * item) = delta;
    }
};

// BatchedEmbeddings.java. Many rows add to one embedding weight's gradient. They do so atomically in fixed point, since
// a sum of integers does not depend on their order. The point is placed by each member's largest delta in the chunk.
struct FixedPoint {
    static constexpr int EXPONENT_BIAS = 1023;
    static constexpr int NOT_FINITE = 2047;
    // With at most 2^16 rows in a chunk, a sum stays below 2^62.
    static constexpr int FRACTION_BITS = 45;

    // For each member, the exponent field of its largest delta as a double.
    long long *exponents;
    // [members, count].
    unsigned long long *sums;
    Index count;

    __device__ __forceinline__ double unit(Index member) const {
        return ldexp(1.0, max(int(exponents[member]) - EXPONENT_BIAS, -900) - FRACTION_BITS);
    }
};

// BatchedEmbeddings.java. A block takes THREADS rows of one member, in all the embedded lines, and makes one atomic update.
struct LargestDelta {
    // For blockSum, under which the larger of two terms wins.
    struct Exponent {
        long long field;

        __device__ __forceinline__ void operator+=(Exponent other) { field = max(field, other.field); }
    };

    Chunk chunk;
    const Real *deltas;
    FixedPoint fixed;
    Index lines;

    __device__ __forceinline__ void run() const {
        const unsigned blocksPerMember = gridDim.x / unsigned(chunk.members);
        const Index member = blockIdx.x / blocksPerMember;
        const Index position = blockIdx.x % blocksPerMember * THREADS + threadIdx.x;
        Exponent largest = {0};
        for (Index number = 0; position < chunk.rows && number < lines; number++) {
            const Real delta = deltas[number * chunk.cells() + member * chunk.rows + position];
            largest += Exponent{__double_as_longlong(delta) >> 52 & FixedPoint::NOT_FINITE};
        }
        largest = blockSum(largest);
        if (threadIdx.x == 0) {
            atomicMax(fixed.exponents + member, largest.field);
        }
    }
};

// BatchedEmbeddings.java; an item is one cell of an embedded line.
struct Scatter {
    Chunk chunk;
    const Real *deltas;
    FixedPoint fixed;
    Lookups lookups;

    __device__ __forceinline__ void operator()(Index item) const {
        const Index cell = item % chunk.cells();
        const Index member = cell / chunk.rows;
        const Index row = chunk.rowIn(cell);
        if (row >= 0) {
            atomicAdd(fixed.sums + member * fixed.count + lookups.weightOf(chunk.table, item / chunk.cells(), row),
                      static_cast<unsigned long long>(llrint(deltas[item] / fixed.unit(member))));
        }
    }
};

// BatchedNetwork.java; an item is one parameter of one member. It empties the embeddings' sums for the next chunk.
struct CollectGradient {
    // [members, slices, matrixSize].
    const Real *partials;
    Index slices;
    Index matrixSize;
    FixedPoint fixed;
    Real *gradient;
    Index memberStride;
    Index accumulate;

    __device__ __forceinline__ void operator()(Index item) const {
        const Index member = item / memberStride;
        const Index at = item % memberStride;
        Real sum = 0;
        if (at < matrixSize) {
            for (Index slice = 0; slice < slices; slice++) {
                sum += partials[(member * slices + slice) * matrixSize + at];
            }
        } else if (at - matrixSize < fixed.count) {
            unsigned long long &total = fixed.sums[member * fixed.count + at - matrixSize];
            const bool finite = fixed.exponents[member] != FixedPoint::NOT_FINITE;
            sum = finite ? Real(static_cast<long long>(total) * fixed.unit(member)) : Real(nan(""));
            total = 0;
        }
        gradient[item] = (accumulate ? gradient[item] : Real(0)) + sum;
    }
};

// BatchedCandidates.java; an item is one cell of an output's residual or, after those, of the rows' weights.
struct GatherResidual {
    Chunk chunk;
    Real *residual;

    __device__ __forceinline__ void operator()(Index item) const {
        const Index output = item / chunk.rows;
        const Index row = chunk.rowIn(item % chunk.rows);
        const Table &table = chunk.table;
        residual[item] = row < 0 ? Real(0) : output < table.outputs ? table.residualOf(output, row) : table.weight(row);
    }
};

// BatchedCandidates.java; an item is one cell of a candidate, as Candidates.java defines its gradient.
struct CandidateDeltas {
    Index rows;
    // The sums, which become the values.
    Real *values;
    Real *squares;
    // Σ σ·residual, which becomes the delta.
    Real *deltas;
    const Real *rowWeights;
    const Real *curvatures;
    const Index *activations;

    __device__ __forceinline__ void operator()(Index item) const {
        const Index unit = item / rows;
        Real slope;
        const Real value = activate(activations[unit], values[item], Real(1), slope);
        values[item] = value;
        squares[item] = value * value;
        deltas[item] = slope * (curvatures[unit] * rowWeights[item % rows] * value - deltas[item]);
    }
};

KERNEL(gather, ForEach<Gather>)
KERNEL(activateLayer, ForEach<Activate>)
KERNEL(outputDeltas, OutputDeltas)
KERNEL(hiddenDeltas, ForEach<HiddenDeltas>)
KERNEL(largestDelta, LargestDelta)
KERNEL(scatter, ForEach<Scatter>)
KERNEL(collectGradient, ForEach<CollectGradient>)
KERNEL(gatherResidual, ForEach<GatherResidual>)
KERNEL(candidateDeltas, ForEach<CandidateDeltas>)
