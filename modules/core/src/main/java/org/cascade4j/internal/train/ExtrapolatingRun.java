package org.cascade4j.internal.train;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Algorithm;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Loss;
import org.cascade4j.Model;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.cascade4j.Warning;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.concurrent.ParallelArrays;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.forecast.DistributionShift;
import org.cascade4j.internal.model.forecast.Extrapolation;
import org.cascade4j.internal.model.forecast.Forecaster;
import org.cascade4j.internal.model.forecast.SeriesLayout;
import org.cascade4j.internal.plan.Holdout;
import org.cascade4j.internal.plan.TargetPreparation;
import org.cascade4j.internal.train.forecast.Backtest;
import org.cascade4j.internal.train.forecast.KeyColumns;
import org.cascade4j.internal.train.forecast.SeriesForecasts;
import org.cascade4j.internal.train.forecast.StrayTimes;
import org.cascade4j.internal.train.growth.Checkpoint;
import org.cascade4j.internal.train.growth.Monitor;
import org.cascade4j.spi.shard.ShardedDataset;
import org.jspecify.annotations.Nullable;

/**
 * A table's {@link TrainingRun}, and then what its model needs for rows that are later or of new IDs: backtests, the series, and
 * intervals that are calibrated on both. Only auto and compact do more than train.
 */
public record ExtrapolatingRun(
        Settings settings, Monitor monitor, @Nullable TrainedModel initial, KeyColumns keys) {
    /** Under a time limit, each backtest may take this share of it. */
    private static final double TIME_SHARE = 0.12;

    /** A model of series learns only their new values from a table of fewer rows, which could not validate a change of its network. */
    private static final int MIN_ROWS_TO_GROW = 100;

    /**
     * A model that is not yet calibrated.
     *
     * @param end the latest time in the table; NaN if it has none
     */
    public record Outcome(TrainingOutcome grown, List<Backtest> backtests, double end) {}

    /** A column of times, with each row's. So many {@linkplain StrayTimes strays} count as missing. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Times(int column, double[] values, double end, long strays) {
        static Times of(Dataset data, int column) {
            double[] given = Backtester.column(data, column);
            double[] values = StrayTimes.asMissing(given);
            double end = Parallel.reduce(
                    values.length,
                    (from, to) -> Arrays.stream(values, from, to)
                            .filter(Double::isFinite)
                            .max()
                            .orElse(Double.NEGATIVE_INFINITY),
                    Math::max);
            return new Times(
                    column,
                    values,
                    Double.isFinite(end) ? end : Double.NaN,
                    ParallelArrays.count(
                            given.length, row -> Double.isFinite(given[row]) && Double.isNaN(values[row])));
        }
    }

    /** As {@link TrainingRun#run}. If the rows are in shards, the data is their sample. */
    public Outcome run(
            Dataset data, @Nullable ShardedDataset shards, @Nullable Dataset validation, @Nullable Checkpoint paused) {
        if (initial != null) {
            return update(initial, data, shards, validation, paused, 1);
        }
        List<Times> candidates = times(data);
        Optional<SeriesLayout> layout =
                layout(data, paused == null ? settings : paused.settings(), candidates, shards != null);
        // Classes that are already validated on the latest rows have no use for a backtest.
        Optional<Times> times = layout.map(series -> timesOf(series, candidates))
                .or(() -> candidates.stream()
                        .filter(each -> data.times() == null || data.classes().isEmpty())
                        .findFirst());
        Optional<Integer> id = keys.ids().stream()
                .filter(column -> isAuto()
                        && data.groups() == null
                        && data.columns().get(column).levels() >= Backtester.MIN_IDS)
                .max(Comparator.comparingInt(
                        column -> data.columns().get(column).levels()));
        double share =
                1 - TIME_SHARE * (double) (times.stream().count() + id.stream().count());
        TrainingOutcome grown =
                grow(new TrainingRun(limited(share), monitor).resuming(paused), data, shards, validation);
        if (times.isEmpty() && id.isEmpty()) {
            return new Outcome(grown, List.of(), Double.NaN);
        }
        monitor.phase("backtest");
        Backtester backtester = Backtester.of(data, grown.model(), limited(TIME_SHARE), monitor);
        boolean stopped = grown.model().stopReason() == StopReason.INTERRUPTED;
        Optional<Backtest> latest =
                times.filter(each -> !stopped).flatMap(each -> backtester.byTime(each.column(), each.values()));
        if (layout.isPresent()) {
            SeriesForecasts.Result series = fitSeries(data, layout.get(), times.orElseThrow(), latest);
            grown = withForecasters(grown, series.forecasters());
            latest = Optional.ofNullable(series.backtest());
        }
        return new Outcome(
                grown,
                Stream.concat(latest.stream(), id.filter(each -> !stopped).flatMap(backtester::byId).stream())
                        .toList(),
                times.map(Times::end).orElse(Double.NaN));
    }

    /** The model alone, for a comparison of so many runs side by side. It is backtested only to weigh its series. */
    public Model compared(Dataset data, @Nullable Dataset validation, int sideBySide) {
        if (initial != null) {
            return update(initial, data, null, validation, null, sideBySide)
                    .grown()
                    .model();
        }
        List<Times> candidates = times(data);
        Optional<SeriesLayout> layout = layout(data, settings, candidates, false);
        TrainingOutcome grown =
                new TrainingRun(settings, monitor).oneOf(sideBySide).run(data, validation);
        if (layout.isEmpty()) {
            return grown.model();
        }
        Times times = timesOf(layout.get(), candidates);
        Optional<Backtest> latest =
                Backtester.of(data, grown.model(), limited(TIME_SHARE), monitor).byTime(times.column(), times.values());
        return withForecasters(
                        grown, fitSeries(data, layout.get(), times, latest).forecasters())
                .model();
    }

    private static Times timesOf(SeriesLayout layout, List<Times> candidates) {
        return candidates.stream()
                .filter(each -> each.column() == layout.timeColumn())
                .findFirst()
                .orElseThrow();
    }

    private SeriesForecasts.Result fitSeries(
            Dataset data, SeriesLayout layout, Times times, Optional<Backtest> latest) {
        SeriesForecasts.Result series =
                SeriesForecasts.fit(data, layout, times.values(), latest.orElse(null), keys.series() != null);
        warnOfStrays(series.forecasters(), times);
        return series;
    }

    private void warnOfStrays(List<Forecaster> series, Times times) {
        if (!series.isEmpty() && times.strays() > 0) {
            monitor.warn(new Warning("the series leave out "
                    + (times.strays() == 1 ? "1 row whose time is" : times.strays() + " rows whose times are")
                    + " far from all the others, as if mistyped"));
        }
    }

    private static TrainingOutcome grow(
            TrainingRun run, Dataset data, @Nullable ShardedDataset shards, @Nullable Dataset validation) {
        return shards == null ? run.run(data, validation) : run.run(shards, validation);
    }

    private boolean isAuto() {
        return settings.get(Setting.ALGORITHM).buildsOnAuto();
    }

    private Settings limited(double share) {
        return settings.find(Setting.TIME_LIMIT)
                .map(limit -> settings.with(
                        Setting.TIME_LIMIT,
                        limit.dividedBy(100)
                                .multipliedBy(Math.round(100 * share))
                                .plusNanos(1)))
                .orElse(settings);
    }

    /** The user's time column, or else the dates, with the one that ends latest first. */
    private List<Times> times(Dataset data) {
        return IntStream.range(0, isAuto() ? data.columns().size() : 0)
                .filter(column -> keys.time() < 0
                        ? data.columns().get(column).type() == ColumnSpec.Type.DATE
                        : column == keys.time())
                .mapToObj(column -> Times.of(data, column))
                .filter(times -> !Double.isNaN(times.end()))
                .sorted(Comparator.comparingDouble(times -> -times.end()))
                .toList();
    }

    private Optional<SeriesLayout> layout(Dataset data, Settings chosen, List<Times> candidates, boolean sharded) {
        Optional<String> problem = whyNoSeries(data, chosen, candidates, sharded);
        if (problem.isPresent() && keys.series() != null) {
            throw new InvalidInputException("series " + problem.get());
        }
        return candidates.stream()
                .filter(times -> problem.isEmpty() && keys.allowsSeries())
                .flatMap(times -> SeriesForecasts.detect(data, times.column(), times.values(), keys.series()).stream())
                .filter(layout -> keepsConstraints(layout, data))
                .findFirst();
    }

    /** Seasons rise and fall with the time, and each key has its own level. Series that were named are refused for that. */
    private boolean keepsConstraints(SeriesLayout layout, Dataset data) {
        boolean free = Stream.concat(Stream.of(layout.timeColumn()), layout.keyColumns().stream())
                .noneMatch(column -> data.columns().get(column).direction().isConstrained());
        if (!free && keys.series() != null) {
            throw new InvalidInputException(
                    "the time of series, and a column that tells them apart, cannot be increasing or decreasing");
        }
        return free;
    }

    private static Optional<String> whyNoSeries(
            Dataset data, Settings settings, List<Times> candidates, boolean sharded) {
        // The series' states would not fit in compact's bytes, nor in its C file.
        if (!TargetPreparation.extrapolates(settings, data.classes())
                || settings.get(Setting.ALGORITHM) == Algorithm.COMPACT) {
            return Optional.of("are for auto, with a target of values");
        } else if (candidates.isEmpty()) {
            return Optional.of("need a column of dates, or one that is named as the time");
        } else if (settings.find(Setting.LOSS).orElse(Loss.SQUARED).kind() == Loss.Kind.QUANTILE
                || data.columns().contains(ColumnSpec.EXPOSURE)) {
            return Optional.of("cannot go with a quantile loss or an exposure");
        }
        return sharded ? Optional.of("need a table that is on one machine") : Optional.empty();
    }

    private static TrainingOutcome withForecasters(TrainingOutcome grown, List<Forecaster> forecasters) {
        TrainedModel model = grown.model().trained();
        return new TrainingOutcome(
                new Model(model.withExtrapolation(
                        new Extrapolation(model.extrapolation().trends(), List.of(), forecasters))),
                grown.train(),
                grown.heldOut());
    }

    private Outcome update(
            TrainedModel saved,
            Dataset data,
            @Nullable ShardedDataset shards,
            @Nullable Dataset validation,
            @Nullable Checkpoint paused,
            int sideBySide) {
        List<Forecaster> series = keys.allowsSeries() ? saved.extrapolation().forecasters() : List.of();
        if (!series.isEmpty() && settings.get(Setting.ALGORITHM) == Algorithm.COMPACT) {
            throw new InvalidInputException("a compact model cannot hold the initial model's series")
                    .withHint("no-series", "goes on without them");
        }
        if (keys.series() != null && series.stream().noneMatch(this::isAsNamed)) {
            throw new InvalidInputException(
                    "the initial model has other series, or none, and growing it further cannot change that");
        } else if (shards != null && !series.isEmpty()) {
            throw new InvalidInputException("the initial model's series need a table that is on one machine")
                    .withHint("no-series", "goes on without them");
        }
        Optional<Times> times = Stream.concat(
                        series.stream().map(each -> each.layout().timeColumn()),
                        saved.extrapolation().shifts().stream()
                                .filter(shift -> !Double.isNaN(shift.after()))
                                .map(DistributionShift::column))
                .findFirst()
                .map(column -> Times.of(data, column));
        double end = times.map(Times::end).orElse(Double.NaN);
        List<Forecaster> updated = series.isEmpty() || Double.isNaN(end)
                ? series
                : SeriesForecasts.update(series, data, times.orElseThrow().values(), end);
        times.ifPresent(each -> warnOfStrays(updated, each));
        TrainingOutcome grown = !series.isEmpty() && data.size() < MIN_ROWS_TO_GROW
                ? unchanged(saved, data)
                : grow(
                        new TrainingRun(settings, monitor)
                                .startingFrom(saved)
                                .resuming(paused)
                                .oneOf(sideBySide),
                        data,
                        shards,
                        validation);
        return new Outcome(withForecasters(grown, updated), List.of(), end);
    }

    private boolean isAsNamed(Forecaster forecaster) {
        Set<Integer> named = new HashSet<>(requireNonNull(keys.series()));
        named.remove(forecaster.layout().timeColumn());
        return named.equals(Set.copyOf(forecaster.layout().keyColumns()));
    }

    private TrainingOutcome unchanged(TrainedModel saved, Dataset data) {
        monitor.engineChosen("The series are brought up to date. The network needs " + MIN_ROWS_TO_GROW
                + " rows to grow, and stays as it is.");
        Cascade before = saved.cascade();
        TrainedModel model = new TrainedModel(
                new Cascade(before.preprocessor().withColumns(data.columns().size()), before.network(), before.trees()),
                saved.summary());
        return new TrainingOutcome(
                new Model(
                        model.withCalibration(null, null, saved.intervals()).withExtrapolation(saved.extrapolation())),
                data,
                null);
    }

    /** As {@link TrainingRun#calibrated}, with intervals for the rows that the backtests stand for. */
    public TrainedModel calibrated(Outcome outcome, Dataset data, boolean complete) {
        TrainedModel model =
                new TrainingRun(settings, monitor).startingFrom(initial).calibrated(outcome.grown(), data, complete);
        List<DistributionShift> shifts = new ArrayList<>();
        if (initial != null) {
            for (DistributionShift shift : initial.extrapolation().shifts()) {
                shifts.add(outcome.end() > shift.after() ? shift.movedTo(outcome.end()) : shift);
            }
        }
        for (Backtest backtest : outcome.backtests()) {
            if (!model.intervals().isEmpty() && backtest.heldOut().rows().size() >= Holdout.MIN_ROWS) {
                shifts.add(backtest.toShift(
                        model,
                        outcome.end(),
                        data.times() == null
                                ? Backtest.meanErrors(outcome.grown().heldOut())
                                : List.of()));
            }
        }
        return model.withExtrapolation(new Extrapolation(
                model.extrapolation().trends(), shifts, model.extrapolation().forecasters()));
    }
}
