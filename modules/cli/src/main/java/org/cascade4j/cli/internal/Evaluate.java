package org.cascade4j.cli.internal;

import java.nio.file.Path;
import org.cascade4j.export.Report;
import org.cascade4j.tabular.Evaluation;
import org.cascade4j.tabular.Evaluator;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.source.TableSource;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The evaluate command. */
@Command(name = "evaluate", description = "Measure a model on a table that has the target.")
final class Evaluate extends Action {
    @Parameters(index = "0", paramLabel = "MODEL", description = MODEL_HELP)
    private Path modelFile = Path.of("");

    @Parameters(index = "1", paramLabel = "DATA", description = DATA_HELP)
    private String data = "";

    @Option(
            names = "--weight",
            paramLabel = "COL",
            description = "The rows' weights (default: the column that training used, if DATA has it).")
    private @Nullable String weight;

    @Option(
            names = "--interval",
            paramLabel = "LEVEL",
            description = "Also measure the coverage and width of the intervals at this level, such as 0.9.")
    private @Nullable Double interval;

    @Mixin
    private ThresholdFlags threshold = new ThresholdFlags();

    @Option(
            names = "--report",
            paramLabel = "FILE.html",
            description = "Also write a page about the model on these rows.")
    private @Nullable Path report;

    @Option(names = "--json", description = JSON_HELP)
    private boolean json;

    @Mixin
    private ForceFlag force = new ForceFlag();

    @Mixin
    private ReadFlags reading = new ReadFlags();

    @Override
    public Integer call() {
        TableModel model = TableModel.load(modelFile);
        Evaluator evaluator = threshold.applyTo(new Evaluator(model));
        evaluator = interval == null ? evaluator : evaluator.withInterval(interval);
        threshold.explain(model, console());
        if (report != null) {
            force.requireWritable(report, Report.KIND, modelFile, data);
        }
        TableSource source = source(data, reading.options(), model.provenance().seed());
        Evaluation evaluation = (weight == null ? evaluator : evaluator.withWeight(weight)).evaluate(source);
        evaluation.warnings().forEach(console()::warn);
        if (json) {
            console().printJson(JsonViews.of(evaluation));
        } else {
            console().print(evaluation.toString());
        }
        if (report != null) {
            write(
                    report,
                    Report.of(evaluation, modelFile.getFileName() + " on " + fileName(data))
                            .html());
        }
        return 0;
    }
}
