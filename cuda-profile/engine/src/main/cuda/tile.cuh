// The products of the fused kernels, on one tile of rows in shared memory.
//
// Both keep a 4 by 4 patch of their result in each thread's registers, and each sum is one thread's, in a fixed order.
#pragma once

#include "table.cuh"
#include "units.cuh"

constexpr int LANES = 32;
constexpr int UNITS_PER_SWEEP = THREADS / LANES * 4;

// FusedLauncher.java. Each block has its own partial sums, which are then added in the blocks' order.
struct BlockSums {
    Real *partials;
    Index count;
    Tally *tallies;
};

__device__ __forceinline__ void copyLines(const Real *from, Real *to, Index lines) {
#pragma unroll 4
    for (Index at = 4 * threadIdx.x; at < lines * STRIDE; at += 4 * THREADS) {
        four(to + at) = four(from + at);
    }
}

// Copies a tile's bias, inputs and cached units, `count` lines in all.
__device__ __forceinline__ void copySources(const Table &table, Index tile, Index count, Real *to) {
    copyLines(line(table.inputs, tile * table.inputLines), to, table.inputLines);
    copyLines(line(table.cache, tile * table.cacheLines), line(to, table.inputLines), count - table.inputLines);
}

// Calls finish(unit, row, sums) with the weighted sums of `count` units over `depth` lines, for four rows at a time.
// The weights are [depth, count rounded up to a multiple of 4].
template <class Finish>
__device__ __forceinline__ void multiply(const Real *weights, int count, const Real *lines, int depth, Finish finish) {
    const int pitch = (count + 3) / 4 * 4;
    const int row = threadIdx.x % LANES * 4;
    for (int first = threadIdx.x / LANES * 4; first < count; first += UNITS_PER_SWEEP) {
        Four sums[4] = {};
        const Real *weight = weights + first;
        const Real *value = lines + row;
#pragma unroll 4
        for (int k = 0; k < depth; k++, weight += pitch, value += STRIDE) {
            const Four w = four(weight);
            const Four v = four(value);
#pragma unroll
            for (int cell = 0; cell < 16; cell++) {
                sums[cell / 4].at[cell % 4] += w.at[cell / 4] * v.at[cell % 4];
            }
        }
#pragma unroll
        for (int unit = 0; unit < 4; unit++) {
            if (first + unit < count) {
                finish(first + unit, row, sums[unit]);
            }
        }
    }
}

// One thread's patch of correlate: four lines of a, and ACROSS lines of b that are a warp's width apart. Lines past
// the end are read as the last, and not written.
template <int ACROSS>
__device__ __forceinline__ void correlatePatch(
    const Real *a, int first, int count, const Real *b, int column, int width, Real *totals, bool add) {
    Real sums[4][ACROSS] = {};
#pragma unroll 1
    for (int row = 0; row < ROWS; row += 4) {
        Four others[ACROSS];
#pragma unroll
        for (int j = 0; j < ACROSS; j++) {
            others[j] = four(line(b, min(column + j * LANES, width - 1)) + row);
        }
#pragma unroll
        for (int i = 0; i < 4; i++) {
            const Four own = four(line(a, min(first + i, count - 1)) + row);
#pragma unroll
            for (int cell = 0; cell < 4 * ACROSS; cell++) {
                sums[i][cell / 4] += own.at[cell % 4] * others[cell / 4].at[cell % 4];
            }
        }
    }
#pragma unroll
    for (int cell = 0; cell < 4 * ACROSS; cell++) {
        const int i = first + cell / ACROSS;
        const int j = column + cell % ACROSS * LANES;
        if (i < count && j < width) {
            Real &total = totals[Index(i) * width + j];
            total = (add ? total : Real(0)) + sums[cell / ACROSS][cell % ACROSS];
        }
    }
}

// Sets or adds to totals, [count, width], the dot product of each of a's lines with each of b's.
__device__ __forceinline__ void correlate(const Real *a, int count, const Real *b, int width, Real *totals, bool add) {
    const int lane = threadIdx.x % LANES;
    for (int first = threadIdx.x / LANES * 4; first < count; first += UNITS_PER_SWEEP) {
        int done = 0;
        for (; width - done > 2 * LANES; done += 4 * LANES) {
            correlatePatch<4>(a, first, count, b, done + lane, width, totals, add);
        }
        for (; done + lane < width; done += LANES) {
            correlatePatch<1>(a, first, count, b, done + lane, width, totals, add);
        }
    }
}
