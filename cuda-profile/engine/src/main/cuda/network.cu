// The fused whole-network pass, for networks whose tile of rows fits in shared memory.
//
// A block takes every gridDim-th tile through the whole pass there, so the data is read once. Nothing is atomic.
#include "tile.cuh"

// FusedNetwork.java. The output pass is this with no hidden unit, and with the cached units among the sources.
struct Network {
    // The weights' offsets count from the first weight. The last layer is the outputs.
    struct Layer {
        Index start, size, fromEarlier, toLater;
    };

    Table table;
    BlockSums totals;
    Objective objective;
    Index sources;
    Index hidden;
    const Real *weights;
    const Layer *layers;
    Index layerCount;
    const Index *activations;
    Index keepResidual;

    __device__ __forceinline__ void forward(const Real *x, Real *values, Real *slopes) const {
        multiply(weights, hidden + table.outputs, x, sources, [&](int unit, int row, Four sums) {
            four(line(values, unit) + row) = sums;
        });
        __syncthreads();
        for (int index = 0; hidden > 0 && index < layerCount; index++) {
            const int start = layers[index].start;
            multiply(weights + layers[index].fromEarlier, layers[index].size, values, start,
                     [&](int own, int row, Four sums) {
                const int unit = start + own;
                Four value = four(line(values, unit) + row);
                Four slope = {};
#pragma unroll
                for (int i = 0; i < 4; i++) {
                    value.at[i] += sums.at[i];
                    if (unit < hidden) {
                        value.at[i] = activate(activations[unit], value.at[i], Real(1), slope.at[i]);
                    }
                }
                four(line(values, unit) + row) = value;
                four(line(slopes, unit) + row) = slope;
            });
            __syncthreads();
        }
    }

    // The hidden units' lines hold their slopes, and become their deltas.
    __device__ __forceinline__ void backward(Real *deltas) const {
        for (int index = layerCount - 2; index >= 0; index--) {
            const int start = layers[index].start;
            const int end = start + layers[index].size;
            multiply(weights + layers[index].toLater, end - start, line(deltas, end), hidden + table.outputs - end,
                     [&](int own, int row, Four sums) {
                Four delta = four(line(deltas, start + own) + row);
#pragma unroll
                for (int i = 0; i < 4; i++) {
                    delta.at[i] *= sums.at[i];
                }
                four(line(deltas, start + own) + row) = delta;
            });
            __syncthreads();
        }
    }

    __device__ __forceinline__ void run() const {
        Real *workspace = static_cast<Real *>(sharedMemory());
        Tally tally = {};
        const int all = hidden + table.outputs;
        Real *values = line(workspace, sources);
        Real *deltas = line(values, all);
        for (Index tile = blockIdx.x; tile < table.tiles; tile += gridDim.x) {
            copySources(table, tile, sources, workspace);
            __syncthreads();
            forward(workspace, values, deltas);
            if (threadIdx.x < ROWS) {
                objective.toDeltas(table, tile * ROWS + threadIdx.x, line(values, hidden) + threadIdx.x,
                                   line(deltas, hidden) + threadIdx.x, STRIDE, tally);
            }
            __syncthreads();
            if (keepResidual) {
                copyLines(line(deltas, hidden), line(table.residual, tile * table.outputs), table.outputs);
            }
            if (totals.count > 0) {
                backward(deltas);
                correlate(deltas, all, workspace, sources + hidden, totals.partials + blockIdx.x * totals.count,
                                tile != blockIdx.x);
            }
            __syncthreads();
        }
        tally = blockSum(tally);
        if (threadIdx.x == 0) {
            totals.tallies[blockIdx.x] = tally;
        }
    }
};

KERNEL(network, Network)
