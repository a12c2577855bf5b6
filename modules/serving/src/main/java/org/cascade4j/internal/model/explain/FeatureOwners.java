package org.cascade4j.internal.model.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.Preprocessor;

/** The column that each feature is made from. A feature of two columns credits each with half of its contribution. */
final class FeatureOwners {
    private final List<List<Integer>> columns = new ArrayList<>();

    FeatureOwners(Preprocessor preprocessor) {
        for (FeatureEncoder encoder : preprocessor.encoders()) {
            List<Integer> read = encoder instanceof LevelTable table
                    ? Arrays.stream(table.columns()).boxed().toList()
                    : List.of(encoder.column());
            for (int i = 0; i < encoder.width(); i++) {
                columns.add(read);
            }
        }
    }

    List<Integer> columns(int feature) {
        return columns.get(feature);
    }

    void credit(double[] contributions, int feature, double amount) {
        List<Integer> owners = columns.get(feature);
        for (int i = 0; i < owners.size(); i++) {
            contributions[owners.get(i)] += amount / owners.size();
        }
    }
}
