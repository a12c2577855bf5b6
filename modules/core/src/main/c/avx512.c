/* The kernels for AVX-512, which has 32 registers of 16 floats. */
#pragma GCC target("avx512f,fma")
#include <immintrin.h>

#include "kernels.h"

typedef __m512 vector;
/* A vector's bits. A comparison gives them too, all set where it holds. */
typedef int integers __attribute__((vector_size(sizeof(vector))));
/* The tiles of products.h, which with their factors nearly fill the registers. */
enum { LANES = 16, TILE_ROWS = 6, TILE_VECTORS = 4, DOT_ROWS = 6 };

INLINE vector broadcast(float value) { return _mm512_set1_ps(value); }
INLINE vector load(const float *at) { return _mm512_loadu_ps(at); }
INLINE void store(float *at, vector values) { _mm512_storeu_ps(at, values); }
INLINE vector multiply_add(vector a, vector b, vector c) { return _mm512_fmadd_ps(a, b, c); }
INLINE vector to_floats(integers values) { return _mm512_cvtepi32_ps((__m512i)values); }

/* Where either is NaN, these give the second. */
INLINE vector larger(vector a, vector b) { return _mm512_max_ps(a, b); }
INLINE vector smaller(vector a, vector b) { return _mm512_min_ps(a, b); }

INLINE __mmask16 first_lanes(int count) { return (1 << count) - 1; }
INLINE vector load_first(const float *at, int count) { return _mm512_maskz_loadu_ps(first_lanes(count), at); }
INLINE void store_first(float *at, vector values, int count) { _mm512_mask_storeu_ps(at, first_lanes(count), values); }

/* The sum of each vector's lanes. */
INLINE __m128 four_sums(vector a, vector b, vector c, vector d) {
    vector ab = _mm512_unpacklo_ps(a, b) + _mm512_unpackhi_ps(a, b);
    vector cd = _mm512_unpacklo_ps(c, d) + _mm512_unpackhi_ps(c, d);
    vector all = _mm512_shuffle_ps(ab, cd, 0x44) + _mm512_shuffle_ps(ab, cd, 0xee);
    __m256 half = _mm512_castps512_ps256(all + _mm512_shuffle_f32x4(all, all, 0x4e));
    return _mm256_castps256_ps128(half) + _mm256_extractf128_ps(half, 1);
}

#include "elementwise.h"
#include "loss.h"
#include "products.h"

const kernels avx512_kernels = {multiply, activate, apply_slopes, add_curvature, to_deltas};
