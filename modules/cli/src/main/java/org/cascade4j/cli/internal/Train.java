package org.cascade4j.cli.internal;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.cascade4j.Engine;
import org.cascade4j.GrowthStep;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.cascade4j.export.internal.Report;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.spi.growth.Checkpoint;
import org.cascade4j.spi.growth.Monitor;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.dataset.DataSplits;
import org.cascade4j.tabular.internal.dataset.DatasetBuilder;
import org.cascade4j.tabular.internal.read.ReadOptions;
import org.cascade4j.tabular.internal.store.ModelFile;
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
            "  cascade4j train houses.csv --target price -o houses.c4j"
        })
final class Train extends Action {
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
            names = "--report",
            paramLabel = "FILE.html",
            description = "Also write a page about the run and the model.")
    private @Nullable Path report;

    @Option(names = "--resume", description = "Go on from the checkpoint beside MODEL.")
    private boolean resume;

    @Option(names = "--json", description = JSON_HELP)
    private boolean json;

    @Mixin
    private SettingFlags settingFlags = new SettingFlags();

    @Mixin
    private ReadFlags reading = new ReadFlags();

    @Override
    public Integer call() {
        // ND4J takes half a second to start, which reading the data can hide.
        CompletableFuture<?> started = CompletableFuture.runAsync(() -> Engines.obstacle(Engine.CPU));
        try {
            return train(started);
        } finally {
            started.join();
        }
    }

    private int train(CompletableFuture<?> nd4jStarted) {
        SettingFlags.Choices choices = settingFlags.choices(config, algorithm);
        Path modelFile = output == null ? defaultOutput() : output;
        requireWritable(modelFile, data, validation, test, config);
        if (report != null) {
            requireWritable(report, modelFile, data, validation, test, config);
        }
        Checkpoints checkpoints = new Checkpoints(modelFile, resume, console());

        long seed = choices.overDefaults().get(Setting.SEED);
        ReadOptions options = reading.options();
        DatasetBuilder builder = DatasetBuilder.read(
                source(data, seed),
                options,
                roles.roles(),
                choices.overDefaults().get(Setting.PRECISION),
                console()::warn);
        Settings settings = choices.over(data, builder);
        DataSplits problem =
                builder.problem(settings, companion(validation, options, seed), companion(test, options, seed));
        console()
                .note(Descriptions.columns(problem.schema()).text() + String.join("\n", builder.reasons()) + "\n"
                        + Descriptions.rows(problem));
        problem.warnings().forEach(console()::warn);

        nd4jStarted.join();
        try (Interruption interruption = new Interruption()) {
            long start = System.nanoTime();
            Trained model = Trained.fit(problem, settings, monitor(checkpoints, interruption), checkpoints.paused());
            double seconds = (System.nanoTime() - start) * 1e-9;
            ModelFile.write(modelFile, model);
            checkpoints.finish(model.fitted().stopReason());
            Outcome outcome = Outcome.of(model, problem, seconds, modelFile);
            if (json) {
                console().printJson(outcome);
            } else {
                console().print(Descriptions.outcome(outcome));
            }
            if (report != null) {
                write(
                        report,
                        Report.of(
                                model,
                                problem,
                                "Cascade4j on " + data.replaceFirst("(?s).*[/\\\\]", ""),
                                Descriptions.run(outcome),
                                Descriptions.metrics("", outcome.metrics()),
                                Descriptions.columns(model.schema())));
                console().note("Wrote " + report);
            }
            return model.fitted().stopReason() == StopReason.INTERRUPTED ? Main.INTERRUPTED : 0;
        }
    }

    private Path defaultOutput() {
        String name = data.equals("-")
                ? "model"
                : data.replaceFirst("(?s).*[/\\\\:]", "").replaceFirst("(?i)(\\.\\w+)?(\\.gz)?$", "");
        return Path.of((name.isEmpty() ? "model" : name) + ".c4j");
    }

    private Monitor monitor(Checkpoints checkpoints, Interruption interruption) {
        return new Monitor() {
            @Override
            public void sizeTrained(Checkpoint checkpoint) {
                checkpoints.save(checkpoint);
                GrowthStep step = checkpoint.progress().latest();
                double share = (double) step.hiddenUnits()
                        / Math.max(1, checkpoint.settings().get(Setting.MAX_UNITS));
                console().progress(share, Descriptions.step(step), true);
            }

            @Override
            public void engineChosen(String why) {
                console().note(why);
            }

            @Override
            public boolean interrupted() {
                return interruption.requested();
            }
        };
    }
}
