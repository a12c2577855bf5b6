package org.cascade4j.internal.model;

import java.util.Collections;
import java.util.List;
import org.cascade4j.internal.model.schema.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A trained model: all that a model file holds. {@code Model} is a view of it that takes features, and {@code TableModel}
 * one that takes a row's cells.
 *
 * @param schema the columns that it reads. A row is one number for each of the schema's features
 * @param cascade its function
 * @param background what explanations compare a row with; null if the model was made without one
 * @param learnedRows null if they are not known
 * @param intervals for each regression target; empty if the model has none
 */
public record TrainedModel(
        Schema schema,
        Cascade cascade,
        TrainingSummary summary,
        TrainingProfile profile,
        @Nullable Background background,
        @Nullable LearnedRows learnedRows,
        List<ConformalIntervals> intervals) {
    public TrainedModel {
        intervals = List.copyOf(intervals);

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

    /** A model that is not calibrated, whose columns have only positions. */
    public TrainedModel(Cascade cascade, TrainingSummary summary) {
        this(
                Schema.ofArrays(
                        cascade.preprocessor().columns(),
                        cascade.targets().scales().size() + cascade.classes().size(),
                        cascade.classes()),
                cascade,
                summary,
                TrainingProfile.of(Collections.nCopies(
                        cascade.preprocessor().columns(), TrainingProfile.ColumnRange.unknown(false))),
                null,
                null,
                List.of());
    }

    /** The same model, for a table of these columns. */
    public TrainedModel withColumns(Schema columns, TrainingProfile theirProfile) {
        return new TrainedModel(columns, cascade, summary, theirProfile, background, learnedRows, intervals);
    }

    public TrainedModel withCalibration(
            @Nullable Background typical, @Nullable LearnedRows learned, List<ConformalIntervals> calibrated) {
        return new TrainedModel(schema, cascade, summary, profile, typical, learned, calibrated);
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
}
