package org.cascade4j;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/**
 * Where a model came from.
 *
 * @param dataSha256 the hash of the training and validation rows as numbers, before scaling
 * @param trainRows the rows that were trained on while the size was chosen
 * @param validationRows the rows set apart to choose the size; 0 where the members each held out a fold
 * @param seed the seed of the run
 * @param engine the engine that ran it
 * @param versions of Cascade4j, ND4J and Java
 */
public record Provenance(
        String dataSha256,
        long trainRows,
        long validationRows,
        long seed,
        String engine,
        Map<String, String> versions) {
    /** Copies the versions, in the order of their names. */
    public Provenance {
        versions = Collections.unmodifiableMap(new TreeMap<>(versions));
    }

    /** Returns the versions of Cascade4j, ND4J and Java in this process. */
    public static Map<String, String> currentVersions() {
        Properties built = new Properties();
        try (InputStream in = requireNonNull(Provenance.class.getResourceAsStream("versions.properties"))) {
            built.load(in);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        Map<String, String> versions = new TreeMap<>(Map.of("java", System.getProperty("java.version")));
        built.forEach((name, version) -> versions.put(name.toString(), version.toString()));
        return versions;
    }
}
