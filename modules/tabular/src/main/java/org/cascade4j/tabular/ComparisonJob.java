package org.cascade4j.tabular;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.cascade4j.Model;
import org.cascade4j.Precision;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Warning;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.train.growth.Checkpoint;
import org.cascade4j.internal.train.growth.Monitor;
import org.cascade4j.tabular.comparison.ComparisonResult;
import org.cascade4j.tabular.comparison.RunResult;
import org.cascade4j.tabular.comparison.VariantResult;
import org.cascade4j.tabular.internal.comparison.RunMeasures;
import org.cascade4j.tabular.internal.plan.Constraints;
import org.cascade4j.tabular.internal.plan.DataSplits;
import org.cascade4j.tabular.internal.plan.DatasetBuilder;
import org.cascade4j.tabular.internal.plan.HoldoutTable;
import org.cascade4j.tabular.source.TableSource;
import org.jspecify.annotations.Nullable;

/** The runs of one {@link Comparison}. */
final class ComparisonJob {
    /** Without folds or test rows, a run is tested on the first of this many folds. */
    private static final int QUARTERS = 4;

    private final TrainingOptions options;
    private final Map<String, Settings> variants;
    private final int seeds;
    private final int folds;
    private final long firstSeed;
    private final int sideBySide;
    private final @Nullable HoldoutTable validation;
    private final @Nullable HoldoutTable test;
    private final Set<Warning> warnings = new LinkedHashSet<>();

    /** One run's result, and what it has to say. */
    private record Outcome(RunResult result, List<Warning> warnings) {}

    ComparisonJob(TrainingOptions options, Map<String, Settings> variants, int seeds, int folds) {
        this.options = options;
        this.variants = variants;
        this.seeds = seeds;
        this.folds = folds;
        Settings first = variants.values().iterator().next();
        firstSeed = first.get(Setting.SEED);
        sideBySide = (int) Math.min(
                first.find(Setting.THREADS).orElse(Runtime.getRuntime().availableProcessors()),
                (long) variants.size() * seeds * folds);
        validation = options.holdout(options.validation);
        test = options.holdout(options.test);
    }

    /** Unless the data is drawn afresh for each seed, it is read once. */
    ComparisonResult run(LongFunction<TableSource> data, boolean drawn) {
        DatasetBuilder first = Parallel.on(sideBySide, () -> describe(read(data.apply(firstSeed), this::warn)));
        ExecutorService pool = Executors.newFixedThreadPool(sideBySide);
        try {
            Map<String, List<Future<Outcome>>> pending = new LinkedHashMap<>();
            variants.forEach((name, settings) -> pending.put(
                    name,
                    IntStream.range(0, Math.multiplyExact(seeds, folds))
                            .mapToObj(run -> pool.submit(() -> Parallel.on(1, () -> {
                                long seed = firstSeed + run / folds;
                                DatasetBuilder builder = drawn ? read(data.apply(seed), warning -> {}) : first;
                                return train(builder, settings.with(Setting.SEED, seed), run % folds);
                            })))
                            .toList()));
            return collect(pending);
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) requireNonNull(failure.getCause());
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the comparison was interrupted");
        } finally {
            pool.shutdownNow();
        }
    }

    private DatasetBuilder read(TableSource source, Consumer<Warning> warn) {
        return DatasetBuilder.read(
                options.withMissing(source), options.request(variants.values(), Precision.FLOAT64, null), warn);
    }

    /** Tells what was made of the table, and returns it. */
    private DatasetBuilder describe(DatasetBuilder builder) {
        List<Settings> all = variants.values().stream()
                .map(settings -> options.settingsFor(settings, builder))
                .toList();

        DataSplits whole = builder.splits(all.get(0), validation, test);
        all.forEach(settings -> Constraints.requireKept(whole.schema(), settings));
        options.progress.dataPrepared(new DataSummary(builder, whole));
        whole.warnings().forEach(this::warn);
        // A setting that is given for all variants may well be meant for only some.
        for (Settings settings : all) {
            settings.ignored().stream()
                    .filter(key ->
                            all.stream().noneMatch(other -> other.applicable().containsKey(key)))
                    .forEach(key -> warn(TrainingOptions.ignoredSetting(key, settings)));
        }
        return builder;
    }

    private ComparisonResult collect(Map<String, List<Future<Outcome>>> pending)
            throws ExecutionException, InterruptedException {
        List<VariantResult> results = new ArrayList<>();
        int done = 0;
        for (Map.Entry<String, List<Future<Outcome>>> variant : pending.entrySet()) {
            List<RunResult> runs = new ArrayList<>();
            for (Future<Outcome> run : variant.getValue()) {
                Outcome outcome = run.get();
                if (options.progress.cancelled()) {
                    throw new CancellationException("the comparison was cancelled");
                } else if (runs.isEmpty()) {
                    outcome.warnings().forEach(this::warn);
                }
                runs.add(outcome.result());
                options.progress.runEnded(variant.getKey(), ++done, variants.size() * seeds * folds);
            }
            results.add(new VariantResult(variant.getKey(), runs));
        }
        return new ComparisonResult(results, List.copyOf(warnings));
    }

    private Outcome train(DatasetBuilder builder, Settings requested, int fold) {
        Settings settings = options.settingsFor(requested, builder).with(Setting.THREADS, 1);
        DataSplits splits = folds > 1
                ? builder.fold(settings, fold, folds, validation)
                : test != null || builder.isPrepared()
                        ? builder.splits(settings, validation, test)
                        : builder.holdingOut(settings, QUARTERS, validation);
        List<Warning> own = new ArrayList<>();
        long start = System.nanoTime();
        Model model = options.run(settings, splits, builder.rowKeys(splits, options.series), monitor(own))
                .compared(splits.train(), splits.validation(), sideBySide);
        double seconds = (System.nanoTime() - start) * 1e-9;
        TrainedModel trained = model.trained().withColumns(splits.schema(), splits.profile());
        return new Outcome(
                new RunResult(
                        settings.get(Setting.SEED),
                        fold,
                        RunMeasures.of(trained, splits.test(), seconds),
                        model.history()),
                own);
    }

    private Monitor monitor(List<Warning> found) {
        return new Monitor() {
            @Override
            public void sizeTrained(Checkpoint checkpoint) {}

            @Override
            public void warn(Warning warning) {
                found.add(warning);
            }

            @Override
            public boolean interrupted() {
                return options.progress.cancelled();
            }
        };
    }

    private void warn(Warning warning) {
        if (warnings.add(warning)) {
            options.progress.warned(warning);
        }
    }
}
