package org.cascade4j.tabular.internal.store;

import org.cascade4j.internal.model.Scale;

/** A {@link Scale} as files hold it. */
record StoredScale(double offset, double divisor) {
    static StoredScale of(Scale scale) {
        return new StoredScale(scale.offset(), scale.divisor());
    }

    Scale toScale() {
        return new Scale(offset, divisor);
    }
}
