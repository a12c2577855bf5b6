// Kernels that change a table's cached units and residual, and that add up partial sums. Each is a ForEach.
#include "units.cuh"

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

KERNEL(install, ForEach<Install>)
KERNEL(centre, ForEach<Centre>)
KERNEL(widen, ForEach<Widen>)
KERNEL(addUp, ForEach<AddUp>)
