package org.cascade4j.tabular;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.Model;
import org.cascade4j.spi.model.Cascade;
import org.cascade4j.spi.model.FeatureEncoder;
import org.cascade4j.spi.model.Preprocessor;
import org.cascade4j.spi.model.TargetCoding;
import org.cascade4j.tabular.spi.TrainedModel;
import org.cascade4j.tabular.spi.TrainingProfile;
import org.cascade4j.tabular.spi.schema.Schema;

/** Gives a model that takes arrays the columns x1, x2 and so on. */
final class ArrayModels {
    private ArrayModels() {}

    static TrainedModel of(Model model) {
        Cascade cascade = Cascade.of(model);
        TargetCoding targets = cascade.targets();
        Schema schema = Schema.ofArrays(
                model.inputs(), targets.scales().size() + targets.classes().size(), targets.classes());
        boolean takesFeatures =
                cascade.preprocessor().encoders().stream().allMatch(FeatureEncoder.Imputed.class::isInstance)
                        && cascade.preprocessor().columns() == model.inputs();
        return new TrainedModel(
                schema,
                takesFeatures ? model : new Model(onFeatures(cascade), model.summary()),
                TrainingProfile.of(Collections.nCopies(model.inputs(), TrainingProfile.ColumnRange.unknown(false))));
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
                cascade.rules());
    }
}
