// Runs a grid. A block's threads are fibres, which take turns between barriers in an order shuffled at each one.
#include <setjmp.h>
#include <ucontext.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>
#include <vector>

#include "standin.h"

namespace standin {

Coordinate threadIdx, blockIdx, gridDim;

namespace {

struct Fibre {
    jmp_buf place;
    std::vector<char> stack;
    bool finished;
} fibres[BLOCK_THREADS];

alignas(64) char shared[SHARED_BYTES + GUARD_BYTES];
jmp_buf scheduler;
const Kernel *running;
const void *runningArgument;
std::minstd_rand generator;
std::string removedFile;
int removedLine;

void yield() {
    if (!_setjmp(fibres[threadIdx.x].place)) _longjmp(scheduler, 1);
}

void fibreMain() {
    for (;;) {
        yield();
        running->run(runningArgument);
        fibres[threadIdx.x].finished = true;
    }
}

// Only a fibre's start uses ucontext, whose switches are system calls.
void start(unsigned thread) {
    ucontext_t context;
    getcontext(&context);
    fibres[thread].stack.resize(32 * 1024);
    context.uc_stack = {fibres[thread].stack.data(), 0, fibres[thread].stack.size()};
    makecontext(&context, fibreMain, 0);
    threadIdx.x = thread;
    if (!_setjmp(scheduler)) setcontext(&context);
}

void resume(unsigned thread) {
    threadIdx.x = thread;
    if (!_setjmp(scheduler)) _longjmp(fibres[thread].place, 1);
}

std::vector<unsigned> shuffled(unsigned count, std::minstd_rand &random) {
    std::vector<unsigned> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), random);
    return order;
}

// Shuffling afresh would take longer than most threads do, so an order is one of a stock, with its numbers permuted.
template <class Action>
void forEachThreadShuffled(Action action) {
    static const std::vector<std::vector<unsigned>> stock = [] {
        std::minstd_rand own;
        std::vector<std::vector<unsigned>> orders(64);
        for (auto &order : orders) order = shuffled(BLOCK_THREADS, own);
        return orders;
    }();
    const unsigned flipped = generator() % BLOCK_THREADS;
    for (unsigned thread : stock[generator() % stock.size()]) action(thread ^ flipped);
}

// False if some threads ended while others waited at a barrier.
bool runBlock() {
    if (!running->hasBarriers) {
        forEachThreadShuffled([](unsigned thread) {
            threadIdx.x = thread;
            running->run(runningArgument);
        });
        return true;
    }
    for (unsigned thread = 0; thread < BLOCK_THREADS; thread++) {
        if (!fibres[thread].finished) start(thread);
        fibres[thread].finished = false;
    }
    for (;;) {
        unsigned finished = 0;
        forEachThreadShuffled([&](unsigned thread) {
            resume(thread);
            finished += fibres[thread].finished;
        });
        if (finished > 0) return finished == BLOCK_THREADS;
    }
}

}  // namespace

void *sharedMemory() { return shared; }

void barrier(const char *file, int line) {
    if (line != removedLine || removedFile != strrchr(file, '/') + 1) yield();
}

bool poisoned(const void *guard) {
    static const std::vector<unsigned char> untouched(GUARD_BYTES, POISON);
    return memcmp(guard, untouched.data(), GUARD_BYTES) == 0;
}

bool runGrid(const Kernel &kernel, const void *argument, unsigned blocks, size_t sharedBytes) {
    running = &kernel;
    runningArgument = argument;
    gridDim.x = blocks;
    for (unsigned block : shuffled(blocks, generator)) {
        blockIdx.x = block;
        memset(shared, POISON, sharedBytes + GUARD_BYTES);
        if (!runBlock() || !poisoned(shared + sharedBytes)) return false;
    }
    return true;
}

// Runs the kernels as if that line's __syncthreads were not there. Line 0 puts it back. The shuffles start afresh.
extern "C" void standInRemoveBarrier(const char *file, int line) {
    removedFile = file;
    removedLine = line;
    generator.seed();
}

}  // namespace standin
