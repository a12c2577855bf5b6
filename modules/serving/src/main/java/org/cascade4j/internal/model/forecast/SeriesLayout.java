package org.cascade4j.internal.model.forecast;

import java.util.List;
import java.util.stream.Stream;

/**
 * How rows fall into series and steps.
 *
 * @param keyColumns those whose values name a row's series; none if the table is one series
 * @param spacing the time from one step to the next
 * @param end the time of step 0, which is the latest that was learned
 * @param dated whether the times are days since 1970, and so can have seasons
 */
public record SeriesLayout(int timeColumn, List<Integer> keyColumns, double spacing, double end, boolean dated) {
    public static final double YEAR = 365.2425;

    /** A step that no series has. */
    public static final int NO_STEP = Integer.MIN_VALUE;

    private static final int MAX_STEP = 1_000_000_000;

    /** A period that repeats, cut into slots that each have a seasonal effect. */
    public record Cycle(double steps, int slots) {
        public int slotOf(int step) {
            return (int) Math.floorMod(Math.round(step / steps * slots), (long) slots);
        }
    }

    public SeriesLayout {
        keyColumns = List.copyOf(keyColumns);
        if (timeColumn < 0 || !(spacing > 0) || !Double.isFinite(end)) {
            throw new IllegalArgumentException("series need a time column, a spacing and an end");
        }
    }

    public SeriesLayout endingAt(double time) {
        return new SeriesLayout(timeColumn, keyColumns, spacing, time, dated);
    }

    public List<Double> keyOf(double[] row) {
        // Adding 0 makes -0 equal to it.
        return keyColumns.stream().map(column -> row[column] + 0.0).toList();
    }

    public int stepOf(double[] row) {
        double steps = (row[timeColumn] - end) / spacing;
        return Double.isNaN(steps) ? NO_STEP : (int) Math.round(Math.max(-MAX_STEP, Math.min(steps, MAX_STEP)));
    }

    /** At least 1. */
    public int stepsPerYear() {
        return dated ? (int) Math.max(1, Math.min(Math.round(YEAR / spacing), MAX_STEP)) : 1;
    }

    /** Those of the day, the week and the year that the spacing can show. */
    public List<Cycle> cycles() {
        return Stream.of(cycle(1, 96), cycle(7, 168), cycle(YEAR, 52))
                .filter(cycle -> dated && cycle.steps() > 1.9)
                .toList();
    }

    private Cycle cycle(double days, int maxSlots) {
        return new Cycle(days / spacing, (int) Math.min(Math.round(days / spacing), maxSlots));
    }
}
