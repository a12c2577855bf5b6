package org.cascade4j.tabular.internal.store;

import org.cascade4j.spi.model.Scale;

/** A {@link Scale} in format versions 1 and 2. */
record StoredScale(double offset, double divisor) {
    static StoredScale of(Scale scale) {
        return new StoredScale(scale.offset(), scale.divisor());
    }

    Scale toScale() {
        return new Scale(offset, divisor);
    }
}
