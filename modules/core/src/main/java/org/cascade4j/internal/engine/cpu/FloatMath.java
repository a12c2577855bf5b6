package org.cascade4j.internal.engine.cpu;

/**
 * Float32 functions over arrays, written so that the JIT compiler vectorises them: no branch, no call, one index for
 * every array, and bodies small enough to unroll. NaN stays NaN.
 */
public final class FloatMath {
    /** The largest absolute error of {@link #sigmoid}. */
    static final double SIGMOID_ERROR = 3e-7;

    /** The largest absolute error of {@link #exp}. */
    static final double EXP_ERROR = 3e-7;

    private FloatMath() {}

    /** Replaces z by tanh(z/2)/2: a minimax rational function on ±16, beyond which the sigmoid is flat in float32. */
    public static void sigmoid(float[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = Math.max(Math.min(values[i], 16f), -16f);
        }
        for (int i = 0; i < count; i++) {
            float z = values[i];
            float s = z * z;
            float above = 0.25f + s * (8.078099e-3f + s * (4.609786e-5f + s * 4.461149e-8f));
            float below = 1 + s * (0.11564547f + s * (1.488277e-3f + s * (3.727551e-6f + s * 9.596803e-10f)));
            values[i] = z * above / below;
        }
    }

    /** Replaces z by tanh z, with twice the error of {@link #sigmoid}. */
    static void tanh(float[] values, int count) {
        twice(values, count);
        sigmoid(values, count);
        twice(values, count);
    }

    private static void twice(float[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] *= 2;
        }
    }

    /** Replaces x, which is at most zero, by e^x. It doubles e^(x/32) - 1 five times, which keeps digits near zero. */
    public static void exp(float[] values, int count) {
        for (int i = 0; i < count; i++) {
            float y = Math.max(values[i], -24f) * (1f / 32);
            values[i] = y * (1 + y * (1f / 2 + y * (1f / 6 + y * (1f / 24 + y * (1f / 120)))));
        }
        for (int i = 0; i < count; i++) {
            float m = values[i];
            m *= 2 + m;
            m *= 2 + m;
            m *= 2 + m;
            m *= 2 + m;
            m += 1;
            values[i] = m * m;
        }
    }

    /** Replaces each column of logits by its softmax, and leaves the column's sum of powers in {@code work}. */
    public static void softmax(float[][] logits, int from, int to, float[] work) {
        System.arraycopy(logits[from], 0, work, 0, work.length);
        for (int row = from + 1; row < to; row++) {
            raise(work, logits[row]);
        }
        for (int row = from; row < to; row++) {
            addTimes(logits[row], -1, work);
            exp(logits[row], work.length);
        }
        normalise(logits, from, to, work);
    }

    /** Divides each column by its sum, which it leaves in {@code totals}. */
    static void normalise(float[][] values, int from, int to, float[] totals) {
        System.arraycopy(values[from], 0, totals, 0, totals.length);
        for (int row = from + 1; row < to; row++) {
            addTimes(totals, 1, values[row]);
        }
        for (int row = from; row < to; row++) {
            divide(values[row], totals);
        }
    }

    /** a += factor·b. */
    public static void addTimes(float[] a, float factor, float[] b) {
        for (int i = 0; i < a.length; i++) {
            a[i] += factor * b[i];
        }
    }

    /** a = max(a, b). */
    static void raise(float[] a, float[] b) {
        for (int i = 0; i < a.length; i++) {
            a[i] = Math.max(a[i], b[i]);
        }
    }

    private static void divide(float[] a, float[] b) {
        for (int i = 0; i < a.length; i++) {
            a[i] /= b[i];
        }
    }
}
