package org.cascade4j.internal.model;

import java.util.Collections;
import java.util.List;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.forecast.Extrapolation;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.model.schema.SparseColumn;
import org.cascade4j.internal.model.sparse.SparseFormat;
import org.cascade4j.internal.util.Names;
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
        List<ConformalIntervals> intervals,
        Extrapolation extrapolation) {
    public TrainedModel {
        intervals = List.copyOf(intervals);

        TargetCoding targets = cascade.targets();
        if (schema.features().size() != cascade.preprocessor().columns()
                || schema.features().size() != profile.ranges().size()
                || !schema.classes().equals(targets.classes())
                || schema.targets().size()
                        != targets.scales().size() + targets.classes().size()
                || !extrapolation.fits(
                        schema.features().size(), targets.scales().size())
                || extrapolation.trends().size()
                        > cascade.preprocessor().inputs().size()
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
                List.of(),
                Extrapolation.NONE);
    }

    /** The same model, for a table of these columns. */
    public TrainedModel withColumns(Schema columns, TrainingProfile theirProfile) {
        return new TrainedModel(
                columns, cascade, summary, theirProfile, background, learnedRows, intervals, extrapolation);
    }

    public TrainedModel withExtrapolation(Extrapolation other) {
        return new TrainedModel(schema, cascade, summary, profile, background, learnedRows, intervals, other);
    }

    /** Each row's prediction, on the run's threads. The predictor is one of this model's cascade. */
    public double[][] predict(BulkPredictor predictor, Rows rows) {
        double[][] predictions = predictor.predict(rows);
        if (!extrapolation.forecasters().isEmpty()) {
            rows.forEachChunk((first, chunk) -> {
                double[] row = new double[chunk.inputs()];
                double[] targets = new double[chunk.targets()];
                for (int i = 0; i < chunk.size(); i++) {
                    chunk.read(i, row, targets);
                    extrapolation.forecast(row, predictions[first + i]);
                }
            });
        }
        return predictions;
    }

    /** The lower and upper bound of a target's interval round a row's prediction. The model must have intervals. */
    public double[] bounds(double[] row, int target, double prediction, double level) {
        ConformalIntervals usual = intervals.get(target);
        usual.requireLevel(level);
        double[] features = cascade.encode(row);
        double[] shifted =
                extrapolation.bounds(row, target, prediction, level, usual.relativeScale(features, prediction));
        return shifted == null
                ? usual.bounds(features, prediction, level)
                : usual.limited(shifted[0], prediction, shifted[1]);
    }

    /** Refuses a model that continues series, for an export that cannot. */
    public void requireNoSeries(String export) {
        if (!extrapolation.forecasters().isEmpty()) {
            throw new InvalidInputException(
                            "the model continues series, which " + export + " cannot hold; the Java export can")
                    .withHint("no-series", "trains a model without them");
        }
    }

    /** Refuses a model that reads text or sparse values, for an export that cannot. */
    public void requireNoSparseColumn(String export) {
        for (SparseColumn column : schema.sparseColumns()) {
            boolean text = column.weights().format() == SparseFormat.WORDS;
            InvalidInputException refusal = new InvalidInputException(
                    "the model reads " + Names.quote(column.name()) + " as " + (text ? "text" : "sparse values")
                            + ", which " + export + " cannot do; the Java export can");
            throw refusal.withHint("ignore", "trains a model without it");
        }
    }

    public TrainedModel withCalibration(
            @Nullable Background typical, @Nullable LearnedRows learned, List<ConformalIntervals> calibrated) {
        return new TrainedModel(schema, cascade, summary, profile, typical, learned, calibrated, extrapolation);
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
