// The driver API, as cuda.h declares it, for a small card of compute capability 7.5 under driver 535.
#include <cuda.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <list>
#include <mutex>
#include <vector>

#include "standin.h"

using Work = std::vector<std::function<bool()>>;

struct CUmod_st {
    std::string ptx;
};

struct CUfunc_st {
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
};

auto values = DEFAULTS;
std::recursive_mutex lock;
std::map<CUdeviceptr, size_t> arrays;
std::list<CUmod_st> modules;
std::list<CUfunc_st> functions;
long long graphs;
thread_local int contextDepth;

// Every stream is the same queue.
Work queue;
CUgraph captured;

char *host(CUdeviceptr address) { return reinterpret_cast<char *>(address); }

long long usedBytes() {
    long long bytes = 0;
    for (auto &array : arrays) bytes += array.second;
    return bytes;
}

bool guardsAreIntact() {
    return std::all_of(arrays.begin(), arrays.end(), [](auto &array) {
        return standin::poisoned(host(array.first) - standin::GUARD_BYTES) &&
               standin::poisoned(host(array.first) + array.second);
    });
}

bool drain() {
    const bool succeeded = std::all_of(queue.begin(), queue.end(), [](auto &work) { return work(); });
    queue.clear();
    return succeeded && guardsAreIntact();
}

}  // namespace

namespace standin {

std::map<std::string, Kernel> &kernels() {
    static std::map<std::string, Kernel> byName;
    return byName;
}

long long &value(const char *name) { return values.at(name); }

bool admitCall() {
    value("calls")++;
    if (value("callsUntilFailure") != 0) {
        value("callsUntilFailure")--;
        return contextDepth > 0;
    }
    // A context that has failed runs nothing more, and every later call fails.
    queue.clear();
    return false;
}

bool capturing() { return captured; }

bool isStream(const void *stream) { return stream == &queue; }

bool allocated(const void *start, size_t bytes) {
    const auto address = reinterpret_cast<CUdeviceptr>(start);
    auto after = arrays.upper_bound(address);
    return after != arrays.begin() && address + bytes <= std::prev(after)->first + std::prev(after)->second;
}

void enqueue(std::function<bool()> work) { (captured ? captured->work : queue).push_back(std::move(work)); }

}  // namespace standin

using namespace standin;

#define LOCKED std::lock_guard<std::recursive_mutex> guard(lock)
#define IN_CONTEXT \
    LOCKED;        \
    if (!admitCall()) return contextDepth > 0 ? CUDA_ERROR_UNKNOWN : CUDA_ERROR_INVALID_CONTEXT
#define OUTSIDE_CAPTURE \
    IN_CONTEXT;         \
    if (captured) return CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED
#define REQUIRE(condition) \
    if (!(condition)) return CUDA_ERROR_INVALID_VALUE

extern "C" {

void standInReset() { values = DEFAULTS; }

void standInSet(const char *name, long long setting) { value(name) = setting; }

long long standInGet(const char *name) {
    return !strcmp(name, "usedBytes") ? usedBytes() : !strcmp(name, "graphs") ? graphs : value(name);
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

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice) {
    *context = reinterpret_cast<CUcontext>(&values);
    return CUDA_SUCCESS;
}

CUresult cuCtxPushCurrent(CUcontext context) {
    LOCKED;
    if (context != reinterpret_cast<CUcontext>(&values)) return CUDA_ERROR_INVALID_CONTEXT;
    value("calls")++;
    contextDepth++;
    return CUDA_SUCCESS;
}

CUresult cuCtxPopCurrent(CUcontext *) {
    LOCKED;
    value("calls")++;
    return contextDepth-- > 0 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_CONTEXT;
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
    *module = &modules.emplace_back(CUmod_st{ptx});
    return CUDA_SUCCESS;
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
    OUTSIDE_CAPTURE;
    if (module->ptx.find(".entry " + std::string(name) + "(") == std::string::npos) return CUDA_ERROR_NOT_FOUND;
    *function = &functions.emplace_back(CUfunc_st{&kernels().at(name)});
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
    *free = std::max(0LL, value("memory") - usedBytes());
    return CUDA_SUCCESS;
}

CUresult cuMemAlloc(CUdeviceptr *address, size_t bytes) {
    OUTSIDE_CAPTURE;
    REQUIRE(bytes > 0);
    if (usedBytes() + static_cast<long long>(bytes) > value("memory")) return CUDA_ERROR_OUT_OF_MEMORY;
    const size_t whole = (bytes / GUARD_BYTES + 3) * GUARD_BYTES;
    *address = reinterpret_cast<CUdeviceptr>(memset(aligned_alloc(GUARD_BYTES, whole), POISON, whole)) + GUARD_BYTES;
    arrays[*address] = bytes;
    value("peakBytes") = std::max(value("peakBytes"), usedBytes());
    return CUDA_SUCCESS;
}

// The real call does not promise to wait for work that may use the array.
CUresult cuMemFree(CUdeviceptr address) {
    LOCKED;
    value("calls")++;
    REQUIRE(contextDepth > 0 && !captured && queue.empty() && arrays.erase(address));
    free(host(address) - GUARD_BYTES);
    return CUDA_SUCCESS;
}

CUresult cuStreamCreate(CUstream *stream, unsigned flags) {
    OUTSIDE_CAPTURE;
    REQUIRE(flags == CU_STREAM_NON_BLOCKING);
    *stream = reinterpret_cast<CUstream>(&queue);
    return CUDA_SUCCESS;
}

CUresult cuStreamSynchronize(CUstream stream) {
    LOCKED;
    REQUIRE(contextDepth > 0 && !captured && isStream(stream));
    value("synchronisations")++;
    // A kernel's failure shows here, so this call can fail only if there is work.
    if (queue.empty()) return CUDA_SUCCESS;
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
    const Kernel *kernel = function->kernel;
    const long long *fields = static_cast<const long long *>(parameters[0]);
    const std::vector<long long> argument(fields, fields + kernel->argumentBytes / sizeof *fields);
    enqueue([=] { return runGrid(*kernel, argument.data(), gridX, sharedBytes); });
    return CUDA_SUCCESS;
}

CUresult cuStreamBeginCapture(CUstream stream, CUstreamCaptureMode mode) {
    OUTSIDE_CAPTURE;
    REQUIRE(isStream(stream) && mode == CU_STREAM_CAPTURE_MODE_THREAD_LOCAL);
    captured = new CUgraph_st;
    graphs++;
    return CUDA_SUCCESS;
}

CUresult cuStreamEndCapture(CUstream stream, CUgraph *graph) {
    LOCKED;
    value("calls")++;
    REQUIRE(contextDepth > 0 && isStream(stream) && captured);
    *graph = captured;
    captured = nullptr;
    return CUDA_SUCCESS;
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec *executable, CUgraph graph, unsigned long long flags) {
    OUTSIDE_CAPTURE;
    REQUIRE(flags == 0);
    if (usedBytes() >= value("memory")) return CUDA_ERROR_OUT_OF_MEMORY;
    *executable = new CUgraphExec_st{graph->work};
    graphs++;
    return CUDA_SUCCESS;
}

CUresult cuGraphLaunch(CUgraphExec executable, CUstream stream) {
    OUTSIDE_CAPTURE;
    REQUIRE(isStream(stream));
    value("graphLaunches")++;
    queue.insert(queue.end(), executable->work.begin(), executable->work.end());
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
