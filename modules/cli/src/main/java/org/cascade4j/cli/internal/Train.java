package org.cascade4j.cli.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.cascade4j.export.Report;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.TableTrainer;
import org.cascade4j.tabular.TrainingResult;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.source.ReadOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The train command. */
@Command(
        name = "train",
        description = "Grow a network on a table, and save it.",
        footer = {
            "",
            "Examples:",
            "  cascade4j train example:two-spirals",
            "  cascade4j train houses.csv --target price -o houses.c4j",
            "  cascade4j train rides.csv --target count --loss poisson --time day"
        })
final class Train extends Action {
    /** Writing a checkpoint after each size would add a fifth to a short run. */
    private static final Duration CHECKPOINT_INTERVAL = Duration.ofSeconds(5);

    @Parameters(paramLabel = "DATA", description = DATA_HELP)
    private String data = "";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "MODEL",
            description = "Where to save the model (default: the data's name with .c4j, in this folder).")
    private @Nullable Path output;

    @Mixin
    private RoleFlags roles = new RoleFlags();

    @Option(
            names = "--algorithm",
            paramLabel = "NAME",
            description = "auto (default), cascor, sdcc, cascade2, casper or acasper.")
    private @Nullable String algorithm;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "Settings in YAML, as in configs/. Flags override it.")
    private @Nullable Path config;

    @Option(
            names = "--validation",
            paramLabel = "FILE",
            description = "Rows that choose the size (default: some of DATA's).")
    private @Nullable String validation;

    @Option(names = "--test", paramLabel = "FILE", description = "Rows to measure the finished model on.")
    private @Nullable String test;

    @Option(
            names = "--init",
            paramLabel = "MODEL",
            description = "Go on growing this model on DATA, with its columns, and keep it if that does not help.")
    private @Nullable Path initial;

    @Option(
            names = "--report",
            paramLabel = "FILE.html",
            description = "Also write a page about the run and the model.")
    private @Nullable Path report;

    @Option(names = "--resume", description = "Go on from the checkpoint beside MODEL.")
    private boolean resume;

    @Option(names = "--json", description = JSON_HELP)
    private boolean json;

    @Mixin
    private ForceFlag force = new ForceFlag();

    @Mixin
    private SettingFlags settingFlags = new SettingFlags();

    @Mixin
    private ReadFlags reading = new ReadFlags();

    @Override
    public Integer call() {
        Settings settings = settingFlags.settings(data, config, algorithm);
        Path modelFile = output == null ? defaultOutput() : output;
        // Naming the initial model as the output updates it in place; the default name must not do so unasked.
        requireWritable(modelFile, data, validation, test, config, output == null ? initial : null);
        if (report != null) {
            force.requireWritable(report, Report.KIND, modelFile, data, validation, test, config, initial);
        }
        ReadOptions options = reading.options();
        long seed = settings.get(Setting.SEED);
        TableTrainer trainer = roles.applyTo(new TableTrainer(settings))
                .withModelFile(modelFile)
                .withForce(force.isGiven())
                .withResume(resume)
                .withCheckpointInterval(CHECKPOINT_INTERVAL);
        trainer = validation == null ? trainer : trainer.withValidation(source(validation, options, seed));
        trainer = test == null ? trainer : trainer.withTest(source(test, options, seed));
        trainer = initial == null ? trainer : trainer.withInitialModel(TableModel.load(initial));
        try (TrainingDisplay display = new TrainingDisplay(console())) {
            TrainingResult result = trainer.withProgress(display).train(source(data, options, seed));
            result.test().ifPresent(rows -> rows.warnings().forEach(console()::warn));
            Path saved = result.modelFile().orElseThrow();
            if (json) {
                console().printJson(JsonViews.of(result, saved));
            } else {
                console().print(result + "\nSaved " + Words.printable(saved.toString()) + "\n");
            }
            // An earlier report is of the model that was left as it was.
            if (report != null && (saved.equals(modelFile) || !Files.exists(report))) {
                write(
                        report,
                        Report.of(result, "Cascade4j on " + fileName(data)).html());
            }
            return result.model().model().stopReason() == StopReason.INTERRUPTED ? Main.INTERRUPTED : 0;
        }
    }

    private Path defaultOutput() {
        String name = data.equals("-")
                ? "model"
                : fileName(data).replaceFirst("(?s).*:", "").replaceFirst("(?i)(\\.\\w+|\\.+)?(\\.gz)?$", "");
        return Path.of((name.isEmpty() ? "model" : name) + ".c4j");
    }
}
