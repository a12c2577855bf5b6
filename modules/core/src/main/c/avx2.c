/* The kernels for AVX2, which has 16 registers of 8 floats. */
#pragma GCC target("avx2,fma")
#include <immintrin.h>

#include "kernels.h"

typedef __m256 vector;
/* A vector's bits. A comparison gives them too, all set where it holds. */
typedef int integers __attribute__((vector_size(sizeof(vector))));
/* The tiles of products.h, which with their factors nearly fill the registers. */
enum { LANES = 8, TILE_ROWS = 6, TILE_VECTORS = 2, DOT_ROWS = 3 };

INLINE vector broadcast(float value) { return _mm256_set1_ps(value); }
INLINE vector load(const float *at) { return _mm256_loadu_ps(at); }
INLINE void store(float *at, vector values) { _mm256_storeu_ps(at, values); }
INLINE vector multiply_add(vector a, vector b, vector c) { return _mm256_fmadd_ps(a, b, c); }
INLINE vector to_floats(integers values) { return _mm256_cvtepi32_ps((__m256i)values); }

/* Where either is NaN, these give the second. */
INLINE vector larger(vector a, vector b) { return _mm256_max_ps(a, b); }
INLINE vector smaller(vector a, vector b) { return _mm256_min_ps(a, b); }

INLINE __m256i first_lanes(int count) {
    return _mm256_cmpgt_epi32(_mm256_set1_epi32(count), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}
INLINE vector load_first(const float *at, int count) { return _mm256_maskload_ps(at, first_lanes(count)); }
INLINE void store_first(float *at, vector values, int count) { _mm256_maskstore_ps(at, first_lanes(count), values); }

/* The sum of each vector's lanes. */
INLINE __m128 four_sums(vector a, vector b, vector c, vector d) {
    vector ab = _mm256_unpacklo_ps(a, b) + _mm256_unpackhi_ps(a, b);
    vector cd = _mm256_unpacklo_ps(c, d) + _mm256_unpackhi_ps(c, d);
    vector all = _mm256_shuffle_ps(ab, cd, 0x44) + _mm256_shuffle_ps(ab, cd, 0xee);
    return _mm256_castps256_ps128(all) + _mm256_extractf128_ps(all, 1);
}

#include "elementwise.h"
#include "loss.h"
#include "products.h"

const kernels avx2_kernels = {multiply, activate, apply_slopes, add_curvature, to_deltas};
