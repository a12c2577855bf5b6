package org.cascade4j.cuda.internal;

import java.util.Arrays;

/** A kernel's one argument: a struct of 8-byte fields, added in the order that the kernel declares them. */
final class Fields {
    private long[] values = new long[0];

    /** Integers and addresses. */
    Fields add(long... more) {
        values = Arrays.copyOf(values, values.length + more.length);
        System.arraycopy(more, 0, values, values.length - more.length, more.length);
        return this;
    }

    Fields add(boolean flag) {
        return add(flag ? 1L : 0L);
    }

    /** A struct within the struct. */
    Fields add(Fields inner) {
        return add(inner.values);
    }

    Fields addDoubles(double... numbers) {
        return add(Arrays.stream(numbers).mapToLong(Double::doubleToRawLongBits).toArray());
    }

    long[] toArray() {
        return values.clone();
    }
}
