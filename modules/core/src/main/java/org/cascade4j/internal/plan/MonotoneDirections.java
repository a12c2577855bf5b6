package org.cascade4j.internal.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Direction;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.Preprocessor;

/**
 * The direction in which a model must follow each of its features. A constrained column has one feature that changes with its value,
 * which is the value itself.
 */
public record MonotoneDirections(List<Direction> byFeature) {
    public MonotoneDirections {
        byFeature = List.copyOf(byFeature);
    }

    public static MonotoneDirections of(List<ColumnSpec> columns, List<FeatureEncoder> encoders) {
        List<Direction> byFeature = new ArrayList<>();
        for (FeatureEncoder encoder : encoders) {
            byFeature.addAll(Collections.nCopies(
                    encoder.width(),
                    encoder instanceof FeatureEncoder.Imputed
                            ? columns.get(encoder.column()).direction()
                            : Direction.FREE));
        }
        return new MonotoneDirections(byFeature);
    }

    public Direction ofFeature(int feature) {
        return byFeature.get(feature);
    }

    /** Those of the network's dense inputs, each of which rises with its feature. */
    public List<Direction> ofInputs(Preprocessor preprocessor) {
        return preprocessor.inputs().stream()
                .map(input -> ofFeature(input.feature()))
                .toList();
    }
}
