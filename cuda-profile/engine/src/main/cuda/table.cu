// Kernels that make a table's inputs, change its cached units and residual, and add up partial sums. Each is a ForEach.
#include "units.cuh"

// EncodedTiles.java; an item is one number of some tiles' inputs, as Preprocessor.java defines them.
struct Encode {
    enum Kind { SCALED, LEVEL, BIN };

    struct Line {
        Index kind, feature, firstEdge, edgeCount;
        double low, high, offset, divisor;
    };

    // [tiles, featureCount, ROWS].
    const double *features;
    Index featureCount;
    // Of all but the bias.
    const Line *lines;
    Index lineCount;
    const double *edges;
    Real *inputs;

    __device__ __forceinline__ double of(const Line &own, double value) const {
        if (own.kind == BIN) {
            Index below = 0;
            for (Index length = own.edgeCount; length > 0; length /= 2) {
                below += edges[own.firstEdge + below + length / 2] < value ? length - length / 2 : 0;
            }
            return below;
        }
        const double held = value < own.low ? own.low : value > own.high ? own.high : value;
        return own.kind == LEVEL ? Index(held) : (held - own.offset) / own.divisor;
    }

    __device__ __forceinline__ void operator()(Index item) const {
        const Index row = item % STRIDE;
        const Index number = item / STRIDE % lineCount;
        const Index tile = item / STRIDE / lineCount;
        if (row >= ROWS || number == 0) {
            inputs[item] = row < ROWS;
        } else {
            const Line own = lines[number - 1];
            inputs[item] = Real(of(own, features[(tile * featureCount + own.feature) * ROWS + row]));
        }
    }
};

// CudaPasses.java; an item is one row.
struct Install {
    Table table;
    const Real *weights;
    Index fanIn;
    Index activation;
    Index cacheLine;

    __device__ __forceinline__ void operator()(Index row) const {
        Real sum = 0;
        for (Index from = 0; from < fanIn; from++) {
            sum += weights[from] * table.source(from, row);
        }
        Real slope;
        *line(atRow(table.cache, table.cacheLines, row), cacheLine) = activate(activation, sum, Real(1), slope);
    }
};

// CudaPasses.java; an item is one row, whose weighted deltas w·e become w·(e - mean)·scale.
struct Centre {
    Table table;
    const Real *means;
    double scale;

    __device__ __forceinline__ void operator()(Index row) const {
        for (Index output = 0; output < table.outputs; output++) {
            Real &residual = table.residualOf(output, row);
            residual = Real((residual - table.weight(row) * means[output]) * scale);
        }
    }
};

// DeviceTable.java; an item is one number of the narrower cache.
struct Widen {
    const Real *from;
    Index fromLines;
    Real *to;
    Index toLines;

    __device__ __forceinline__ void operator()(Index at) const {
        line(to, at / (fromLines * STRIDE) * toLines)[at % (fromLines * STRIDE)] = from[at];
    }
};

// FusedLauncher.java and BatchedCandidates.java; an item is one sum.
struct AddUp {
    const Real *partials;
    Index sums;
    Index parts;
    double *totals;

    __device__ __forceinline__ void operator()(Index sum) const {
        double total = 0;
#pragma unroll 8
        for (Index part = 0; part < parts; part++) {
            total += partials[part * sums + sum];
        }
        totals[sum] = total;
    }
};

KERNEL(encode, ForEach<Encode>)
KERNEL(install, ForEach<Install>)
KERNEL(centre, ForEach<Centre>)
KERNEL(widen, ForEach<Widen>)
KERNEL(addUp, ForEach<AddUp>)
