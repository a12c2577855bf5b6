/* The outputs' functions, deltas and losses, for whichever instruction set includes this. Each lane is an example. */

enum { MANTISSA_BITS = 23, EXPONENT_BIAS = 127 };
static const float LOG_2 = 0.69314718f;

/* e^x for x up to 0, as 2^n * e^r with r near 0. It stops at e^-24, since subnormal products would be slow. */
INLINE vector exponential(vector x) {
    /* A sum with this has no bits after the point, and the rounded number in its last ones. */
    const float rounder = 0x1.8p23f;
    x = larger(broadcast(-24), x);
    vector rounded = x * (1 / LOG_2) + rounder;
    vector r = x - (rounded - rounder) * LOG_2;
    vector series = 1 + r * (1 + r * (1 / 2.f + r * (1 / 6.f + r * (1 / 24.f + r * (1 / 120.f + r * (1 / 720.f))))));
    return series * (vector)((((integers)rounded + EXPONENT_BIAS) & 0xff) << MANTISSA_BITS);
}

/* log x for x from 1 on, as n log 2 + log m with m near 1, where log m = 2 artanh((m - 1) / (m + 1)). */
INLINE vector logarithm(vector x) {
    integers n = ((integers)x - (integers)broadcast(0.70710678f)) >> MANTISSA_BITS;
    vector m = (vector)((integers)x - (n << MANTISSA_BITS));
    vector z = (m - 1) / (m + 1);
    vector s = z * z;
    return to_floats(n) * LOG_2 + 2 * z * (1 + s * (1 / 3.f + s * (1 / 5.f + s * (1 / 7.f))));
}

/* Replaces the sums of some examples by their softmax. Their loss is log sum(e^(z - max)) - sum(t * (z - max)). */
INLINE vector softmax(float *sums, const float *targets, int outputs, int width) {
    int end = outputs * width;
    vector largest = load(sums), total = broadcast(0), loss = broadcast(0);
    for (int at = width; at < end; at += width) largest = larger(largest, load(sums + at));
    for (int at = 0; at < end; at += width) {
        vector shifted = load(sums + at) - largest, power = exponential(shifted);
        loss -= load(targets + at) * shifted;
        total += power;
        store(sums + at, power);
    }
    vector reciprocal = 1 / total;
    for (int at = 0; at < end; at += width) store(sums + at, load(sums + at) * reciprocal);
    return loss + logarithm(total);
}

/* The same by the logistic function. An output's loss is log(1 + e^-|z|) + max(z, 0) - t * z. */
INLINE vector logistic(float *sums, const float *targets, int outputs, int width) {
    vector loss = broadcast(0);
    for (int at = 0; at < outputs * width; at += width) {
        vector z = load(sums + at);
        loss += logarithm(1 + exponential(-absolute(z))) + (larger(broadcast(0), z) - load(targets + at) * z);
        store(sums + at, sigmoid(z) + 0.5f);
    }
    return loss;
}

/* Replaces the sums by the outputs' values, and returns the weighted cross-entropy, if that is their loss. */
INLINE vector to_values(output_tile tile, const float *weights) {
    vector loss = broadcast(0);
    if (tile.function == SIGMOID_OUTPUT) {
        activate(SIGMOID, tile.sums, tile.outputs * tile.width);
    } else if (tile.function != LINEAR_OUTPUT) {
        for (int i = 0; i < tile.width; i += LANES) {
            loss += load(weights + i) * (tile.function == SOFTMAX_OUTPUT
                    ? softmax(tile.sums + i, tile.targets + i, tile.outputs, tile.width)
                    : logistic(tile.sums + i, tile.targets + i, tile.outputs, tile.width));
        }
    }
    return loss;
}

static error_sums to_deltas(output_tile tile) {
    const float *weights = tile.targets + tile.outputs * tile.width;
    vector cross_entropy = to_values(tile, weights), squared = broadcast(0), worst = broadcast(0);
    for (int i = 0; i < tile.width; i += LANES) {
        vector weight = load(weights + i), squares = broadcast(0), largest = broadcast(0);
        for (int at = i; at < tile.outputs * tile.width; at += tile.width) {
            vector value = load(tile.sums + at), error = value - load(tile.targets + at);
            squares += error * error;
            largest = larger(absolute(error), largest);
            if (tile.with_slope) error *= 0.25f + tile.prime_offset - value * value;
            store(tile.sums + at, error * weight);
        }
        squared += weight * squares;
        worst = larger(where(weight > 0, largest), worst);
    }
    __m128 totals = four_sums(cross_entropy, squared, squared, squared);
    bool quadratic = tile.function == LINEAR_OUTPUT || tile.function == SIGMOID_OUTPUT;
    error_sums errors = {quadratic ? totals[1] / 2 : totals[0], totals[1], 0};
    for (int lane = 0; lane < LANES; lane++) errors.worst = worst[lane] > errors.worst ? worst[lane] : errors.worst;
    return errors;
}
