/* The native methods of KernelLibrary.java. They take only numbers and addresses, so they need nothing of jni.h. */
#include "kernels.h"

#define METHOD(type, name, ...) \
    __attribute__((visibility("default"))) type Java_org_cascade4j_internal_engine_cpu_KernelLibrary_##name( \
            __attribute__((unused)) void *environment, __attribute__((unused)) void *class, ##__VA_ARGS__)

/* By the index of Java's InstructionSet. */
static const kernels *const SETS[] = {&avx2_kernels, &avx512_kernels};

/* How many of the sets this processor and its operating system can run. */
METHOD(int, supportedSets) {
    __builtin_cpu_init();
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    return !avx2 ? 0 : __builtin_cpu_supports("avx512f") ? 2 : 1;
}

METHOD(void, multiply, int set, float factor, float *a, int a_row_stride, int a_column_stride, float *b,
        int b_row_stride, int b_column_stride, float *c, int c_row_stride, int m, int n, int k, bool add) {
    product p = {factor, {a, a_row_stride, a_column_stride}, {b, b_row_stride, b_column_stride}, {c, c_row_stride, 1},
            m, n, k, add};
    SETS[set]->multiply(&p);
}

METHOD(void, activate, int set, int function, float *sums, int count) { SETS[set]->activate(function, sums, count); }

METHOD(void, applySlopes, int set, int function, float *deltas, float *values, int count) {
    SETS[set]->apply_slopes(function, deltas, values, count);
}

METHOD(void, addCurvature, int set, float curvature, float *deltas, float *values, float *weights, float *squares,
        int width) {
    SETS[set]->add_curvature(curvature, deltas, values, weights, squares, width);
}

METHOD(void, toDeltas, int set, int function, bool with_slope, float prime_offset, float *sums, float *targets,
        int outputs, int width, error_sums *errors) {
    *errors = SETS[set]->to_deltas((output_tile){function, with_slope, prime_offset, sums, targets, outputs, width});
}
