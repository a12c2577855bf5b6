package org.cascade4j.internal.train.compact;

import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.OneHot;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.network.Topology;

/**
 * A bound on the bytes of a model's C export once it is compiled: its code, its tables and the texts of its levels. The tables are counted as
 * the export lays them out. The code is allowed what gcc -O2 makes of it for x86-64.
 */
final class CompiledSize {
    /** With unwinding tables and padding. It is largest for rules, and several layers of mixed activations. */
    private static final int CODE = 2400;

    /** Of the search for a level's text, with the spellings of a missing cell. */
    private static final int CODE_FOR_LEVELS = 900;

    private static final int CODE_FOR_DATES = 400;

    /** Of a feature that is computed from a date. */
    private static final int CODE_FOR_FEATURE = 130;

    /** Of a feature that is looked up by a level. */
    private static final int CODE_FOR_LOOKUP = 50;

    /** A name of 32 bytes, a pointer to it, and its decoding. */
    private static final int PREDICTION = 48;

    private static final int COLUMN = 8;

    /** Beyond that, with its level for a missing cell. */
    private static final int CATEGORY = 6;

    private static final int INDICATOR = 4;
    private static final int INDEX = 2;
    private static final int WEIGHT = 2;

    /** An input's two bounds, its offset and its factor. */
    private static final int SCALING = 4 * Float.BYTES;

    private CompiledSize() {}

    /** Of all but the network and the rules. */
    static int ofEncoders(List<ColumnSpec> columns, List<FeatureEncoder> encoders, TargetCoding targets) {
        Set<ColumnSpec.Type> types = columns.stream().map(ColumnSpec::type).collect(Collectors.toSet());
        int bytes = CODE
                + PREDICTION * targets.predictions()
                + COLUMN * columns.size()
                + (types.contains(ColumnSpec.Type.CATEGORY) ? CODE_FOR_LEVELS : 0)
                + (types.contains(ColumnSpec.Type.DATE) ? CODE_FOR_DATES : 0);
        Preprocessor known = new Preprocessor(
                columns.size(), encoders, List.of(), List.of(), targets.withExposureFeature(TargetCoding.NO_EXPOSURE));
        for (int column = 0; column < columns.size(); column++) {
            ColumnSpec own = columns.get(column);
            bytes += own.type() == ColumnSpec.Type.CATEGORY
                    ? CATEGORY
                            + known.knownLevels(column).stream()
                                    .map(level -> ofName(own, level))
                                    .sum()
                    : 0;
        }
        for (FeatureEncoder encoder : encoders) {
            if (encoder instanceof LevelTable) {
                bytes += encoder.width()
                        * (CODE_FOR_LOOKUP
                                + WEIGHT * known.knownLevels(encoder.column()).cardinality());
            } else if (columns.get(encoder.column()).type() == ColumnSpec.Type.DATE) {
                bytes += encoder.width() * CODE_FOR_FEATURE;
            } else if (!(encoder instanceof FeatureEncoder.Imputed)) {
                bytes += encoder.width() * INDICATOR;
            }
        }
        return bytes;
    }

    /** Of one level that has so many values in tables, and may have an indicator. */
    static int ofLevel(ColumnSpec column, int level, int values) {
        return ofName(column, level) + (values == 0 ? INDICATOR : WEIGHT * values);
    }

    private static int ofName(ColumnSpec column, int level) {
        String name = level < column.levelNames().size() ? column.levelNames().get(level) : "";
        return name.getBytes(StandardCharsets.UTF_8).length + 1 + INDEX;
    }

    /** Of one input that so many units and outputs see. */
    static int ofInput(boolean indicator, int fanOut) {
        return INDEX + (indicator ? 0 : SCALING) + WEIGHT * fanOut;
    }

    /** Of a network on these inputs, and on so many trends. */
    static int ofNetwork(Topology topology, Preprocessor preprocessor, int trends) {
        int units = topology.hidden() + topology.outputs();
        BitSet indicators = indicators(preprocessor.encoders());
        return preprocessor.inputs().stream()
                        .mapToInt(input -> ofInput(indicators.get(input.feature()), 0))
                        .sum()
                + trends * ofInput(false, units)
                + WEIGHT * topology.connections()
                + Float.BYTES * units
                // A byte for each unit's function is in the two that its bias is counted for among the connections.
                + topology.layers().size();
    }

    /** The features that are 0 or 1 by their kind, which need no scaling. */
    static BitSet indicators(List<FeatureEncoder> encoders) {
        BitSet indicators = new BitSet();
        int first = 0;
        for (FeatureEncoder encoder : encoders) {
            indicators.set(
                    first,
                    first + encoder.width(),
                    encoder instanceof OneHot || encoder instanceof FeatureEncoder.MissingIndicator);
            first += encoder.width();
        }
        return indicators;
    }

    static int ofRule(int tests, int outputs) {
        return 1 + tests * (INDEX + Float.BYTES) + WEIGHT * (outputs << tests);
    }
}
