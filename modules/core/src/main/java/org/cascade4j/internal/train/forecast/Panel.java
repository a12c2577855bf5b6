package org.cascade4j.internal.train.forecast;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cascade4j.internal.data.Chunk;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.model.forecast.Regressor;
import org.cascade4j.internal.model.forecast.SeriesLayout;

/** The recent rows of a table, sorted into their series. */
final class Panel {
    /** A series keeps this many years of history, and at least and at most so many steps. */
    private static final int YEARS = 4;

    private static final int MIN_STEPS = 120;
    private static final int MAX_STEPS = 40_000;

    private final Dataset data;
    private final int[] steps;
    private final Map<List<Double>, List<Integer>> rowsByKey = new LinkedHashMap<>();

    /** The layout must end at the latest of the rows, or later. */
    Panel(Dataset data, SeriesLayout layout) {
        this.data = data;
        steps = new int[data.size()];
        List<Integer> categories = layout.keyColumns().stream()
                .filter(column -> data.columns().get(column).type() == ColumnSpec.Type.CATEGORY)
                .toList();
        double[] row = new double[data.rows().inputs()];
        double[] targets = new double[data.rows().targets()];
        data.rows().forEachChunk(0, data.size(), (first, chunk) -> {
            for (int i = 0; i < chunk.size(); i++) {
                chunk.read(i, row, targets);
                steps[first + i] = layout.stepOf(row);
                List<Double> key = layout.keyOf(row);
                if (steps[first + i] >= firstStep(layout)
                        && !key.contains(Double.NaN)
                        && categories.stream().allMatch(column -> row[column] >= 0)) {
                    rowsByKey.computeIfAbsent(key, unseen -> new ArrayList<>()).add(first + i);
                }
            }
        });
        rowsByKey.values().forEach(rows -> rows.sort(Comparator.comparingInt(each -> steps[each])));
    }

    /** The earliest step that is kept. */
    static int firstStep(SeriesLayout layout) {
        return 1 - (int) Math.max(MIN_STEPS, Math.min((long) YEARS * layout.stepsPerYear(), MAX_STEPS));
    }

    List<List<Double>> keys() {
        return List.copyOf(rowsByKey.keySet());
    }

    /** A series' rows, in the order of their steps. */
    int[] rowsOf(List<Double> key) {
        return requireNonNull(rowsByKey.get(key)).stream()
                .mapToInt(Integer::intValue)
                .toArray();
    }

    int stepOf(int row) {
        return steps[row];
    }

    Dataset data() {
        return data;
    }

    /** Rows that share a step are averaged. */
    History historyOf(List<Double> key, int target, List<Regressor> regressors) {
        int[] rows = rowsOf(key);
        Chunk chunk = data.rows().chunk(rows);
        int first = steps[rows[0]];
        int length = steps[rows[rows.length - 1]] - first + 1;
        History history = new History(first + length - 1, new double[length], new double[length]);
        int[] counts = new int[length];
        for (int i = 0; i < rows.length; i++) {
            int at = steps[rows[i]] - first;
            counts[at]++;
            history.values()[at] += chunk.targetColumns()[target][i];
            for (Regressor term : regressors) {
                history.effects()[at] += term.coefficient() * term.of(chunk.inputColumns()[term.column()][i]);
            }
        }
        Arrays.setAll(history.values(), at -> history.values()[at] / counts[at]);
        Arrays.setAll(history.effects(), at -> history.effects()[at] / Math.max(1, counts[at]));
        return history.withoutMistakes();
    }
}
