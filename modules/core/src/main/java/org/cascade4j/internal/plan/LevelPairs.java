package org.cascade4j.internal.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.TargetCoding;

/**
 * Finds the pairs of categories that get target means. If one pair is shown to interact, all are kept. The test often misses an
 * interaction of rare levels, because subtracting such a level's own mean makes its few rows' residuals negatively correlated.
 */
final class LevelPairs {
    private static final int MAX_COLUMNS = 10;

    /** One column of a pair has at least this many levels. Hidden units and boosted trees find smaller pairs by themselves. */
    private static final int MIN_LEVELS = 50;

    /** There are pairs only if, for one of them, the rows that share it have residuals alike by this many standard errors. */
    private static final double MIN_EVIDENCE = 4;

    private record Pair(LevelCounter.Grouping grouping, double evidence) {}

    /** [column, row], with only the columns that may be in a pair. */
    private final double[][] inputs;

    private final double[] target;

    private LevelPairs(Rows rows, List<LevelCounter.Grouping> columns, TargetCoding coding) {
        inputs = new double[rows.inputs()][0];
        target = new double[rows.size()];
        columns.forEach(each -> inputs[each.columns()[0]] = new double[rows.size()]);
        rows.forEachChunk((first, chunk) -> {
            for (LevelCounter.Grouping each : columns) {
                int column = each.columns()[0];
                System.arraycopy(chunk.inputColumns()[column], 0, inputs[column], first, chunk.size());
            }
            System.arraycopy(LevelCounter.encodedTargets(chunk, coding, 1)[0], 0, target, first, chunk.size());
        });
    }

    /** The most telling pairs of these single columns. */
    static List<LevelCounter.Grouping> among(
            List<LevelCounter.Grouping> columns, Rows rows, TargetCoding coding, int maxPairs) {
        List<LevelCounter.Grouping> finest = columns.stream()
                .sorted(Comparator.comparingInt(column -> -column.keys().length))
                .limit(Math.min(MAX_COLUMNS, maxPairs + 1))
                .toList();
        List<List<LevelCounter.Grouping>> candidates = new ArrayList<>();
        for (int first = 0; first < finest.size() && finest.get(first).keys().length >= MIN_LEVELS; first++) {
            for (int second = first + 1; second < finest.size(); second++) {
                candidates.add(List.of(finest.get(first), finest.get(second)));
            }
        }
        if (candidates.isEmpty()) {
            return List.of();
        }
        LevelPairs pairs = new LevelPairs(rows, finest, coding);
        List<Pair> judged = Parallel.map(
                candidates.size(),
                i -> pairs.judge(candidates.get(i).get(0), candidates.get(i).get(1)));
        return judged.stream().noneMatch(pair -> pair.evidence() > MIN_EVIDENCE)
                ? List.of()
                : judged.stream()
                        .filter(pair -> pair.grouping().keys().length > 0)
                        .sorted(Comparator.comparingDouble(pair -> -pair.evidence()))
                        .limit(maxPairs)
                        .map(Pair::grouping)
                        .toList();
    }

    /** A pair that occurs once gets no key, since its mean would be its row's target. */
    private Pair judge(LevelCounter.Grouping first, LevelCounter.Grouping second) {
        int[] columns = {first.columns()[0], second.columns()[0]};
        long[] sorted = IntStream.range(0, target.length)
                .mapToLong(row -> LevelCounter.Grouping.key(columns, inputs, row))
                .filter(key -> key >= 0)
                .sorted()
                .toArray();
        LevelCounter.Grouping pair = new LevelCounter.Grouping(
                columns,
                IntStream.range(0, sorted.length - 1)
                        .filter(i -> (i == 0 || sorted[i] != sorted[i - 1]) && sorted[i + 1] == sorted[i])
                        .mapToLong(i -> sorted[i])
                        .toArray());
        double[] residuals = target.clone();
        List.of(first, second, first).forEach(column -> removeEffect(column, residuals));
        return new Pair(pair, evidence(pair, residuals));
    }

    /** The levels that are not listed count as one more. */
    private void removeEffect(LevelCounter.Grouping column, double[] residuals) {
        int[] positions = column.positions(inputs);
        Arrays.setAll(positions, row -> positions[row] < 0 ? column.keys().length : positions[row]);
        double[] sums = new double[column.keys().length + 1];
        int[] counts = new int[sums.length];
        for (int row = 0; row < residuals.length; row++) {
            sums[positions[row]] += residuals[row];
            counts[positions[row]]++;
        }
        for (int row = 0; row < residuals.length; row++) {
            residuals[row] -= sums[positions[row]] / counts[positions[row]];
        }
    }

    /** How alike the rows of each pair are in what the two columns' own effects leave of the first target. */
    private double evidence(LevelCounter.Grouping pair, double[] residuals) {
        int[] positions = pair.positions(inputs);
        double[] sums = new double[pair.keys().length];
        double[] squares = new double[sums.length];
        double products = 0;
        double variance = 0;
        for (int row = 0; row < residuals.length; row++) {
            int key = positions[row];
            if (key >= 0) {
                products += residuals[row] * sums[key];
                variance += residuals[row] * residuals[row] * squares[key];
                sums[key] += residuals[row];
                squares[key] += residuals[row] * residuals[row];
            }
        }
        return variance > 0 ? products / Math.sqrt(variance) : 0;
    }
}
