package org.cascade4j.internal.model;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.SparseColumn;

/** Names an encoder's features after the columns that it reads. */
final class FeatureNames {
    private FeatureNames() {}

    static Stream<String> of(FeatureEncoder encoder, List<InputColumn> columns) {
        InputColumn column = columns.get(encoder.column());
        String name = column.name();
        if (encoder instanceof FeatureEncoder.MissingIndicator) {
            return Stream.of(name + " missing");
        } else if (encoder instanceof FeatureEncoder.Cyclic cyclic) {
            return Stream.of(" sin ", " cos ").map(wave -> name + wave + days(cyclic.period()));
        } else if (encoder instanceof FeatureEncoder.Phase phase) {
            return Stream.of(name + " phase " + days(phase.period()));
        } else if (encoder instanceof FeatureEncoder.UnseenLevel) {
            return Stream.of(name + " unseen");
        } else if (encoder instanceof OneHot oneHot) {
            return Arrays.stream(oneHot.levels())
                    .mapToObj(((CategoricalColumn) column).levels()::get)
                    .map(level -> level.isEmpty() ? name + " missing" : name + "=" + level);
        } else if (encoder instanceof LevelTable table) {
            String key = Arrays.stream(table.columns())
                    .mapToObj(index -> columns.get(index).name())
                    .collect(Collectors.joining(" × "));
            return table.names().stream().map(statistic -> key + " " + statistic);
        }
        return Stream.of(column instanceof SparseColumn sparse ? name + " score " + (sparse.score() + 1) : name);
    }

    private static String days(double period) {
        return BigDecimal.valueOf(period).stripTrailingZeros().toPlainString();
    }
}
