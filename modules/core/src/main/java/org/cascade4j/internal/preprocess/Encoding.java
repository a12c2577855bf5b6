package org.cascade4j.internal.preprocess;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spi.data.ColumnSpec;
import org.cascade4j.spi.data.SelectedRows;
import org.cascade4j.spi.engine.Rows;
import org.cascade4j.spi.model.FeatureEncoder;
import org.cascade4j.spi.model.FeatureRows;
import org.cascade4j.spi.model.LevelTable;
import org.cascade4j.spi.model.OneHot;
import org.cascade4j.spi.model.Preprocessor;
import org.cascade4j.spi.model.TargetCoding;

/**
 * The encoders that a run's columns get.
 *
 * @param encoders the finished model's, fitted on all the rows that it may learn from
 * @param byFold the same for the rows of each fold of the {@link Splits}, with target means from the other folds
 */
public record Encoding(List<FeatureEncoder> encoders, List<List<FeatureEncoder>> byFold) implements Serializable {
    private static final double YEAR = 365.2425;
    private static final List<Double> PERIODS = List.of(YEAR, 7.0, 1.0);

    /** Auto gives a category at most this many indicators, and fewer on a large table, where it has an embedding. */
    private static final int MAX_INDICATORS = 32;

    private static final int MAX_INDICATORS_WHEN_LARGE = 12;

    /** Auto gives a category target means from this many levels on. */
    private static final int MIN_LEVELS_FOR_MEANS = 13;

    /** The papers' algorithms get target means only where indicators would leave out this share of the rows. */
    private static final double MIN_RARE_SHARE = 0.05;

    private static final int MIN_RARE_LEVELS = 50;

    /** Which rules choose the encoders. */
    public enum Style {
        AUTO,
        PAPER,
        /** As in the release of format version 1: no level tables, and no phases of dates. */
        VERSION_1
    }

    static Encoding fit(Splits splits, TargetCoding targets, Style style) {
        List<ColumnSpec> columns = splits.train().columns();
        Rows learnable = SelectedRows.first(splits.all(), splits.learnableRows());
        List<ColumnStatistics> statistics = ColumnStatistics.of(
                style == Style.AUTO || splits.train().times() != null
                        ? learnable
                        : splits.train().rows(),
                columns);
        boolean large = Splits.isLarge(splits.totalLearnableRows());
        List<FeatureEncoder> plain = new ArrayList<>();
        List<Integer> manyLevels = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            ColumnStatistics own = statistics.get(column);
            switch (columns.get(column).type()) {
                case FEATURE ->
                    plain.add(new FeatureEncoder.Imputed(column, own.moments().mean()));
                case EXPOSURE -> plain.add(new FeatureEncoder.Imputed(column, 1));
                case NUMBER -> plain.addAll(number(column, own, List.of()));
                case DATE -> plain.addAll(date(column, own, style));
                case CATEGORY -> {
                    int[] common = commonLevels(columns.get(column), own);
                    int levels = own.levelsWith(1).length;
                    int[] indicated = style != Style.AUTO
                            ? common
                            : commonest(
                                    common,
                                    own,
                                    !large ? MAX_INDICATORS : levels > MAX_INDICATORS_WHEN_LARGE ? 0 : levels);
                    if (levels > 1 && indicated.length > 0) {
                        plain.add(new OneHot(column, indicated));
                    }
                    if (needsMeans(own, levels, indicated, targets, style)) {
                        manyLevels.add(column);
                    }
                }
            }
        }
        List<List<LevelTable>> tables = manyLevels.isEmpty()
                ? List.of()
                : new TargetEncoder(splits, targets, manyLevels)
                        .tables(style == Style.AUTO && !large, style == Style.AUTO && large);
        if (tables.isEmpty()
                && plain.stream()
                        .allMatch(encoder -> columns.get(encoder.column()).equals(ColumnSpec.EXPOSURE))) {
            throw new InvalidInputException(
                    "no column varies among the training rows, so there is nothing to learn from");
        }
        return of(plain, tables, splits);
    }

    /** A saved model's encoders, and then indicators or target means for the levels that those do not know. */
    static Encoding extend(Preprocessor before, Splits splits) {
        List<ColumnSpec> columns = splits.train().columns();
        List<ColumnStatistics> statistics =
                ColumnStatistics.of(SelectedRows.first(splits.all(), splits.learnableRows()), columns);
        List<FeatureEncoder> plain = new ArrayList<>(before.encoders());
        List<Integer> manyLevels = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            BitSet known = knownLevels(before, column);
            ColumnStatistics own = statistics.get(column);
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
                        : new TargetEncoder(splits, before.targets(), manyLevels).tables(false, false),
                splits);
    }

    private static BitSet knownLevels(Preprocessor preprocessor, int column) {
        BitSet known = new BitSet();
        for (FeatureEncoder encoder : preprocessor.encoders()) {
            if (encoder.column() == column && encoder instanceof OneHot oneHot) {
                Arrays.stream(oneHot.levels()).forEach(known::set);
            } else if (encoder.column() == column
                    && encoder instanceof LevelTable table
                    && table.columns().length == 1) {
                Arrays.stream(table.keys()).forEach(level -> known.set((int) level));
            }
        }
        return known;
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

    private static List<FeatureEncoder> date(int column, ColumnStatistics own, Style style) {
        List<Double> periods = PERIODS.stream()
                .filter(days -> own.moments().max() - own.moments().min()
                                >= (style == Style.AUTO && days == YEAR ? 1 : 2) * days
                        && (days > 1 || !own.isWhole()))
                .toList();
        List<FeatureEncoder> derived = new ArrayList<>();
        periods.forEach(days -> derived.add(new FeatureEncoder.Cyclic(column, days)));
        if (style == Style.AUTO) {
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
            ColumnStatistics own, int levels, int[] indicated, TargetCoding targets, Style style) {
        double rareShare = 1 - Arrays.stream(indicated).mapToDouble(own::count).sum() / own.total();
        return switch (style) {
            case AUTO -> levels >= MIN_LEVELS_FOR_MEANS && (targets.outputs() == 1 || rareShare > MIN_RARE_SHARE);
            case PAPER -> levels - indicated.length >= MIN_RARE_LEVELS && rareShare > MIN_RARE_SHARE;
            case VERSION_1 -> false;
        };
    }

    /** The features of all the rows of the splits, none of which has seen its own target. */
    public Rows features(Splits splits) {
        return new FeatureRows(splits.all(), Preprocessor.width(encoders), row -> byFold.get(splits.foldOf(row)));
    }

    /** The position of a column's first feature, or -1. */
    int firstFeatureOf(int column) {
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
