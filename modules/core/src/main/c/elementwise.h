/* The hidden units' steps, for whichever instruction set includes this. NaN stays NaN. */

INLINE vector where(integers holds, vector values) { return (vector)(holds & (integers)values); }

INLINE vector absolute(vector values) { return (vector)((integers)values & 0x7fffffff); }

/* tanh(z/2)/2, by the rational function of Java's FloatMath. */
INLINE vector sigmoid(vector sums) {
    vector z = larger(broadcast(-16), smaller(broadcast(16), sums));
    vector s = z * z;
    vector above = 0.25f + s * (8.078099e-3f + s * (4.609786e-5f + s * 4.461149e-8f));
    vector below = 1 + s * (0.11564547f + s * (1.488277e-3f + s * (3.727551e-6f + s * 9.596803e-10f)));
    return z * above / below;
}

/* A Gaussian unit's slope needs its sum as well as its value, so Java keeps those units. */
static void activate(activation function, float *sums, int count) {
    if (function == SIGMOID) {
        for (int i = 0; i < count; i += LANES) store(sums + i, sigmoid(load(sums + i)));
    } else if (function == TANH) {
        for (int i = 0; i < count; i += LANES) store(sums + i, 2 * sigmoid(2 * load(sums + i)));
    } else {
        for (int i = 0; i < count; i += LANES) store(sums + i, larger(broadcast(0), load(sums + i)));
    }
}

static void apply_slopes(activation function, float *deltas, const float *values, int count) {
    if (function == RELU) {
        for (int i = 0; i < count; i += LANES) store(deltas + i, where(load(values + i) != 0, load(deltas + i)));
    } else {
        /* The slope of the sigmoid and of tanh is that at 0, less the value's square. */
        float steepest = function == SIGMOID ? 0.25f : 1;
        for (int i = 0; i < count; i += LANES) {
            vector value = load(values + i);
            store(deltas + i, load(deltas + i) * (steepest - value * value));
        }
    }
}

static void add_curvature(
        float curvature, float *deltas, const float *values, const float *weights, float *squares, int width) {
    for (int i = 0; i < width; i += LANES) {
        vector value = load(values + i);
        store(deltas + i, load(deltas + i) + curvature * load(weights + i) * value);
        store(squares + i, value * value);
    }
}
