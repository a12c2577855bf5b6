// What every module shares. A module is one .cu file, compiled once with REAL as float and once as double.
//
// A kernel's one argument is a struct of 8-byte fields, which the Java class named beside it fills in the same order.
// Shared memory is always dynamic, so that the host sizes it and the stand-in driver can poison it.
#pragma once

using Real = REAL;
using Index = long long;

// Device.java repeats it.
constexpr int THREADS = 256;

struct alignas(16) Four {
    Real at[4];
};

__device__ __forceinline__ Four &four(Real *first) {
    return *reinterpret_cast<Four *>(first);
}

__device__ __forceinline__ Four four(const Real *first) {
    return *reinterpret_cast<const Four *>(first);
}

// A kernel with a thread for each of `count` items.
template <class Step>
struct ForEach {
    Index count;
    Step step;

    __device__ __forceinline__ void run() const {
        for (Index item = Index(blockIdx.x) * THREADS + threadIdx.x; item < count; item += Index(gridDim.x) * THREADS) {
            step(item);
        }
    }
};

#define JOIN(name, real) name##_##real
#define ENTRY_NAME(name, real) JOIN(name, real)

// The stand-in driver has its own definitions of these two.
#ifndef KERNEL
#define KERNEL(name, Arguments)                                                                                   \
    extern "C" __global__ void __launch_bounds__(THREADS, 1) ENTRY_NAME(name, REAL)(const Arguments arguments) { \
        arguments.run();                                                                                          \
    }

extern __shared__ Four dynamicSharedMemory[];

__device__ __forceinline__ void *sharedMemory() {
    return dynamicSharedMemory;
}
#endif

// The sum of every thread's term, in a fixed order; only thread 0's result is meant. It takes THREADS terms of shared
// memory, which nothing else may be using.
template <class Term>
__device__ __forceinline__ Term blockSum(Term term) {
    Term *terms = static_cast<Term *>(sharedMemory());
    for (unsigned half = THREADS / 2; half > 0; half /= 2) {
        if (threadIdx.x < 2 * half) {
            terms[threadIdx.x] = term;
        }
        __syncthreads();
        if (threadIdx.x < half) {
            term += terms[threadIdx.x + half];
        }
    }
    return term;
}
