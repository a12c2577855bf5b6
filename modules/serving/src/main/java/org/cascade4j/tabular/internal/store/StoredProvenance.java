package org.cascade4j.tabular.internal.store;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.cascade4j.Provenance;

/** A {@link Provenance} as files hold it. */
record StoredProvenance(
        String dataSha256,
        long trainRows,
        long validationRows,
        long seed,
        String engine,
        Map<String, String> versions) {
    static StoredProvenance of(Provenance origin) {
        return new StoredProvenance(
                origin.dataSha256(),
                origin.trainRows(),
                origin.validationRows(),
                origin.seed(),
                origin.engine(),
                origin.versions());
    }

    Provenance toProvenance() {
        return new Provenance(
                requireNonNull(dataSha256), trainRows, validationRows, seed, requireNonNull(engine), versions);
    }
}
