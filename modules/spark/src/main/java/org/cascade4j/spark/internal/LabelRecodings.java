package org.cascade4j.spark.internal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/** Finds the columns that are the label in another spelling, as a {@code StringIndexer}'s input is of its output. */
public final class LabelRecodings {
    private static final int SAMPLE_ROWS = 20_000;

    /** Labels that recur this often on average are matched one to one. Others would match any column of unique values. */
    private static final int MIN_ROWS_PER_LABEL = 2;

    private static final int MIN_ROWS = 10;

    private LabelRecodings() {}

    /** Those of the candidates whose values match the label's one to one, or rise or fall with it without exception. */
    public static List<String> among(Dataset<Row> frame, String label, List<String> candidates) {
        List<String> names = List.of(frame.columns());
        List<Integer> positions = Stream.concat(Stream.of(label), candidates.stream())
                .map(names::indexOf)
                .toList();
        Dataset<Row> labelled = DataFrameTable.byPosition(frame, positions)
                .filter(functions.col("c" + positions.get(0)).isNotNull());
        List<Row> rows = SparkJobs.run(() -> labelled.orderBy(functions.rand(0))
                .limit(Math.max(100, Math.min(SAMPLE_ROWS, 2_000_000 / positions.size())))
                .collectAsList());
        return IntStream.range(0, candidates.size())
                .filter(column -> rows.size() >= MIN_ROWS && isRecoding(rows, column + 1))
                .mapToObj(candidates::get)
                .toList();
    }

    private static boolean isRecoding(List<Row> rows, int column) {
        long labels = rows.stream().map(row -> row.get(0)).distinct().count();
        if (labels < 2
                || rows.stream().map(row -> row.get(column)).distinct().count() != labels
                || rows.stream()
                                .map(row -> Arrays.asList(row.get(0), row.get(column)))
                                .distinct()
                                .count()
                        != labels) {
            return false;
        } else if (MIN_ROWS_PER_LABEL * labels <= rows.size()) {
            return true;
        } else if (!rows.stream().allMatch(row -> row.get(0) instanceof Number && row.get(column) instanceof Number)) {
            return false;
        }
        double[] byLabel = rows.stream()
                .sorted(Comparator.comparingDouble(row -> ((Number) row.get(0)).doubleValue()))
                .mapToDouble(row -> ((Number) row.get(column)).doubleValue())
                .distinct()
                .toArray();
        return IntStream.range(1, byLabel.length)
                        .mapToObj(i -> byLabel[i] > byLabel[i - 1])
                        .distinct()
                        .count()
                == 1;
    }
}
