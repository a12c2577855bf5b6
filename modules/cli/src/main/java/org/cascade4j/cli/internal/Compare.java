package org.cascade4j.cli.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Precision;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.papers.internal.Example;
import org.cascade4j.papers.internal.Result;
import org.cascade4j.papers.internal.ResultTables;
import org.cascade4j.papers.internal.Trial;
import org.cascade4j.tabular.internal.dataset.DataSplits;
import org.cascade4j.tabular.internal.dataset.DatasetBuilder;
import org.cascade4j.tabular.internal.dataset.HoldoutTable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The compare command. */
@Command(
        name = "compare",
        description = "Train several algorithms or configs on the same splits, and test whether they differ.",
        footer = {
            "",
            "Each run is measured on the rows of --test, on a fold, on the file's own test rows, or else on a quarter of the rows, drawn by its seed."
        })
final class Compare extends Action {
    private static final int RUNS = 10;
    private static final int QUARTERS = 4;

    @Parameters(paramLabel = "DATA", description = DATA_HELP)
    private String data = "";

    @Option(
            names = "--algorithm",
            split = ",",
            paramLabel = "NAME",
            description = "The algorithms; the first is the baseline.")
    private List<String> algorithms = new ArrayList<>();

    @Option(names = "--config", paramLabel = "FILE", description = "Settings in YAML. Repeats.")
    private List<Path> configs = new ArrayList<>();

    @Option(names = "--runs", paramLabel = "N", description = "Seeds to run (default 10, or 1 with --folds).")
    private @Nullable Integer runs;

    @Option(names = "--folds", paramLabel = "K", description = "Cross-validate over this many folds for each seed.")
    private @Nullable Integer folds;

    @Option(names = "--validation", paramLabel = "FILE", description = "Rows that choose the size.")
    private @Nullable String validation;

    @Option(names = "--test", paramLabel = "FILE", description = "Rows to measure every run on.")
    private @Nullable String test;

    @Mixin
    private TableFormat format = new TableFormat();

    @Mixin
    private RoleFlags roles = new RoleFlags();

    @Mixin
    private SettingFlags settingFlags = new SettingFlags();

    @Mixin
    private ReadFlags reading = new ReadFlags();

    private final Set<String> warned = ConcurrentHashMap.newKeySet();

    @Override
    public Integer call() {
        format.check();
        if (folds != null && (folds < 2 || folds > 10_000 || test != null)) {
            throw new InvalidInputException("--folds must be from 2 to 10000, and cannot go with --test");
        }
        Map<String, SettingFlags.Choices> variants = variants();
        Settings common = variants.values().iterator().next().overDefaults();
        long firstSeed = common.get(Setting.SEED);
        DatasetBuilder builder = builder(firstSeed);
        console().note(String.join("\n", builder.reasons()));
        HoldoutTable validationRows = companion(validation, reading.options(), firstSeed);
        HoldoutTable testRows = companion(test, reading.options(), firstSeed);
        int perSeed = folds == null ? 1 : folds;
        int count = requireRuns(runs != null ? runs : folds == null ? RUNS : 1) * perSeed;
        String task = example(data).isPresent()
                ? data.substring(Example.PREFIX.length())
                : data.replaceFirst("(?s).*[/\\\\]", "").replaceFirst("\\.\\w+$", "");
        List<Trial> trials = new ArrayList<>();
        variants.forEach((name, choices) -> {
            Settings base = choices.over(data, builder);
            IntFunction<Settings> settings = run -> base.with(Setting.SEED, firstSeed + run / perSeed);
            IntFunction<DataSplits> problems = run -> {
                Settings own = settings.apply(run);
                DatasetBuilder drawn = example(data).isPresent() ? builder(own.get(Setting.SEED)) : builder;
                DataSplits problem = folds == null && (testRows != null || builder.isPrepared())
                        ? drawn.problem(own, validationRows, testRows)
                        : drawn.fold(own, run % perSeed, folds == null ? QUARTERS : perSeed, validationRows);
                if (run == 0) {
                    problem.warnings().forEach(this::warnOnce);
                }
                return problem;
            };
            trials.add(new Trial(task, name, count, problems, settings));
        });
        List<Result> results = runner(common.find(Setting.THREADS).orElse(null)).compare(trials);
        format.print(console(), results, markdown -> ResultTables.comparison(results, markdown));
        return 0;
    }

    /** Every algorithm under every config, each named by what sets it apart. */
    private Map<String, SettingFlags.Choices> variants() {
        if (algorithms.isEmpty() && configs.isEmpty()) {
            throw new InvalidInputException("say what to compare, with --algorithm A,B or several --config files");
        }
        List<String> stems = configs.stream()
                .map(file -> String.valueOf(file.getFileName()).replaceFirst("\\.\\w+$", ""))
                .toList();
        Map<String, SettingFlags.Choices> variants = new LinkedHashMap<>();
        for (int index = 0; index < Math.max(1, configs.size()); index++) {
            Path config = configs.isEmpty() ? null : configs.get(index);
            String stem = config == null
                    ? ""
                    : Set.copyOf(stems).size() == stems.size() ? stems.get(index) : config.toString();
            if (algorithms.isEmpty()) {
                variants.put(stem, settingFlags.choices(config, null));
            }
            for (String algorithm : algorithms) {
                variants.put(
                        configs.size() > 1 ? stem + "/" + algorithm : algorithm,
                        settingFlags.choices(config, algorithm));
            }
        }
        return variants;
    }

    private DatasetBuilder builder(long seed) {
        return DatasetBuilder.read(
                source(data, seed), reading.options(), roles.roles(), Precision.FLOAT64, this::warnOnce);
    }

    private void warnOnce(String warning) {
        if (warned.add(warning)) {
            console().warn(warning);
        }
    }
}
