package org.cascade4j.tabular.internal.store;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.network.Embedding;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.plan.Encoding;
import org.cascade4j.internal.plan.HashSplitter;
import org.cascade4j.internal.plan.Plan;
import org.cascade4j.internal.plan.RowAssignment;
import org.cascade4j.internal.plan.SplitPlan;
import org.cascade4j.internal.plan.TargetBounds;
import org.cascade4j.internal.plan.TargetTransform;
import org.cascade4j.internal.plan.TreePlan;
import org.cascade4j.internal.plan.Trends;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Plan} as checkpoints hold it, less its settings.
 *
 * @param foldTables for each fold, its own version of each of the preprocessor's level tables
 *
 */
record StoredPlan(
        String dataSha256,
        StoredSchema schema,
        StoredProfile profile,
        @Nullable List<String> series,
        Split split,
        Targets targets,
        StoredPreprocessor preprocessor,
        List<List<StoredEncoder>> foldTables,
        List<StoredNetwork.StoredEmbedding> embeddings,
        int treeDepth,
        double treeRate,
        int treeBatchRows,
        double treeNetworkShare) {

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "by")
    @JsonSubTypes({
        @JsonSubTypes.Type(value = ByRow.class, name = "row"),
        @JsonSubTypes.Type(value = ByHash.class, name = "hash")
    })
    sealed interface Split {
        SplitPlan toPlan();
    }

    /** Bit k of every row's place is in plane k, in Base64, with the first row as the lowest bit of the first byte. */
    record ByRow(int rows, int foldCount, List<String> planes) implements Split {
        static ByRow of(RowAssignment split) {
            int[] places = split.places();
            int bits = Integer.SIZE - Integer.numberOfLeadingZeros(split.foldCount() + 1);
            return new ByRow(places.length, split.foldCount(), Parallel.map(bits, bit -> {
                byte[] plane = new byte[(places.length - 1) / Byte.SIZE + 1];
                for (int row = 0; row < places.length; row++) {
                    plane[row >> 3] |= (byte) ((places[row] >> bit & 1) << (row & 7));
                }
                return Base64.getEncoder().encodeToString(plane);
            }));
        }

        @Override
        public SplitPlan toPlan() {
            List<byte[]> decoded =
                    planes.stream().map(Base64.getDecoder()::decode).toList();
            if (decoded.isEmpty() || decoded.get(0).length != (rows - 1) / Byte.SIZE + 1) {
                throw new IllegalArgumentException("the split does not list its rows");
            }
            int[] places = new int[rows];
            for (int bit = 0; bit < decoded.size(); bit++) {
                byte[] plane = decoded.get(bit);
                for (int row = 0; row < rows; row++) {
                    places[row] |= (plane[row >> 3] >> (row & 7) & 1) << bit;
                }
            }
            return new RowAssignment(places, foldCount);
        }
    }

    /** The seed is text, and the cut is packed, since a JSON number could lose the one's digits and cannot be infinite. */
    record ByHash(String seed, boolean byInputs, PackedNumbers cut) implements Split {
        @Override
        public SplitPlan toPlan() {
            return new HashSplitter(Long.parseLong(seed), byInputs, cut.doubles(1)[0]);
        }
    }

    record Step(int target, int column, double threshold, boolean above, double height) {}

    record Targets(
            PackedNumbers lows,
            PackedNumbers highs,
            PackedNumbers maxExcesses,
            List<Step> steps,
            int exposureColumn,
            double weightPower,
            double zeroWeight,
            Trends trends,
            double meanExposureWeight) {

        static Targets of(TargetTransform transform, double meanExposureWeight) {
            TargetBounds bounds = transform.bounds();
            return new Targets(
                    PackedNumbers.of(bounds.low()),
                    PackedNumbers.of(bounds.high()),
                    PackedNumbers.of(bounds.maxExcess()),
                    bounds.steps().stream()
                            .map(step -> new Step(
                                    step.target(), step.column(), step.threshold(), step.above(), step.height()))
                            .toList(),
                    transform.exposureColumn(),
                    transform.weightPower(),
                    transform.zeroWeight(),
                    transform.trends(),
                    meanExposureWeight);
        }

        TargetTransform toTransform() {
            return new TargetTransform(
                    new TargetBounds(
                            lows.doubles(),
                            highs.doubles(lows.count()),
                            maxExcesses.doubles(lows.count()),
                            steps.stream()
                                    .map(step -> new TargetBounds.Step(
                                            step.target, step.column, step.threshold, step.above, step.height))
                                    .toList()),
                    exposureColumn,
                    weightPower,
                    zeroWeight,
                    trends);
        }
    }

    static StoredPlan of(Plan plan, Plan.Columns columns) {
        return new StoredPlan(
                plan.dataSha256(),
                StoredSchema.of(columns.schema()),
                StoredProfile.of(columns.profile()),
                columns.series(),
                plan.split() instanceof HashSplitter rule
                        ? new ByHash(Long.toString(rule.seed()), rule.byInputs(), PackedNumbers.of(rule.cut()))
                        : ByRow.of((RowAssignment) plan.split()),
                Targets.of(plan.targets(), plan.meanExposureWeight()),
                StoredPreprocessor.of(plan.preprocessor()),
                plan.encoding().byFold().stream()
                        .map(encoders -> encoders.stream()
                                .filter(LevelTable.class::isInstance)
                                .map(StoredEncoder::of)
                                .toList())
                        .toList(),
                plan.empty().embeddings().stream()
                        .map(embedding -> new StoredNetwork.StoredEmbedding(embedding.size(), embedding.width()))
                        .toList(),
                plan.trees().depth(),
                plan.trees().rate(),
                plan.trees().batchRows(),
                plan.trees().networkShare());
    }

    Plan toPlan(Settings settings) {
        Schema columns = schema.toSchema();
        Preprocessor fitted = preprocessor.toPreprocessor(columns, settings.get(Setting.OUTPUT));
        return new Plan(
                dataSha256,
                new Plan.Columns(columns, profile.toProfile(), series),
                settings,
                split.toPlan(),
                targets.toTransform(),
                targets.meanExposureWeight(),
                new Encoding(
                        fitted.encoders(),
                        foldTables.stream()
                                .map(tables -> withTables(fitted.encoders(), tables.iterator()))
                                .toList()),
                fitted,
                new Topology(
                        fitted.inputs().size()
                                + embeddings.stream()
                                        .mapToInt(StoredNetwork.StoredEmbedding::width)
                                        .sum(),
                        List.of(),
                        List.of(),
                        fitted.targets().outputs(),
                        embeddings.stream()
                                .map(embedding -> new Embedding(embedding.size(), embedding.width()))
                                .toList()),
                new TreePlan(treeDepth, treeRate, treeBatchRows, treeNetworkShare));
    }

    private static List<FeatureEncoder> withTables(List<FeatureEncoder> encoders, Iterator<StoredEncoder> tables) {
        List<FeatureEncoder> own = new ArrayList<>(encoders);
        own.replaceAll(encoder -> encoder instanceof LevelTable ? tables.next().toEncoder() : encoder);
        return own;
    }
}
