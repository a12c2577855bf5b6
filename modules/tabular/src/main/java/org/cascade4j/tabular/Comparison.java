package org.cascade4j.tabular;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.LongFunction;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.tabular.comparison.ComparisonResult;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.source.TableSource;
import org.jspecify.annotations.Nullable;

/**
 * Trains one or more choices of settings on the same splits of a table, and measures each run on rows that it did not
 * see. It is immutable.
 *
 * <p>A run is measured on the trainer's test rows, on its fold, on the file's own test rows, or else on a quarter of the
 * rows. Splits respect the trainer's group and time columns. Runs go side by side, each on one thread, so the results
 * do not depend on the number of threads. That number, and the first seed, are the first variant's.
 */
public final class Comparison {
    private static final int DEFAULT_RUNS = 10;
    private static final int MAX_RUNS = 100_000;
    private static final int MAX_FOLDS = 10_000;

    private final TrainingOptions options;
    private final Map<String, Settings> variants;
    private final List<SettingValues> varied;
    private final @Nullable Integer runs;
    private final int folds;

    /**
     * A comparison with this trainer's columns, weights, validation and test rows, and progress listener. Until a
     * variant is added, the trainer's own settings are the only one.
     */
    public Comparison(TableTrainer trainer) {
        this(trainer.options(), Map.of(), List.of(), null, 1);
    }

    private Comparison(
            TrainingOptions options,
            Map<String, Settings> variants,
            List<SettingValues> varied,
            @Nullable Integer runs,
            int folds) {
        this.options = options;
        this.variants = variants;
        this.varied = varied;
        this.runs = runs;
        this.folds = folds;
    }

    /** Returns a comparison that also runs these settings. The first variant is what the others are tested against. */
    public Comparison withVariant(String name, Settings settings) {
        Map<String, Settings> more = new LinkedHashMap<>(variants);
        more.put(name, settings);
        return new Comparison(options, more, varied, runs, folds);
    }

    /**
     * Returns a comparison that runs each variant with each of these values of a setting, written as in a config file. Further calls
     * make every combination. The results are named {@code lambda=0.5}, or {@code name/lambda=0.5} where there are several variants.
     * A variant that ignores the setting runs once, under its own name.
     *
     * @throws InvalidInputException unless the values are two or more, differ and are allowed, and no earlier call named the key
     */
    public Comparison withValues(String key, String... values) {
        if (varied.stream().anyMatch(other -> other.key().equals(key))) {
            throw new InvalidInputException("the values of " + key + " are given twice; give them in one list");
        }
        List<SettingValues> more = new ArrayList<>(varied);
        more.add(new SettingValues(key, List.of(values)));
        return new Comparison(options, variants, more, runs, folds);
    }

    /**
     * Returns a comparison of this many seeds. The default is 10, or 1 with folds.
     *
     * @throws InvalidInputException unless it is from 1 to 100,000
     */
    public Comparison withRuns(int seeds) {
        if (seeds < 1 || seeds > MAX_RUNS) {
            throw new InvalidInputException("the number of runs must be from 1 to " + MAX_RUNS + ", not " + seeds);
        }
        return new Comparison(options, variants, varied, seeds, folds);
    }

    /**
     * Returns a comparison that cross-validates over this many folds for each seed.
     *
     * @throws InvalidInputException unless it is from 2 to 10,000, and the trainer has no test rows
     */
    public Comparison withFolds(int count) {
        if (count < 2 || count > MAX_FOLDS) {
            throw new InvalidInputException("the number of folds must be from 2 to " + MAX_FOLDS + ", not " + count);
        } else if (options.test != null) {
            throw new InvalidInputException("folds and a table of test rows cannot go together; give one of them");
        }
        return new Comparison(options, variants, varied, runs, count);
    }

    /**
     * Reads the table once, and makes all the runs.
     *
     * @throws InvalidInputException if the table or the settings cannot be used
     * @throws CancellationException if the thread is interrupted, or the listener cancels
     */
    public ComparisonResult run(TableSource data) {
        return job().run(seed -> data, false);
    }

    /** As {@link #run}, for generated data that is drawn afresh from each run's seed, on any thread. */
    public ComparisonResult runOnDraws(LongFunction<TableSource> draws) {
        return job().run(draws, true);
    }

    private ComparisonJob job() {
        Map<String, Settings> named = variants.isEmpty()
                ? Map.of(Words.of(options.settings.get(Setting.ALGORITHM)), options.settings)
                : variants;
        return new ComparisonJob(
                options,
                SettingValues.combine(named, varied),
                runs != null ? runs : folds == 1 ? DEFAULT_RUNS : 1,
                folds);
    }
}
