package org.cascade4j.internal.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.model.EmbeddingIndex;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.Scale;
import org.cascade4j.internal.model.ScaledInput;
import org.cascade4j.internal.model.network.Embedding;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Moments;
import org.cascade4j.internal.util.Quantiles;

/**
 * What the network sees of the features.
 *
 * @param bins of each number's piecewise-linear encoding
 */
record NetworkInputs(List<ScaledInput> inputs, List<EmbeddingIndex> indices, List<Embedding> embeddings, int bins) {
    /** ReLU units do not saturate, so auto holds a feature within this many deviations of its mean, or twice as many where no bins cover the tails. */
    private static final double DEVIATIONS = 4;

    private static final int SAMPLE_CELLS = 4_000_000;
    private static final double DATE_ROUNDING = 1e-7;

    private static final int LEVEL_WIDTH = 16;
    private static final int NUMBER_WIDTH = 8;
    private static final int MAX_EMBEDDED_INPUTS = 192;
    private static final int ROWS_PER_BIN = 2000;
    private static final int MAX_BINS = 256;
    private static final int MAX_DAYS = 4096;
    private static final int MIN_ROWS_PER_DAY = 50;

    /** The features are those of the training rows. Those before {@code from} get no input.
     *
     * @param rows how many there are in the whole table, of which the features may be a sample */
    static NetworkInputs fit(Rows features, int rows, Encoding encoding, Dataset table, Settings settings, int from) {
        List<ColumnSpec> columns = table.columns();
        boolean auto = settings.get(Setting.ALGORITHM).buildsOnAuto();
        Rows sample =
                auto ? SelectedRows.sample(features, Math.max(10_000, SAMPLE_CELLS / features.inputs())) : features;
        double[][] values = auto ? sample.inputColumns() : new double[0][];
        List<Moments> moments = moments(sample);
        List<Boolean> constant = constant(encoding.encoders(), moments);
        if (sample != features && constant.subList(from, constant.size()).contains(true)) {
            moments = moments(features);
            constant = constant(encoding.encoders(), moments);
        }
        List<Role> roles = roles(encoding.encoders(), columns, moments, constant, auto);
        List<Integer> numbers = IntStream.range(from, roles.size())
                .filter(feature -> roles.get(feature) == Role.NUMBER || roles.get(feature) == Role.DATE)
                .boxed()
                .toList();
        int bins = settings.find(Setting.BINS)
                .orElse(auto ? PiecewiseLinearEncoder.affordableBins(numbers.size(), rows) : 0);
        List<ScaledInput> ramps = PiecewiseLinearEncoder.learn(
                features,
                numbers,
                bins,
                auto ? PiecewiseLinearEncoder.height(rows) : PiecewiseLinearEncoder.PAPER_HEIGHT);
        List<ScaledInput> inputs = new ArrayList<>();
        for (int feature = from; feature < roles.size(); feature++) {
            if (roles.get(feature) == Role.CONSTANT) {
                double value = moments.get(feature).mean();
                inputs.add(new ScaledInput(
                        feature, value, value, settings.get(Setting.STANDARDISE) ? new Scale(value, 1) : Scale.NONE));
            } else if (roles.get(feature) != Role.INDEX && roles.get(feature) != Role.UNSEEN) {
                Moments own = moments.get(feature);
                ScaledInput input = scaled(feature, own, settings, ramps.isEmpty() ? 2 * DEVIATIONS : DEVIATIONS);
                // Nothing was learned past the range, so only a trend goes on there.
                inputs.add(
                        roles.get(feature) != Role.PLAIN && TargetPreparation.extrapolates(settings, table.classes())
                                ? new ScaledInput(
                                        feature,
                                        Math.max(input.low(), own.min()),
                                        Math.min(input.high(), own.max()),
                                        input.scale())
                                : input);
            }
        }
        inputs.addAll(ramps);
        NetworkInputs fitted = new NetworkInputs(inputs, new ArrayList<>(), new ArrayList<>(), bins);
        if (auto && from == 0 && (roles.contains(Role.INDEX) || embedsLevels(new TableLength(rows)))) {
            // An embedding cannot keep a direction, so a constrained number gets ramps in its place.
            MonotoneDirections directions = MonotoneDirections.of(columns, encoding.encoders());
            List<Integer> constrained = numbers.stream()
                    .filter(feature -> directions.ofFeature(feature).isConstrained())
                    .toList();
            constrained.forEach(feature -> roles.set(feature, Role.PLAIN));
            if (ramps.isEmpty() && !constrained.isEmpty()) {
                inputs.addAll(PiecewiseLinearEncoder.learn(
                        features,
                        constrained,
                        PiecewiseLinearEncoder.DEFAULT_BINS,
                        PiecewiseLinearEncoder.height(rows)));
            }
            fitted.embed(encoding.encoders(), roles, values, rows, ramps.isEmpty());
        }
        return fitted;
    }

    /** The inputs that a short table of these rows gets, which has no embedding. */
    static List<ScaledInput> dense(Rows features, Encoding encoding, Dataset table, Settings settings, int maxBins) {
        int rows = Math.min(features.size(), TableLength.FULL_ROWS);
        long numbers = encoding.encoders().stream()
                .filter(FeatureEncoder.Imputed.class::isInstance)
                .count();
        int bins = Math.min(maxBins, PiecewiseLinearEncoder.affordableBins((int) numbers, rows));
        return fit(features, rows, encoding, table, settings.with(Setting.BINS, bins), 0)
                .inputs();
    }

    static boolean embedsLevels(TableLength length) {
        return length.rising(LEVEL_WIDTH) > 0;
    }

    /** A saved model's inputs, with the first of each feature opened to new rows that lie past its training range. */
    static List<ScaledInput> widened(List<ScaledInput> saved, Rows features) {
        List<Moments> moments = moments(features);
        Set<Integer> seen = new HashSet<>();
        List<ScaledInput> inputs = new ArrayList<>(saved);
        inputs.replaceAll(input -> {
            Moments own = moments.get(input.feature());
            return !seen.add(input.feature()) || input.low() == input.high()
                    ? input
                    : new ScaledInput(
                            input.feature(),
                            Math.min(
                                    input.low(),
                                    Math.max(own.min(), input.scale().undo(-DEVIATIONS))),
                            Math.max(
                                    input.high(),
                                    Math.min(own.max(), input.scale().undo(DEVIATIONS))),
                            input.scale());
        });
        return inputs;
    }

    /** How a feature reaches the network. */
    private enum Role {
        /** Scaled, and cut into bins. */
        NUMBER,
        /** The same, and on a large table each day has a vector. */
        DATE,
        /** Scaled only. */
        PLAIN,
        /** Held at the one value that it had in training, since nothing was learned of any other. */
        CONSTANT,
        /** The index of an embedding. */
        INDEX,
        /** Not at all. */
        UNSEEN
    }

    /** Whether each feature has one value. One that is derived from a date has its rounding errors too. */
    private static List<Boolean> constant(List<FeatureEncoder> encoders, List<Moments> moments) {
        List<Boolean> constant = new ArrayList<>();
        for (FeatureEncoder encoder : encoders) {
            boolean derived = encoder instanceof FeatureEncoder.Cyclic || encoder instanceof FeatureEncoder.Phase;
            for (int i = 0; i < encoder.width(); i++) {
                constant.add(!moments.get(constant.size()).variesBeyond(derived ? DATE_ROUNDING : 0));
            }
        }
        return constant;
    }

    private static List<Role> roles(
            List<FeatureEncoder> encoders,
            List<ColumnSpec> columns,
            List<Moments> moments,
            List<Boolean> constant,
            boolean auto) {
        List<Role> roles = new ArrayList<>();
        for (FeatureEncoder encoder : encoders) {
            ColumnSpec.Type type = columns.get(encoder.column()).type();
            for (int i = 0; i < encoder.width(); i++) {
                if (type == ColumnSpec.Type.EXPOSURE) {
                    roles.add(Role.UNSEEN);
                } else if (encoder instanceof LevelTable table
                        && table.names().get(i).equals(TargetEncoder.INDEX)) {
                    roles.add(Role.INDEX);
                } else if (constant.get(roles.size())) {
                    roles.add(Role.CONSTANT);
                } else if (encoder instanceof LevelTable
                        || moments.get(roles.size()).binary()
                        || (encoder instanceof FeatureEncoder.Cyclic && auto)) {
                    roles.add(Role.PLAIN);
                } else {
                    roles.add(
                            type == ColumnSpec.Type.DATE && encoder instanceof FeatureEncoder.Imputed
                                    ? Role.DATE
                                    : Role.NUMBER);
                }
            }
        }
        return roles;
    }

    private static List<Moments> moments(Rows rows) {
        return InputStatistics.ofNumbers(rows).stream()
                .map(ColumnStatistics::moments)
                .toList();
    }

    /** Features of 0 and 1 are centred but not stretched, which would make a rare level a huge input. */
    private static ScaledInput scaled(int feature, Moments moments, Settings settings, double deviations) {
        if (!settings.get(Setting.STANDARDISE)) {
            return ScaledInput.unbounded(feature, Scale.NONE);
        }
        Scale scale = moments.binary() ? new Scale(moments.mean(), 1) : Scale.standard(moments);
        double reach = deviations * scale.divisor();

        return settings.get(Setting.ALGORITHM).buildsOnAuto()
                ? new ScaledInput(feature, moments.mean() - reach, moments.mean() + reach, scale)
                : ScaledInput.unbounded(feature, scale);
    }

    /** An embedding costs one number in each stored row however fine its bins are, where a ramp costs one for each bin. */
    private void embed(
            List<FeatureEncoder> encoders, List<Role> roles, double[][] sample, int rows, boolean withNumbers) {
        int feature = 0;
        List<EmbeddingIndex> fine = new ArrayList<>();
        List<Integer> binned = new ArrayList<>();
        for (FeatureEncoder encoder : encoders) {
            for (int i = 0; i < encoder.width(); i++, feature++) {
                Role role = roles.get(feature);
                double[] days = role == Role.DATE ? dayEdges(sample[feature], rows) : new double[0];
                if (role == Role.INDEX && encoder instanceof LevelTable table) {
                    fine.add(new EmbeddingIndex.Level(feature, 1 + maxIndex(table)));
                } else if (days.length > 0) {
                    fine.add(new EmbeddingIndex.Bins(feature, days));
                } else if (withNumbers && (role == Role.NUMBER || role == Role.DATE)) {
                    binned.add(feature);
                }
            }
        }
        TableLength length = new TableLength(rows);
        add(fine, length.rising(LEVEL_WIDTH), 1);
        add(
                Parallel.map(
                        binned.size(),
                        i -> new EmbeddingIndex.Bins(
                                binned.get(i),
                                Quantiles.edges(sample[binned.get(i)], Math.min(rows / ROWS_PER_BIN, MAX_BINS)))),
                length.rising(NUMBER_WIDTH),
                0);
    }

    private void add(List<EmbeddingIndex> candidates, int maxWidth, int minWidth) {
        int width = Math.max(minWidth, Math.min(maxWidth, MAX_EMBEDDED_INPUTS / Math.max(1, candidates.size())));
        for (EmbeddingIndex index : candidates) {
            if (width > 0 && index.size() > 1) {
                indices.add(index);
                embeddings.add(new Embedding(index.size(), Math.min(width, index.size())));
            }
        }
    }

    private static int maxIndex(LevelTable table) {
        float[] values = table.values();
        return IntStream.range(0, values.length / table.width())
                .map(key -> (int) values[(key + 1) * table.width() - 1])
                .max()
                .orElseThrow();
    }

    /** An edge just before each midnight; none if the days are too many for the rows. */
    private static double[] dayEdges(double[] dates, int rows) {
        DoubleSummaryStatistics range = Arrays.stream(dates).summaryStatistics();
        double first = Math.floor(range.getMin());
        double days = range.getMax() - first;
        return days > Math.min(MAX_DAYS, rows / MIN_ROWS_PER_DAY) || days < 14
                ? new double[0]
                : IntStream.rangeClosed(1, (int) days)
                        .mapToDouble(day -> first + day - 1e-7)
                        .toArray();
    }

    Topology emptyTopology(int outputs) {
        return new Topology(
                inputs.size() + embeddings.stream().mapToInt(Embedding::width).sum(),
                List.of(),
                List.of(),
                outputs,
                embeddings);
    }
}
