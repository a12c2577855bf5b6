// The driver API, as cuda.h declares it, for up to two small cards of compute capability 7.5 under driver 535.
#include <cuda.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <list>
#include <vector>

#include "standin.h"

using Work = std::vector<std::function<bool()>>;

// A card's primary context. All its streams are one queue.
struct CUctx_st {
    std::map<CUdeviceptr, size_t> arrays;
    Work queue;
    CUgraph captured;
};

struct CUmod_st {
    CUcontext context;
    std::string ptx;
};

struct CUfunc_st {
    CUcontext context;
    const standin::Kernel *kernel;
    size_t sharedLimit = 48 * 1024;
};

struct CUgraph_st {
    Work work;
};

struct CUgraphExec_st {
    Work work;
};

namespace {

const std::map<std::string, long long, std::less<>> DEFAULTS = {
    {"devices", 1},
    {"major", 7},
    {"minor", 5},
    {"driverVersion", 12020},
    {"memory", 1LL << 31},
    {"callsUntilFailure", -1},
    {"cublasStarts", 1},
    {"cublasIsRight", 1},
    // Counts.
    {"calls", 0},
    {"copies", 0},
    {"copiedBytes", 0},
    {"synchronisations", 0},
    {"graphLaunches", 0},
    {"modules", 0},
    {"cublasProducts", 0},
    {"tf32Products", 0},
    {"peakBytes", 0},
    {"launchesOnFirstCard", 0},
    {"launchesOnSecondCard", 0},
    {"atomicMaxima", 0},
    {"sharedAtomics", 0},
    {"allocations", 0},
    {"captures", 0},
};

auto values = DEFAULTS;
CUctx_st cards[2];
std::list<CUmod_st> modules;
std::list<CUfunc_st> functions;
long long graphs;
thread_local std::vector<CUcontext> contexts;

CUctx_st &card() { return *contexts.back(); }

char *host(CUdeviceptr address) { return reinterpret_cast<char *>(address); }

long long usedBytes(const CUctx_st &of) {
    long long bytes = 0;
    for (auto &array : of.arrays) bytes += array.second;
    return bytes;
}

bool guardsAreIntact() {
    return std::all_of(card().arrays.begin(), card().arrays.end(), [](auto &array) {
        return standin::poisoned(host(array.first) - standin::GUARD_BYTES) &&
               standin::poisoned(host(array.first) + array.second);
    });
}

bool drain() {
    const bool succeeded = std::all_of(card().queue.begin(), card().queue.end(), [](auto &work) { return work(); });
    card().queue.clear();
    return succeeded && guardsAreIntact();
}

}  // namespace

namespace standin {

std::recursive_mutex lock;

std::map<std::string, Kernel> &kernels() {
    static std::map<std::string, Kernel> byName;
    return byName;
}

long long &value(const char *name) { return values.at(name); }

bool admitCall() {
    value("calls")++;
    if (value("callsUntilFailure") != 0) {
        value("callsUntilFailure")--;
        return !contexts.empty();
    }
    // A context that has failed runs nothing more, and every later call fails.
    if (!contexts.empty()) card().queue.clear();
    return false;
}

bool capturing() { return card().captured; }

bool isStream(const void *stream) { return stream == &card().queue; }

bool allocated(const void *start, size_t bytes) {
    const auto address = reinterpret_cast<CUdeviceptr>(start);
    auto after = card().arrays.upper_bound(address);
    return after != card().arrays.begin() && address + bytes <= std::prev(after)->first + std::prev(after)->second;
}

void enqueue(std::function<bool()> work) { (card().captured ? card().captured->work : card().queue).push_back(std::move(work)); }

}  // namespace standin

using namespace standin;

#define LOCKED std::lock_guard<std::recursive_mutex> guard(lock)
#define IN_CONTEXT \
    LOCKED;        \
    if (!admitCall()) return !contexts.empty() ? CUDA_ERROR_UNKNOWN : CUDA_ERROR_INVALID_CONTEXT
#define OUTSIDE_CAPTURE \
    IN_CONTEXT;         \
    if (card().captured) return CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED
#define REQUIRE(condition) \
    if (!(condition)) return CUDA_ERROR_INVALID_VALUE

extern "C" {

void standInReset() { values = DEFAULTS; }

void standInSet(const char *name, long long setting) { value(name) = setting; }

long long standInGet(const char *name) {
    return !strcmp(name, "usedBytes") ? usedBytes(cards[0]) + usedBytes(cards[1])
           : !strcmp(name, "graphs") ? graphs
                                     : value(name);
}

CUresult cuInit(unsigned) { return value("devices") ? CUDA_SUCCESS : CUDA_ERROR_NO_DEVICE; }

CUresult cuGetErrorString(CUresult error, const char **text) {
    *text = error == CUDA_ERROR_NO_DEVICE ? "no CUDA-capable device is detected" : "the stand-in refused";
    return CUDA_SUCCESS;
}

CUresult cuDriverGetVersion(int *version) {
    *version = value("driverVersion");
    return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
    *device = ordinal;
    return ordinal < value("devices") ? CUDA_SUCCESS : CUDA_ERROR_INVALID_DEVICE;
}

CUresult cuDeviceGetName(char *name, int length, CUdevice) {
    strncpy(name, "CPU stand-in", length);
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int *result, CUdevice_attribute attribute, CUdevice) {
    switch (attribute) {
        case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: *result = value("major"); break;
        case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: *result = value("minor"); break;
        case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT: *result = 3; break;
        case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN: *result = SHARED_BYTES; break;
        default: return CUDA_ERROR_INVALID_VALUE;
    }
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
    REQUIRE(device < 2);
    *context = &cards[device];
    return CUDA_SUCCESS;
}

CUresult cuCtxPushCurrent(CUcontext context) {
    LOCKED;
    if (context != &cards[0] && context != &cards[1]) return CUDA_ERROR_INVALID_CONTEXT;
    value("calls")++;
    contexts.push_back(context);
    return CUDA_SUCCESS;
}

CUresult cuCtxPopCurrent(CUcontext *) {
    LOCKED;
    value("calls")++;
    if (contexts.empty()) return CUDA_ERROR_INVALID_CONTEXT;
    contexts.pop_back();
    return CUDA_SUCCESS;
}

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
    OUTSIDE_CAPTURE;
    const char *ptx = static_cast<const char *>(image);
    const char *label = strstr(ptx, "\n.version ");
    int major, minor;
    if (!label || sscanf(label, " .version %d.%d", &major, &minor) != 2) return CUDA_ERROR_INVALID_PTX;
    // CUDA 12.2 reads PTX up to 8.2, and CUDA 13.0 up to 9.0.
    if ((major + 4) * 1000 + minor * 10 > value("driverVersion")) return CUDA_ERROR_UNSUPPORTED_PTX_VERSION;
    value("modules")++;
    *module = &modules.emplace_back(CUmod_st{&card(), ptx});
    return CUDA_SUCCESS;
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
    OUTSIDE_CAPTURE;
    if (module->ptx.find(".entry " + std::string(name) + "(") == std::string::npos) return CUDA_ERROR_NOT_FOUND;
    *function = &functions.emplace_back(CUfunc_st{module->context, &kernels().at(name)});
    return CUDA_SUCCESS;
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int setting) {
    OUTSIDE_CAPTURE;
    REQUIRE(attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES && size_t(setting) <= SHARED_BYTES);
    function->sharedLimit = setting;
    return CUDA_SUCCESS;
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction, int, size_t) {
    IN_CONTEXT;
    *blocks = 1;
    return CUDA_SUCCESS;
}

CUresult cuMemGetInfo(size_t *free, size_t *total) {
    IN_CONTEXT;
    *total = value("memory");
    *free = std::max(0LL, value("memory") - usedBytes(card()));
    return CUDA_SUCCESS;
}

CUresult cuMemAlloc(CUdeviceptr *address, size_t bytes) {
    OUTSIDE_CAPTURE;
    REQUIRE(bytes > 0);
    if (usedBytes(card()) + static_cast<long long>(bytes) > value("memory")) return CUDA_ERROR_OUT_OF_MEMORY;
    const size_t whole = (bytes / GUARD_BYTES + 3) * GUARD_BYTES;
    *address = reinterpret_cast<CUdeviceptr>(memset(aligned_alloc(GUARD_BYTES, whole), POISON, whole)) + GUARD_BYTES;
    card().arrays[*address] = bytes;
    value("allocations")++;
    value("peakBytes") = std::max(value("peakBytes"), usedBytes(card()));
    return CUDA_SUCCESS;
}

// The real call does not promise to wait for work that may use the array.
CUresult cuMemFree(CUdeviceptr address) {
    LOCKED;
    value("calls")++;
    REQUIRE(!contexts.empty() && !card().captured && card().queue.empty() && card().arrays.erase(address));
    free(host(address) - GUARD_BYTES);
    return CUDA_SUCCESS;
}

CUresult cuStreamCreate(CUstream *stream, unsigned flags) {
    OUTSIDE_CAPTURE;
    REQUIRE(flags == CU_STREAM_NON_BLOCKING);
    *stream = reinterpret_cast<CUstream>(&card().queue);
    return CUDA_SUCCESS;
}

CUresult cuStreamSynchronize(CUstream stream) {
    LOCKED;
    REQUIRE(!contexts.empty() && !card().captured && isStream(stream));
    value("synchronisations")++;
    // A kernel's failure shows here, so this call can fail only if there is work.
    if (card().queue.empty()) return CUDA_SUCCESS;
    return admitCall() && drain() ? CUDA_SUCCESS : CUDA_ERROR_LAUNCH_FAILED;
}

static CUresult copy(void *to, const void *from, size_t bytes, CUdeviceptr onDevice, CUstream stream) {
    OUTSIDE_CAPTURE;
    REQUIRE(isStream(stream) && allocated(host(onDevice), bytes));
    value("copies")++;
    value("copiedBytes") += bytes;
    enqueue([=] { return memcpy(to, from, bytes); });
    return CUDA_SUCCESS;
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t bytes, CUstream stream) {
    return copy(host(to), from, bytes, to, stream);
}

CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t bytes, CUstream stream) {
    return copy(to, host(from), bytes, from, stream);
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
    IN_CONTEXT;
    REQUIRE(isStream(stream) && allocated(host(to), bytes) && allocated(host(from), bytes));
    enqueue([=] { return memcpy(host(to), host(from), bytes); });
    return CUDA_SUCCESS;
}

CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char byte, size_t bytes, CUstream stream) {
    IN_CONTEXT;
    REQUIRE(isStream(stream) && allocated(host(to), bytes));
    enqueue([=] { return memset(host(to), byte, bytes); });
    return CUDA_SUCCESS;
}

CUresult cuLaunchKernel(CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                        unsigned blockY, unsigned blockZ, unsigned sharedBytes, CUstream stream, void **parameters,
                        void **extra) {
    IN_CONTEXT;
    REQUIRE(gridX > 0 && gridX < 1U << 31 && gridY * gridZ * blockY * blockZ == 1 && blockX == BLOCK_THREADS);
    REQUIRE(isStream(stream) && !extra && sharedBytes <= function->sharedLimit);
    REQUIRE(function->context == &card());
    value(&card() == &cards[0] ? "launchesOnFirstCard" : "launchesOnSecondCard")++;
    const Kernel *kernel = function->kernel;
    const long long *fields = static_cast<const long long *>(parameters[0]);
    const std::vector<long long> argument(fields, fields + kernel->argumentBytes / sizeof *fields);
    enqueue([=] { return runGrid(*kernel, argument.data(), gridX, sharedBytes); });
    return CUDA_SUCCESS;
}

CUresult cuStreamBeginCapture(CUstream stream, CUstreamCaptureMode mode) {
    OUTSIDE_CAPTURE;
    REQUIRE(isStream(stream) && mode == CU_STREAM_CAPTURE_MODE_THREAD_LOCAL);
    card().captured = new CUgraph_st;
    value("captures")++;
    graphs++;
    return CUDA_SUCCESS;
}

CUresult cuStreamEndCapture(CUstream stream, CUgraph *graph) {
    LOCKED;
    value("calls")++;
    REQUIRE(!contexts.empty() && isStream(stream) && card().captured);
    *graph = card().captured;
    card().captured = nullptr;
    return CUDA_SUCCESS;
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec *executable, CUgraph graph, unsigned long long flags) {
    OUTSIDE_CAPTURE;
    REQUIRE(flags == 0);
    if (usedBytes(card()) >= value("memory")) return CUDA_ERROR_OUT_OF_MEMORY;
    *executable = new CUgraphExec_st{graph->work};
    graphs++;
    return CUDA_SUCCESS;
}

CUresult cuGraphLaunch(CUgraphExec executable, CUstream stream) {
    OUTSIDE_CAPTURE;
    REQUIRE(isStream(stream));
    value("graphLaunches")++;
    card().queue.insert(card().queue.end(), executable->work.begin(), executable->work.end());
    return CUDA_SUCCESS;
}

CUresult cuGraphDestroy(CUgraph graph) {
    LOCKED;
    delete graph;
    graphs--;
    return CUDA_SUCCESS;
}

CUresult cuGraphExecDestroy(CUgraphExec executable) {
    LOCKED;
    delete executable;
    graphs--;
    return CUDA_SUCCESS;
}
}
