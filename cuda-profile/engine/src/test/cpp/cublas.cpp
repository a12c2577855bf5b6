// The calls of cuBLAS that the engine makes, with its rules for their arguments. Where the real header is on the
// include path, as in CI, the compiler holds these definitions to it.
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

#include "standin.h"

#if __has_include(<cublas_v2.h>)
#include <cublas_v2.h>
#else
#include <driver_types.h>
#include <library_types.h>
using cublasHandle_t = struct cublasContext *;
enum cublasStatus_t { CUBLAS_STATUS_SUCCESS = 0, CUBLAS_STATUS_NOT_INITIALIZED = 1, CUBLAS_STATUS_INVALID_VALUE = 7 };
enum cublasOperation_t { CUBLAS_OP_N = 0, CUBLAS_OP_T = 1 };
enum cublasComputeType_t { CUBLAS_COMPUTE_32F = 68, CUBLAS_COMPUTE_64F = 70, CUBLAS_COMPUTE_32F_FAST_TF32 = 77 };
enum cublasGemmAlgo_t { CUBLAS_GEMM_DEFAULT = -1 };
#endif

using namespace standin;

struct cublasContext {
    cudaStream_t stream;
    void *workspace;
};

namespace {

// A batch of column-major matrices, as stored.
struct Matrices {
    const void *first;
    int rows, columns, pitch;
    long long stride;

    bool valid(int batch, size_t width) const {
        return rows > 0 && columns > 0 && pitch >= rows && reinterpret_cast<uintptr_t>(first) % width == 0 &&
               allocated(first, ((batch - 1) * stride + (columns - 1LL) * pitch + rows) * width);
    }

    template <class Real>
    Real &at(int batch, int row, int column, bool transposed = false) const {
        if (transposed) std::swap(row, column);
        return static_cast<Real *>(const_cast<void *>(first))[batch * stride + static_cast<long long>(column) * pitch + row];
    }
};

// TF32 keeps ten bits of the significand.
float toTf32(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    if (number == number) bits = (bits + 0x1000) & ~0x1FFFu;
    memcpy(&number, &bits, sizeof bits);
    return number;
}

template <class Real>
void multiply(Matrices a, bool transposeA, Matrices b, bool transposeB, Matrices c, int depth, int batch,
              const void *alphaAt, const void *betaAt, bool tf32) {
    const Real alpha = *static_cast<const Real *>(alphaAt) * (value("cublasIsRight") ? 1 : 2);
    const Real beta = *static_cast<const Real *>(betaAt);
    enqueue([=] {
        const auto factor = [=](Real number) { return tf32 ? Real(toTf32(number)) : number; };
        std::vector<Real> left(size_t(c.rows) * depth), sums(c.rows);
        for (int n = 0; n < batch; n++) {
            for (int k = 0; k < depth; k++) {
                for (int i = 0; i < c.rows; i++) left[size_t(k) * c.rows + i] = factor(a.at<Real>(n, i, k, transposeA));
            }
            for (int j = 0; j < c.columns; j++) {
                std::fill(sums.begin(), sums.end(), 0);
                for (int k = 0; k < depth; k++) {
                    const Real right = factor(b.at<Real>(n, k, j, transposeB));
                    for (int i = 0; i < c.rows; i++) sums[i] += left[size_t(k) * c.rows + i] * right;
                }
                for (int i = 0; i < c.rows; i++) {
                    Real &entry = c.at<Real>(n, i, j);
                    entry = alpha * sums[i] + (beta == 0 ? 0 : beta * entry);
                }
            }
        }
        return true;
    });
}

}  // namespace

#define IN_CONTEXT                                     \
    std::lock_guard<std::recursive_mutex> guard(lock); \
    if (!admitCall()) return CUBLAS_STATUS_NOT_INITIALIZED
#define REQUIRE(condition) \
    if (!(condition)) return CUBLAS_STATUS_INVALID_VALUE

extern "C" {

cublasStatus_t cublasCreate_v2(cublasHandle_t *handle) {
    IN_CONTEXT;
    if (!value("cublasStarts")) return CUBLAS_STATUS_NOT_INITIALIZED;
    *handle = new cublasContext{};
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasDestroy_v2(cublasHandle_t handle) {
    delete handle;
    return CUBLAS_STATUS_SUCCESS;
}

// As the real call does, this forgets the workspace.
cublasStatus_t cublasSetStream_v2(cublasHandle_t handle, cudaStream_t stream) {
    IN_CONTEXT;
    *handle = {stream, nullptr};
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void *workspace, size_t bytes) {
    IN_CONTEXT;
    REQUIRE(reinterpret_cast<uintptr_t>(workspace) % 256 == 0 && allocated(workspace, bytes));
    handle->workspace = workspace;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGemmStridedBatchedEx(
    cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k, const void *alpha,
    const void *A, cudaDataType Atype, int lda, long long strideA, const void *B, cudaDataType Btype, int ldb,
    long long strideB, const void *beta, void *C, cudaDataType Ctype, int ldc, long long strideC, int batchCount,
    cublasComputeType_t computeType, cublasGemmAlgo_t algo) {
    IN_CONTEXT;
    // Without a workspace of its own, a captured product would allocate memory inside the graph.
    REQUIRE(isStream(handle->stream) && (handle->workspace || !capturing()));
    REQUIRE(Atype == Ctype && Btype == Ctype && algo == CUBLAS_GEMM_DEFAULT && batchCount > 0);
    const bool tf32 = computeType == CUBLAS_COMPUTE_32F_FAST_TF32;
    const bool single = Ctype == CUDA_R_32F && (tf32 || computeType == CUBLAS_COMPUTE_32F);
    REQUIRE(single || (Ctype == CUDA_R_64F && computeType == CUBLAS_COMPUTE_64F));
    const bool transposeA = transa == CUBLAS_OP_T, transposeB = transb == CUBLAS_OP_T;
    REQUIRE((transposeA || transa == CUBLAS_OP_N) && (transposeB || transb == CUBLAS_OP_N));
    const Matrices a{A, transposeA ? k : m, transposeA ? m : k, lda, strideA};
    const Matrices b{B, transposeB ? n : k, transposeB ? k : n, ldb, strideB};
    const Matrices c{C, m, n, ldc, strideC};
    const size_t width = single ? sizeof(float) : sizeof(double);
    REQUIRE(a.valid(batchCount, width) && b.valid(batchCount, width) && c.valid(batchCount, width));
    value("cublasProducts")++;
    value("tf32Products") += tf32;
    (single ? multiply<float> : multiply<double>)(a, transposeA, b, transposeB, c, k, batchCount, alpha, beta, tf32);
    return CUBLAS_STATUS_SUCCESS;
}
}
