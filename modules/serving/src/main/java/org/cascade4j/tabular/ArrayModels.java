package org.cascade4j.tabular;

import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.forecast.Extrapolation;

/** Makes a model's features its columns, named x1, x2 and so on. */
final class ArrayModels {
    private ArrayModels() {}

    static TrainedModel of(TrainedModel model) {
        Preprocessor before = model.cascade().preprocessor();
        boolean takesFeatures = before.encoders().stream().allMatch(FeatureEncoder.Imputed.class::isInstance)
                && before.columns() == before.features();
        return takesFeatures
                ? new TrainedModel(model.cascade(), model.summary())
                        .withCalibration(model.background(), model.learnedRows(), model.intervals())
                        .withExtrapolation(
                                new Extrapolation(model.extrapolation().trends(), List.of(), List.of()))
                : new TrainedModel(onFeatures(model.cascade()), model.summary());
    }

    /** The model of a table, with a column for each of its features. A missing one is filled with its centre. */
    private static Cascade onFeatures(Cascade cascade) {
        Preprocessor before = cascade.preprocessor();
        double[] fills = new double[before.features()];
        before.inputs().stream()
                .filter(input -> !input.bounded())
                .forEach(input -> fills[input.feature()] = input.scale().offset());
        List<FeatureEncoder> encoders = IntStream.range(0, fills.length)
                .<FeatureEncoder>mapToObj(feature -> new FeatureEncoder.Imputed(feature, fills[feature]))
                .toList();
        return new Cascade(
                new Preprocessor(fills.length, encoders, before.inputs(), before.indices(), before.targets()),
                cascade.network(),
                cascade.trees());
    }
}
