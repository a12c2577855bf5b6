// A stand-in for NVIDIA's driver and for cuBLAS, for tests. It runs the real kernel source on the CPU.
//
// Blocks, and a block's threads between barriers, run in shuffled orders. New memory, global or shared, is full of
// NaNs, and a write just outside an array fails the launch. Work waits in the stream until the host synchronises. It
// says nothing about speed, and it does not run what nvcc compiles.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <string>

namespace standin {

constexpr unsigned BLOCK_THREADS = 256;
constexpr size_t SHARED_BYTES = 64 * 1024;
constexpr size_t GUARD_BYTES = 4096;
constexpr unsigned char POISON = 0xFF;

struct Coordinate {
    unsigned x;
};

struct Kernel {
    void (*run)(const void *argument);
    size_t argumentBytes;
    // Without them, each thread can simply run to its end.
    bool hasBarriers;
};

// threads.cpp
extern Coordinate threadIdx, blockIdx, gridDim;
void *sharedMemory();
void barrier(const char *file, int line);
bool poisoned(const void *guard);
// False if threads parted at a barrier, or wrote past their shared memory.
bool runGrid(const Kernel &kernel, const void *argument, unsigned blocks, size_t sharedBytes);

// driver.cpp
// Held by every call, so the cards take turns.
extern std::recursive_mutex lock;
std::map<std::string, Kernel> &kernels();
// What a test can set or read, by name: the card's properties, and counts of calls.
long long &value(const char *name);
// Counts a call, and says whether it may go ahead.
bool admitCall();
bool capturing();
bool isStream(const void *stream);
bool allocated(const void *start, size_t bytes);
// The work returns whether it succeeded.
void enqueue(std::function<bool()> work);

}  // namespace standin
