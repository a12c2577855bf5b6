package org.cascade4j.tabular.spi;

import java.util.List;
import org.cascade4j.Model;
import org.cascade4j.spi.data.LearnedRows;
import org.cascade4j.spi.explain.Background;
import org.cascade4j.spi.interval.ConformalIntervals;
import org.cascade4j.spi.model.Cascade;
import org.cascade4j.spi.model.TargetCoding;
import org.cascade4j.tabular.spi.schema.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A model with the columns that it reads: all that a model file holds. A row is one number for each of the schema's
 * features.
 *
 * @param background what explanations compare a row with; null if the model was made without one
 * @param learnedRows null if they are not known
 * @param intervals for each regression target; empty if the model has none
 */
public record TrainedModel(
        Schema schema,
        Model model,
        TrainingProfile profile,
        @Nullable Background background,
        @Nullable LearnedRows learnedRows,
        List<ConformalIntervals> intervals) {
    public TrainedModel {
        intervals = List.copyOf(intervals);
        Cascade cascade = Cascade.of(model);
        TargetCoding targets = cascade.targets();
        if (schema.features().size() != cascade.preprocessor().columns()
                || schema.features().size() != profile.ranges().size()
                || !schema.classes().equals(targets.classes())
                || schema.targets().size()
                        != targets.scales().size() + targets.classes().size()
                || !(intervals.isEmpty() || intervals.size() == targets.scales().size())
                || !(profile.baseline().isEmpty() || profile.baseline().size() == targets.predictions())) {
            throw new IllegalArgumentException("the columns and the network differ in size");
        }
    }

    /** A model with no background and no intervals. */
    public TrainedModel(Schema schema, Model model, TrainingProfile profile) {
        this(schema, model, profile, null, null, List.of());
    }

    /** The stored background, or else one that is rebuilt from the model's scaling. */
    public Background typicalRows() {
        return background == null ? Background.reconstructed(cascade()) : background;
    }

    /** What each of the preprocessor's features is, such as {@code age} or {@code colour=red}. */
    public List<String> featureNames() {
        return cascade().preprocessor().encoders().stream()
                .flatMap(encoder -> FeatureNames.of(encoder, schema.features()))
                .toList();
    }

    public Cascade cascade() {
        return Cascade.of(model);
    }
}
