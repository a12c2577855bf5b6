/*
 * The cpu engine's float32 arithmetic, compiled once for each instruction set. It allocates nothing and calls no
 * library, so it loads on any Linux. The Java side checks every address and size.
 */
#include <stdbool.h>
#include <stddef.h>

/* A function whose loops are unrolled for each caller's constant sizes, so that its arrays become registers. */
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 8")

/* A matrix's first number, and the distances to the next row and column. One of them is 1. */
typedef struct {
    float *at;
    ptrdiff_t row_stride;
    ptrdiff_t column_stride;
} matrix;

/* c = factor * a * b, or c += that, for a [m, k], b [k, n] and a row-major c. At most one of a and b is transposed. */
typedef struct {
    float factor;
    matrix a, b, c;
    int m, n, k;
    bool add;
} product;

/* NativeKernels.java has their numbers too. */
typedef enum { SIGMOID, TANH, RELU } activation;
typedef enum { LINEAR_OUTPUT, SIGMOID_OUTPUT, LOGISTIC_OUTPUT, SOFTMAX_OUTPUT } output;

/* The outputs of a tile, which has a row for each output and a column for each example. */
typedef struct {
    output function;
    /* Whether the deltas include a sigmoid output's slope, and what is added to that slope. */
    bool with_slope;
    float prime_offset;
    float *sums;
    /* A row of the examples' weights follows them. */
    const float *targets;
    int outputs, width;
} output_tile;

typedef struct {
    float loss, squared, worst;
} error_sums;

/* Java's Kernels describes the element-wise steps. Their counts and widths are multiples of 16. */
typedef struct {
    void (*multiply)(const product *p);
    void (*activate)(activation function, float *sums, int count);
    void (*apply_slopes)(activation function, float *deltas, const float *values, int count);
    void (*add_curvature)(
            float curvature, float *deltas, const float *values, const float *weights, float *squares, int width);
    error_sums (*to_deltas)(output_tile tile);
} kernels;

extern const kernels avx2_kernels, avx512_kernels;
