// How the rows lie on the device: in tiles, each with a line for every column of the data. DeviceTable.java repeats the
// two constants.
#pragma once

#include "common.cuh"

constexpr int ROWS = 128;
// Four more than ROWS, so that threads which read one column of several lines use different banks of shared memory.
constexpr int STRIDE = 132;

template <class Number>
__device__ __forceinline__ Number *line(Number *matrix, Index number) {
    return matrix + number * STRIDE;
}

// A row's entry in the first line of an array with so many lines to a tile.
template <class Number>
__device__ __forceinline__ Number *atRow(Number *array, Index lines, Index row) {
    return line(array, row / ROWS * lines) + row % ROWS;
}

// DeviceTable.java. The arrays are [tiles, lines, STRIDE], and the rows that fill up the last tile have weight zero.
struct Table {
    Index tiles;
    // The first line is the bias.
    const Real *inputs;
    Index inputLines;
    Real *cache;
    Index cacheLines;
    // After the outputs' lines comes one of the rows' weights.
    const Real *targets;
    Index outputs;
    Real *residual;

    // The bias, an input or a cached unit.
    __device__ __forceinline__ Real source(Index number, Index row) const {
        return number < inputLines ? *line(atRow(inputs, inputLines, row), number)
                                   : *line(atRow(cache, cacheLines, row), number - inputLines);
    }

    __device__ __forceinline__ const Real *target(Index row) const { return atRow(targets, outputs + 1, row); }

    __device__ __forceinline__ Real weight(Index row) const { return *line(target(row), outputs); }

    __device__ __forceinline__ Real &residualOf(Index output, Index row) const {
        return *line(atRow(residual, outputs, row), output);
    }
};
