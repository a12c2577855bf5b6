// The kernels of one precision as host code.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "standin.h"

#define __device__
#define __forceinline__ inline
#define __syncthreads() standin::barrier(__FILE__, __LINE__)
#define QUOTE(text) #text
#define QUOTE_EXPANDED(text) QUOTE(text)
#define KERNEL(name, Arguments)                                                                 \
    const auto name##Entry = standin::kernels()[QUOTE_EXPANDED(ENTRY_NAME(name, REAL))] = {     \
        [](const void *argument) { static_cast<const Arguments *>(argument)->run(); }, sizeof(Arguments), \
        hasBarriers<Arguments>};

namespace {

using standin::blockIdx, standin::gridDim, standin::sharedMemory, standin::threadIdx;
using std::exp, std::fabs, std::ldexp, std::llrint, std::log, std::log1p, std::max, std::min,
    std::nan, std::sqrt, std::tanh;

// One thread runs at a time.
void atomicAdd(unsigned long long *total, unsigned long long term) { *total += term; }

void atomicAdd(int *total, int term) {
    standin::value("sharedAtomics")++;
    *total += term;
}

void atomicMax(long long *largest, long long candidate) {
    standin::value("atomicMaxima")++;
    *largest = max(*largest, candidate);
}

long long __double_as_longlong(double number) {
    long long bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

#include "common.cuh"

template <class Arguments>
constexpr bool hasBarriers = true;
template <class Step>
constexpr bool hasBarriers<ForEach<Step>> = false;

#include "batch.cu"
#include "candidates.cu"
#include "matmul.cu"
#include "network.cu"
#include "table.cu"
#include "trees.cu"
#include "update.cu"

static_assert(THREADS == standin::BLOCK_THREADS);

}  // namespace
