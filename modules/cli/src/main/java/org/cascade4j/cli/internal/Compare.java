package org.cascade4j.cli.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Warning;
import org.cascade4j.papers.internal.Example;
import org.cascade4j.tabular.Comparison;
import org.cascade4j.tabular.DataSummary;
import org.cascade4j.tabular.TableTrainer;
import org.cascade4j.tabular.TrainingListener;
import org.cascade4j.tabular.comparison.ComparisonResult;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.source.ReadOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The compare command. */
@Command(
        name = "compare",
        description =
                "Train several algorithms, configs or values of a setting on the same splits, and test whether they differ.",
        footer = {
            "",
            "Each run is measured on the rows of --test, on a fold, on the file's own test rows, or else on a quarter of the rows, drawn by its seed."
        })
final class Compare extends Action {
    private static final Pattern COMMA_OUTSIDE_BRACKETS = Pattern.compile(",(?![^\\[]*])");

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

    @Option(
            names = "--vary",
            paramLabel = "KEY=A,B",
            description =
                    "A setting's values; the first is the baseline. A list goes in square brackets. Repeats, for every combination.")
    private List<String> varied = new ArrayList<>();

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

    @Override
    public Integer call() {
        format.check();
        Map<String, Settings> variants = variants();
        long seed = variants.values().iterator().next().get(Setting.SEED);
        ReadOptions options = reading.options();
        TableTrainer trainer = roles.applyTo(new TableTrainer()).withProgress(listener());
        trainer = validation == null ? trainer : trainer.withValidation(source(validation, options, seed));
        trainer = test == null ? trainer : trainer.withTest(source(test, options, seed));
        Comparison comparison = new Comparison(trainer);
        for (Map.Entry<String, Settings> variant : variants.entrySet()) {
            comparison = comparison.withVariant(variant.getKey(), variant.getValue());
        }
        for (String values : varied) {
            comparison = withValues(comparison, values);
        }
        comparison = runs == null ? comparison : comparison.withRuns(runs);
        comparison = folds == null ? comparison : comparison.withFolds(folds);
        boolean drawn = example(data).isPresent();
        ComparisonResult result = drawn
                ? comparison.runOnDraws(draw -> source(data, options, draw))
                : comparison.run(source(data, options, seed));
        String task =
                drawn ? data.substring(Example.PREFIX.length()) : fileName(data).replaceFirst("\\.\\w+$", "");
        format.print(
                console(),
                JsonViews.of(task, result),
                markdown -> markdown ? result.table().markdown() + "\n" + result.legend() + "\n" : result.toString());
        return 0;
    }

    private Comparison withValues(Comparison comparison, String flag) {
        String[] parts = flag.split("=", 2);
        if (parts.length < 2) {
            throw new InvalidInputException("--vary takes KEY=A,B, not " + Words.quote(flag));
        } else if (parts[0].equals(Setting.ALGORITHM.key())) {
            throw new InvalidInputException("give the algorithms with --algorithm A,B");
        } else if (settingFlags.sets(parts[0])) {
            throw new InvalidInputException(Words.printable(parts[0]) + " is both set and varied; give one of them");
        }
        return comparison.withValues(parts[0], COMMA_OUTSIDE_BRACKETS.split(parts[1], -1));
    }

    private TrainingListener listener() {
        return new TrainingListener() {
            @Override
            public void dataPrepared(DataSummary summary) {
                console().note(TrainingDisplay.choices(summary, console()));
            }

            @Override
            public void warned(Warning warning) {
                console().warn(warning);
            }

            @Override
            public void runEnded(String variant, int done, int total) {
                showRuns(done, total, variant);
            }
        };
    }

    /** Every algorithm under every config, each named by what sets it apart. */
    private Map<String, Settings> variants() {
        Map<String, Settings> variants = new LinkedHashMap<>();
        if (algorithms.isEmpty() && configs.isEmpty()) {
            if (varied.isEmpty()) {
                throw new InvalidInputException(
                        "say what to compare, with --algorithm A,B, --vary KEY=A,B or several --config files");
            }
            Settings settings = settingFlags.settings(data, null, null);
            return Map.of(Words.of(settings.get(Setting.ALGORITHM)), settings);
        }
        List<String> stems = configs.stream()
                .map(file -> String.valueOf(file.getFileName()).replaceFirst("\\.\\w+$", ""))
                .toList();
        for (int index = 0; index < Math.max(1, configs.size()); index++) {
            Path config = configs.isEmpty() ? null : configs.get(index);
            String stem = config == null
                    ? ""
                    : Set.copyOf(stems).size() == stems.size() ? stems.get(index) : config.toString();
            if (algorithms.isEmpty()) {
                variants.put(stem, settingFlags.settings(data, config, null));
            }
            for (String algorithm : algorithms) {
                variants.put(
                        configs.size() > 1 ? stem + "/" + algorithm : algorithm,
                        settingFlags.settings(data, config, algorithm));
            }
        }
        return variants;
    }
}
