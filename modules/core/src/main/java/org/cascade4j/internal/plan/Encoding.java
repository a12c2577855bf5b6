package org.cascade4j.internal.plan;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.OneHot;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.ScaledInput;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.forecast.SeriesLayout;

/**
 * The encoders that a run's columns get.
 *
 * @param encoders the finished model's, fitted on all the rows that it may learn from
 * @param byFold the same for the rows of each fold of the {@link Splits}, with target means from the other folds
 */
public record Encoding(List<FeatureEncoder> encoders, List<List<FeatureEncoder>> byFold) implements Serializable {
    private static final double YEAR = SeriesLayout.YEAR;
    private static final List<Double> PERIODS = List.of(YEAR, 7.0, 1.0);

    private static final int SAMPLE_DATES = 5000;
    private static final int SAMPLE_CELLS = 4_000_000;

    /** Auto gives a category of many levels at most this many indicators, and fewer on a long table, where it has an embedding. */
    private static final int MAX_INDICATORS = 32;

    /** Of the pairs of categories. Each has a count, and a mean for each output. */
    private static final int MAX_PAIR_FEATURES = 72;

    /** Auto gives a category target means from this many levels on. */
    private static final int MIN_LEVELS_FOR_MEANS = 13;

    /** The papers' algorithms get target means only where indicators would leave out this share of the rows. */
    private static final double MIN_RARE_SHARE = 0.05;

    private static final int MIN_RARE_LEVELS = 50;

    static Encoding fit(Splits splits, TargetCoding targets, boolean auto) {
        List<ColumnSpec> columns = splits.train().columns();
        List<ColumnStatistics> statistics =
                statistics(splits, auto || splits.train().times() != null);
        TableLength length = new TableLength(splits.totalLearnableRows());
        List<FeatureEncoder> plain = new ArrayList<>();
        List<Integer> manyLevels = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            ColumnStatistics own = statistics.get(column);
            switch (columns.get(column).type()) {
                case FEATURE ->
                    plain.add(new FeatureEncoder.Imputed(column, own.moments().mean()));
                case EXPOSURE -> plain.add(new FeatureEncoder.Imputed(column, 1));
                case NUMBER, SCORE, BOOLEAN -> plain.addAll(number(column, own, List.of()));
                // A cycle rises and falls, so a constrained date has none.
                case DATE ->
                    plain.addAll(
                            columns.get(column).direction().isConstrained()
                                    ? number(column, own, List.of())
                                    : date(column, own, sample(splits, column), auto));
                case CATEGORY -> {
                    int[] common = commonLevels(columns.get(column), own);
                    int levels = own.levels();
                    int[] indicated = !auto
                            ? common
                            : levels < MIN_LEVELS_FOR_MEANS
                                    ? own.levelsWith(2)
                                    : commonest(common, own, length.falling(MAX_INDICATORS));
                    if (levels > 1 && indicated.length > 0) {
                        plain.add(new OneHot(column, indicated));
                    }
                    if (needsMeans(own, levels, indicated, targets, auto)) {
                        manyLevels.add(column);
                    }
                }
            }
        }
        List<List<LevelTable>> tables = manyLevels.isEmpty()
                ? List.of()
                : new TargetEncoder(splits, targets, manyLevels)
                        .tables(
                                auto ? length.falling(MAX_PAIR_FEATURES) : 0,
                                auto && NetworkInputs.embedsLevels(length));
        if (tables.isEmpty()
                && plain.stream()
                        .allMatch(encoder -> columns.get(encoder.column()).equals(ColumnSpec.EXPOSURE))) {
            throw new InvalidInputException(
                    "no column varies among the training rows, so there is nothing to learn from");
        }
        return of(plain, tables, splits);
    }

    @SuppressWarnings("serial") // Tasks travel only between the JVMs of one job.
    private static List<ColumnStatistics> statistics(Splits splits, boolean withHeldOut) {
        return splits.gather(
                        withHeldOut,
                        (shard, own) -> InputStatistics.empty(own.train().columns()))
                .columns();
    }

    /** A saved model's encoders, and then those of the levels, gaps and columns that it has learned nothing of. */
    static Encoding extend(Preprocessor before, Splits splits) {
        List<ColumnSpec> columns = splits.train().columns();
        List<ColumnStatistics> statistics = statistics(splits, true);
        List<FeatureEncoder> plain = new ArrayList<>(before.encoders());
        List<Integer> manyLevels = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            BitSet known = before.knownLevels(column);
            ColumnStatistics own = statistics.get(column);
            plain.addAll(unlearned(before, column, columns.get(column).type(), own));
            int[] unknown = Arrays.stream(own.levelsWith(2))
                    .filter(level -> !known.get(level))
                    .toArray();
            if (unknown.length > 0) {
                plain.add(new OneHot(column, commonest(unknown, own, MAX_INDICATORS)));
            }
            if (unknown.length > MAX_INDICATORS) {
                manyLevels.add(column);
            }
        }
        return of(
                plain,
                manyLevels.isEmpty()
                        ? List.of()
                        : new TargetEncoder(splits, before.targets(), manyLevels).tables(0, false),
                splits);
    }

    /** The encoders of a number or date whose features the network lacks, or holds constant. */
    private static List<FeatureEncoder> unlearned(
            Preprocessor before, int column, ColumnSpec.Type type, ColumnStatistics own) {
        if (type == ColumnSpec.Type.CATEGORY || type == ColumnSpec.Type.EXPOSURE) {
            return List.of();
        }
        Set<Integer> varying = before.inputs().stream()
                .filter(input -> input.low() < input.high())
                .map(ScaledInput::feature)
                .collect(Collectors.toSet());
        Set<Class<?>> learned = new HashSet<>();
        int feature = 0;
        for (FeatureEncoder encoder : before.encoders()) {
            if (encoder.column() == column && varying.contains(feature)) {
                learned.add(encoder.getClass());
            }
            feature += encoder.width();
        }
        return number(column, own, List.of()).stream()
                .filter(encoder -> !learned.contains(encoder.getClass()))
                .toList();
    }

    private static Encoding of(List<FeatureEncoder> plain, List<List<LevelTable>> tables, Splits splits) {
        List<List<FeatureEncoder>> variants = IntStream.range(0, splits.foldCount() + 2)
                .mapToObj(fold -> Stream.concat(plain.stream(), tables.stream().map(byFold -> byFold.get(fold)))
                        .toList())
                .toList();
        return new Encoding(variants.get(variants.size() - 1), List.copyOf(variants.subList(0, variants.size() - 1)));
    }

    private static List<FeatureEncoder> number(int column, ColumnStatistics own, List<FeatureEncoder> derived) {
        List<FeatureEncoder> encoders = new ArrayList<>();
        if (own.moments().weight() > 0 && (own.moments().varies() || own.hasGaps())) {
            encoders.add(new FeatureEncoder.Imputed(column, own.moments().mean()));
            encoders.addAll(derived);
            if (own.hasGaps()) {
                encoders.add(new FeatureEncoder.MissingIndicator(column));
            }
        }
        return encoders;
    }

    private static double[] sample(Splits splits, int column) {
        Dataset all = splits.learnable();
        double chance =
                Math.min(SAMPLE_DATES, (double) SAMPLE_CELLS / all.columns().size()) / all.size();
        return all.select(SelectedRows.draw(all.size(), chance, 0)).rows().inputColumns()[column];
    }

    /** Whether dates can show a period, as weekly ones cannot show the weekday. */
    static boolean canShow(double[] dates, double period) {
        return Spacing.of(Spacing.distinct(dates), true).orElse(0) < period / 1.5;
    }

    private static List<FeatureEncoder> date(int column, ColumnStatistics own, double[] sample, boolean auto) {
        List<Double> periods = PERIODS.stream()
                .filter(days -> own.moments().max() - own.moments().min() >= (auto && days == YEAR ? 1 : 2) * days
                        && (days > 1 || !own.isWhole())
                        && canShow(sample, days))
                .toList();
        List<FeatureEncoder> derived = new ArrayList<>();
        periods.forEach(days -> derived.add(new FeatureEncoder.Cyclic(column, days)));
        if (auto) {
            periods.forEach(days -> derived.add(new FeatureEncoder.Phase(column, days)));
        }
        return number(column, own, derived);
    }

    /** Those of at least two rows, and of a thousandth of the rows that have a value. */
    private static int[] commonLevels(ColumnSpec column, ColumnStatistics own) {
        double filled = own.total() - (column.missingLevel() < 0 ? 0 : own.count(column.missingLevel()));
        return own.levelsWith(Math.max(2, filled / 1000));
    }

    private static int[] commonest(int[] levels, ColumnStatistics own, int limit) {
        return Arrays.stream(levels)
                .boxed()
                .sorted(Comparator.comparingDouble(level -> -own.count(level)))
                .limit(limit)
                .mapToInt(Integer::intValue)
                .sorted()
                .toArray();
    }

    private static boolean needsMeans(
            ColumnStatistics own, int levels, int[] indicated, TargetCoding targets, boolean auto) {
        double rareShare = 1 - Arrays.stream(indicated).mapToDouble(own::count).sum() / own.total();
        return auto
                ? levels >= MIN_LEVELS_FOR_MEANS && (targets.outputs() == 1 || rareShare > MIN_RARE_SHARE)
                : levels - indicated.length >= MIN_RARE_LEVELS && rareShare > MIN_RARE_SHARE;
    }

    /** The features of all the rows of the splits, none of which has seen its own target. */
    public Rows features(Splits splits) {
        return new FeatureRows(splits.all(), Preprocessor.width(encoders), row -> byFold.get(splits.foldOf(row)));
    }

    /** The position of a column's first feature, or -1. */
    static int firstFeatureOf(List<FeatureEncoder> encoders, int column) {
        int feature = 0;
        for (FeatureEncoder encoder : encoders) {
            if (encoder.column() == column) {
                return feature;
            }
            feature += encoder.width();
        }
        return -1;
    }
}
