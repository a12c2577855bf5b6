package org.cascade4j.tabular.internal.store;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.Arrays;
import java.util.List;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.OneHot;

/** A {@link FeatureEncoder} as files hold it. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "encoding")
@JsonSubTypes({
    @JsonSubTypes.Type(value = StoredEncoder.Value.class, name = "value"),
    @JsonSubTypes.Type(value = StoredEncoder.IsMissing.class, name = "is_missing"),
    @JsonSubTypes.Type(value = StoredEncoder.Wave.class, name = "cyclic"),
    @JsonSubTypes.Type(value = StoredEncoder.TimeInPeriod.class, name = "phase"),
    @JsonSubTypes.Type(value = StoredEncoder.IsUnseen.class, name = "is_unseen"),
    @JsonSubTypes.Type(value = StoredEncoder.Indicators.class, name = "one_hot"),
    @JsonSubTypes.Type(value = StoredEncoder.LookUp.class, name = "level_table")
})
sealed interface StoredEncoder {
    FeatureEncoder toEncoder();

    static StoredEncoder of(FeatureEncoder encoder) {
        if (encoder instanceof FeatureEncoder.Imputed imputed) {
            return new Value(imputed.column(), imputed.fill());
        } else if (encoder instanceof FeatureEncoder.MissingIndicator) {
            return new IsMissing(encoder.column());
        } else if (encoder instanceof FeatureEncoder.Cyclic cyclic) {
            return new Wave(cyclic.column(), cyclic.period());
        } else if (encoder instanceof FeatureEncoder.Phase phase) {
            return new TimeInPeriod(phase.column(), phase.period());
        } else if (encoder instanceof FeatureEncoder.UnseenLevel unseen) {
            return new IsUnseen(unseen.column(), unseen.levels());
        } else if (encoder instanceof OneHot oneHot) {
            return new Indicators(
                    oneHot.column(), Arrays.stream(oneHot.levels()).boxed().toList());
        }
        LevelTable table = (LevelTable) encoder;
        return new LookUp(
                Arrays.stream(table.columns()).boxed().toList(),
                PackedNumbers.of(Arrays.stream(table.keys()).asDoubleStream().toArray()),
                table.names(),
                PackedNumbers.of(table.values()));
    }

    private static int[] ints(List<Integer> values) {
        return values.stream().mapToInt(Integer::intValue).toArray();
    }

    record Value(int column, double fill) implements StoredEncoder {
        @Override
        public FeatureEncoder toEncoder() {
            return new FeatureEncoder.Imputed(column, fill);
        }
    }

    record IsMissing(int column) implements StoredEncoder {
        @Override
        public FeatureEncoder toEncoder() {
            return new FeatureEncoder.MissingIndicator(column);
        }
    }

    record IsUnseen(int column, int levels) implements StoredEncoder {
        @Override
        public FeatureEncoder toEncoder() {
            return new FeatureEncoder.UnseenLevel(column, levels);
        }
    }

    record Wave(int column, double period) implements StoredEncoder {
        @Override
        public FeatureEncoder toEncoder() {
            return new FeatureEncoder.Cyclic(column, period);
        }
    }

    record TimeInPeriod(int column, double period) implements StoredEncoder {
        @Override
        public FeatureEncoder toEncoder() {
            return new FeatureEncoder.Phase(column, period);
        }
    }

    record Indicators(int column, List<Integer> levels) implements StoredEncoder {
        @Override
        public FeatureEncoder toEncoder() {
            return new OneHot(column, ints(levels));
        }
    }

    /** The keys are whole numbers below 2^53, which a float64 holds exactly. */
    record LookUp(List<Integer> columns, PackedNumbers keys, List<String> names, PackedNumbers values)
            implements StoredEncoder {
        @Override
        public FeatureEncoder toEncoder() {
            long[] wholeKeys =
                    Arrays.stream(keys.finite()).mapToLong(key -> (long) key).toArray();
            return new LevelTable(ints(columns), wholeKeys, names, values.floats());
        }
    }
}
