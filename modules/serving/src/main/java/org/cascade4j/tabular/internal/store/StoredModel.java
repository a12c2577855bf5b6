package org.cascade4j.tabular.internal.store;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.cascade4j.internal.model.Background;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.ConformalIntervals;
import org.cascade4j.internal.model.LearnedRows;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.TrainingSummary;
import org.cascade4j.internal.model.schema.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A model as files hold it. This record and those that it holds are the format: changing one needs a new version.
 *
 * @param background the rows that explanations compare with, one after another
 */
record StoredModel(
        Map<String, Object> settings,
        StoredProvenance provenance,
        StopReason stopReason,
        long epochs,
        long connectionCrossings,
        List<StoredStep> history,
        StoredCurve learningCurve,
        StoredSchema schema,
        StoredProfile profile,
        StoredPreprocessor preprocessor,
        StoredNetwork network,
        StoredTrees rules,
        @Nullable PackedNumbers background,
        @Nullable StoredLearnedRows learnedRows,
        List<StoredIntervals> intervals,
        StoredExtrapolation extrapolation) {
    record StoredLearnedRows(
            List<StoredFilter> filters, @Nullable Double heldOutError) {
        static StoredLearnedRows of(LearnedRows learned) {
            return new StoredLearnedRows(
                    learned.filters().stream().map(StoredFilter::of).toList(), learned.heldOutError());
        }

        LearnedRows toLearnedRows() {
            return new LearnedRows(filters.stream().map(StoredFilter::toFilter).toList(), heldOutError);
        }
    }

    /** The bits are in Base64, the first as the lowest of the first byte. */
    record StoredFilter(@Nullable List<Integer> columns, long rows, long slots, String bits) {
        static StoredFilter of(LearnedRows.Filter filter) {
            return new StoredFilter(
                    filter.columns(),
                    filter.rows(),
                    filter.slots(),
                    Base64.getEncoder().encodeToString(filter.bits().toByteArray()));
        }

        LearnedRows.Filter toFilter() {
            return new LearnedRows.Filter(
                    columns, rows, slots, BitSet.valueOf(Base64.getDecoder().decode(bits)));
        }
    }

    /** The floor and the ceiling are in {@code bounds}, since JSON has no infinity. */
    record StoredIntervals(double baseLogScale, StoredTrees trees, PackedNumbers scores, PackedNumbers bounds) {
        static StoredIntervals of(ConformalIntervals intervals) {
            return new StoredIntervals(
                    intervals.baseLogScale(),
                    StoredTrees.of(intervals.trees()),
                    PackedNumbers.of(intervals.scores()),
                    PackedNumbers.of(intervals.floor(), intervals.ceiling()));
        }

        ConformalIntervals toIntervals() {
            double[] range = bounds.doubles(2);
            return new ConformalIntervals(baseLogScale, trees.toTrees(), scores.floats(), range[0], range[1]);
        }
    }

    static StoredModel of(TrainedModel trained) {
        TrainingSummary summary = trained.summary();
        Cascade cascade = trained.cascade();
        Background background = trained.background();
        LearnedRows learned = trained.learnedRows();
        return new StoredModel(
                summary.settings().toMap(),
                StoredProvenance.of(summary.provenance()),
                summary.stopReason(),
                summary.epochs(),
                summary.connectionCrossings(),
                StoredStep.of(summary.history()),
                StoredCurve.of(summary.learningCurve()),
                StoredSchema.of(trained.schema()),
                StoredProfile.of(trained.profile()),
                StoredPreprocessor.of(cascade.preprocessor()),
                StoredNetwork.of(cascade.network()),
                StoredTrees.of(cascade.trees()),
                background == null
                        ? null
                        : PackedNumbers.of(Arrays.stream(background.rows())
                                .flatMapToDouble(Arrays::stream)
                                .toArray()),
                learned == null ? null : StoredLearnedRows.of(learned),
                trained.intervals().stream().map(StoredIntervals::of).toList(),
                StoredExtrapolation.of(trained.extrapolation()));
    }

    TrainedModel toModel() {
        Schema columns = schema.toSchema();
        return new TrainedModel(
                columns,
                new Cascade(
                        preprocessor.toPreprocessor(columns, network.output()), network.toNetwork(), rules.toTrees()),
                new TrainingSummary(
                        StoredSettings.apply(Settings.defaults(), settings),
                        StoredStep.toHistory(history),
                        learningCurve.toPoints(),
                        requireNonNull(stopReason),
                        epochs,
                        connectionCrossings,
                        provenance.toProvenance()),
                profile.toProfile(),
                background == null
                        ? null
                        : new Background(
                                rows(background.doubles(), columns.features().size())),
                learnedRows == null ? null : learnedRows.toLearnedRows(),
                intervals.stream().map(StoredIntervals::toIntervals).toList(),
                extrapolation.toExtrapolation());
    }

    private static double[][] rows(double[] cells, int width) {
        return IntStream.range(0, cells.length / width)
                .mapToObj(row -> Arrays.copyOfRange(cells, row * width, (row + 1) * width))
                .toArray(double[][]::new);
    }
}
