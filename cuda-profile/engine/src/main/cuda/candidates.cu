// The fused candidate pass, for pools whose tile of rows fits in shared memory. It works as network.cu does.
#include "tile.cuh"

// FusedCandidates.java. The sums are the gradient, the correlations and the squares, as Candidates.java defines them.
struct Candidates {
    Table table;
    BlockSums totals;
    Index sources;
    Index pool;
    const Real *weights;
    const Real *factors;
    const Real *curvatures;
    const Index *activations;
    Index withSquares;

    __device__ __forceinline__ void run() const {
        Real *workspace = static_cast<Real *>(sharedMemory());
        Real *values = line(workspace, sources);
        Real *deltas = line(values, pool);
        Real *residual = line(deltas, pool);
        Real *rowWeights = line(residual, table.outputs);
        Real *gradient = totals.partials + blockIdx.x * totals.count;
        Real *correlations = gradient + pool * sources;
        for (Index tile = blockIdx.x; tile < table.tiles; tile += gridDim.x) {
            const bool add = tile != blockIdx.x;
            copySources(table, tile, sources, workspace);
            copyLines(line(table.residual, tile * table.outputs), residual, table.outputs);
            copyLines(line(table.targets, tile * (table.outputs + 1) + table.outputs), rowWeights, 1);
            __syncthreads();
            multiply(weights, pool, workspace, sources, [&](int unit, int row, Four sums) {
                Four slopes;
#pragma unroll
                for (int i = 0; i < 4; i++) {
                    sums.at[i] = activate(activations[unit], sums.at[i], Real(1), slopes.at[i]);
                }
                four(line(values, unit) + row) = sums;
                four(line(deltas, unit) + row) = slopes;
            });
            __syncthreads();
            correlate(values, pool, residual, table.outputs, correlations, add);
            __syncthreads();
            multiply(factors, pool, residual, table.outputs, [&](int unit, int row, Four sums) {
                Four value = four(line(values, unit) + row);
                Four delta = four(line(deltas, unit) + row);
                const Four weight = four(rowWeights + row);
                const Real curvature = withSquares ? curvatures[unit] : 0;
#pragma unroll
                for (int i = 0; i < 4; i++) {
                    delta.at[i] *= curvature * weight.at[i] * value.at[i] - sums.at[i];
                    value.at[i] *= value.at[i];
                }
                four(line(values, unit) + row) = value;
                four(line(deltas, unit) + row) = delta;
            });
            __syncthreads();
            correlate(deltas, pool, workspace, sources, gradient, add);
            if (withSquares) {
                correlate(values, pool, rowWeights, 1, correlations + pool * table.outputs, add);
            }
            __syncthreads();
        }
    }
};

KERNEL(candidates, Candidates)
