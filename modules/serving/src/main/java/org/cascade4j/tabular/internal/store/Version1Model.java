package org.cascade4j.tabular.internal.store;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.OneHot;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.ScaledInput;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.TrainingProfile;
import org.cascade4j.internal.model.TrainingSummary;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.CellFormat;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.NumericColumn;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.tabular.source.ColumnKind;

/** A model in format version 1, whose schema also said how each column was encoded. It must never change. */
record Version1Model(
        Columns schema,
        List<NetworkInput> inputs,
        List<StoredScale> targetScales,
        Version1Network network,
        Map<String, Object> settings,
        List<StoredStep> history,
        StopReason stopReason,
        long epochs,
        long connectionCrossings,
        StoredProvenance provenance) {
    record Columns(
            List<String> columns,
            boolean named,
            List<Feature> features,
            List<Predicted> targets,
            Map<String, String> leftOut,
            List<String> missing) {
        Schema toSchema() {
            Map<String, String> reasons = new LinkedHashMap<>(leftOut);
            // The reasons named flags, as in "an ID (--numeric keeps it)".
            reasons.replaceAll((column, reason) -> reason.replaceFirst(" \\(--.*", ""));
            return new Schema(
                    columns,
                    named,
                    features.stream().map(Feature::toColumn).toList(),
                    targets.stream()
                            .map(each -> new Target(each.name, each.columns, each.classes, each.unit, each.matchCase))
                            .toList(),
                    reasons,
                    Map.of(),
                    missing,
                    List.of());
        }
    }

    record Predicted(String name, List<String> columns, List<String> classes, String unit, boolean matchCase) {}

    record NetworkInput(int column, double low, double high, StoredScale scale) {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "encoding")
    @JsonSubTypes({
        @JsonSubTypes.Type(value = Quantity.class, name = "quantity"),
        @JsonSubTypes.Type(value = Category.class, name = "one_hot")
    })
    sealed interface Feature {
        InputColumn toColumn();

        List<FeatureEncoder> encoders(int column);

        boolean hadMissing();
    }

    record Quantity(String name, ColumnKind kind, String unit, double fill, boolean marksMissing, List<Double> periods)
            implements Feature {
        @Override
        public InputColumn toColumn() {
            return new NumericColumn(
                    name, requireNonNull(kind), requireNonNull(unit), marksMissing, CellFormat.UNKNOWN);
        }

        @Override
        public List<FeatureEncoder> encoders(int column) {
            List<FeatureEncoder> encoders = new ArrayList<>(List.of(new FeatureEncoder.Imputed(column, fill)));
            periods.forEach(days -> encoders.add(new FeatureEncoder.Cyclic(column, days)));
            if (marksMissing) {
                encoders.add(new FeatureEncoder.MissingIndicator(column));
            }
            return encoders;
        }

        @Override
        public boolean hadMissing() {
            return marksMissing;
        }
    }

    record Category(String name, List<String> levels, int rareLevels, boolean matchCase) implements Feature {
        @Override
        public InputColumn toColumn() {
            return new CategoricalColumn(name, levels, rareLevels, matchCase, CellFormat.UNKNOWN);
        }

        @Override
        public List<FeatureEncoder> encoders(int column) {
            return List.of(new OneHot(column, IntStream.range(0, levels.size()).toArray()));
        }

        @Override
        public boolean hadMissing() {
            return levels.contains(CategoricalColumn.MISSING);
        }
    }

    TrainedModel toModel() {
        Schema columns = schema.toSchema();
        List<Feature> features = schema.features();
        Preprocessor preprocessor = new Preprocessor(
                features.size(),
                IntStream.range(0, features.size())
                        .mapToObj(column -> features.get(column).encoders(column))
                        .flatMap(List::stream)
                        .toList(),
                inputs.stream()
                        .map(input -> new ScaledInput(input.column, input.low, input.high, input.scale.toScale()))
                        .toList(),
                List.of(),
                new TargetCoding(
                        targetScales.stream().map(StoredScale::toScale).toList(), columns.classes(), network.output()));
        TrainedModel model = new TrainedModel(
                new Cascade(preprocessor, network.toNetwork(), List.of()),
                new TrainingSummary(
                        StoredSettings.apply(Settings.defaults(), settings),
                        StoredStep.toHistory(history),
                        List.of(),
                        requireNonNull(stopReason),
                        epochs,
                        connectionCrossings,
                        provenance.toProvenance()));
        return model.withColumns(
                columns,
                TrainingProfile.of(features.stream()
                        .map(feature -> TrainingProfile.ColumnRange.unknown(feature.hadMissing()))
                        .toList()));
    }
}
