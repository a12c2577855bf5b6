// Batched matrix products, for a machine without cuBLAS.
//
// A block computes a 128 by 64 tile of one result, and each thread keeps an 8 by 4 patch of it in registers. The next
// slice of both operands is read from global memory while the current one is multiplied from shared memory. Each sum is
// one thread's, in a fixed order. TiledMultiplier.java repeats the first four constants.
#include "common.cuh"

constexpr int TILE_ROWS = 128;
constexpr int TILE_COLUMNS = 64;
constexpr int TILE_DEPTH = 16;
// Spreads the stores of a transposed operand over the banks of shared memory.
constexpr int TILE_PADDING = 4;

// Entry (i, k) of batch b is at first[b·stride + i·outer + k·inner], where k is the index that is summed over.
struct Operand {
    const Real *first;
    Index stride, outer, inner;
};

// One thread's share of a slice of an operand. Neighbouring threads read neighbouring addresses, in either layout.
template <int WIDTH>
struct Slice {
    static constexpr int SHARE = WIDTH * TILE_DEPTH / THREADS;

    const Real *next;
    Index jump, advance;
    int i, k, iStep, kStep, width;
    Real values[SHARE];

    __device__ __forceinline__ Slice(const Operand &from, Index batch, Index start, Index count) {
        const bool alongOuter = from.outer == 1;
        i = alongOuter ? threadIdx.x % WIDTH : threadIdx.x / TILE_DEPTH;
        k = alongOuter ? threadIdx.x / WIDTH : threadIdx.x % TILE_DEPTH;
        iStep = alongOuter ? 0 : THREADS / TILE_DEPTH;
        kStep = alongOuter ? THREADS / WIDTH : 0;
        width = count - start;
        next = from.first + batch * from.stride + (start + i) * from.outer + k * from.inner;
        jump = iStep * from.outer + kStep * from.inner;
        advance = TILE_DEPTH * from.inner;
    }

    // Entries past the operand's edges are zero.
    __device__ __forceinline__ void read(int depthLeft) {
#pragma unroll
        for (int n = 0; n < SHARE; n++) {
            values[n] = i + n * iStep < width && k + n * kStep < depthLeft ? next[n * jump] : Real(0);
        }
        next += advance;
    }

    __device__ __forceinline__ void store(Real *shared) const {
#pragma unroll
        for (int n = 0; n < SHARE; n++) {
            shared[(k + n * kStep) * (WIDTH + TILE_PADDING) + i + n * iStep] = values[n];
        }
    }
};

// TiledMultiplier.java. The results are column-major.
struct Matmul {
    Index rows, columns, depth;
    Operand a, b;
    Real *result;
    Index resultStride, resultPitch;
    Index accumulate;

    __device__ __forceinline__ void run() const {
        const unsigned down = (rows - 1) / TILE_ROWS + 1;
        const unsigned across = (columns - 1) / TILE_COLUMNS + 1;
        const int firstRow = blockIdx.x % down * TILE_ROWS;
        const int firstColumn = blockIdx.x / down % across * TILE_COLUMNS;
        const Index batch = blockIdx.x / down / across;
        Real *left = static_cast<Real *>(sharedMemory());
        Real *right = left + TILE_DEPTH * (TILE_ROWS + TILE_PADDING);
        // The patch is two runs of four rows, half a tile apart.
        const int row = threadIdx.x % 16 * 4;
        const int column = threadIdx.x / 16 * 4;

        Slice<TILE_ROWS> ofA(a, batch, firstRow, rows);
        Slice<TILE_COLUMNS> ofB(b, batch, firstColumn, columns);
        ofA.read(depth);
        ofB.read(depth);
        Real sums[4][8] = {};
        for (int depthLeft = depth; depthLeft > 0; depthLeft -= TILE_DEPTH) {
            ofA.store(left);
            ofB.store(right);
            __syncthreads();
            ofA.read(depthLeft - TILE_DEPTH);
            ofB.read(depthLeft - TILE_DEPTH);
            if (firstColumn + column < columns && firstRow + row < rows) {
#pragma unroll
                for (int k = 0; k < TILE_DEPTH; k++) {
                    const Four upper = four(left + k * (TILE_ROWS + TILE_PADDING) + row);
                    const Four lower = four(left + k * (TILE_ROWS + TILE_PADDING) + TILE_ROWS / 2 + row);
                    const Four factors = four(right + k * (TILE_COLUMNS + TILE_PADDING) + column);
#pragma unroll
                    for (int cell = 0; cell < 16; cell++) {
                        sums[cell / 4][cell % 4] += factors.at[cell / 4] * upper.at[cell % 4];
                        sums[cell / 4][4 + cell % 4] += factors.at[cell / 4] * lower.at[cell % 4];
                    }
                }
            }
            __syncthreads();
        }
#pragma unroll
        for (int cell = 0; cell < 32; cell++) {
            const int i = firstRow + row + cell % 4 + cell % 8 / 4 * (TILE_ROWS / 2);
            const int j = firstColumn + column + cell / 8;
            if (i < rows && j < columns) {
                Real &entry = result[batch * resultStride + j * resultPitch + i];
                entry = (accumulate ? entry : Real(0)) + sums[cell / 8][cell % 8];
            }
        }
    }
};

KERNEL(matmul, Matmul)
