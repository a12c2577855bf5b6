package org.cascade4j.cli.internal;

import java.nio.file.Path;
import org.cascade4j.tabular.BatchPredictor;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.source.TableSource;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The predict command. */
@Command(
        name = "predict",
        description =
                "Write a row of predictions for each row of a table. Columns are found by name, and no target is needed.")
final class Predict extends Action {
    @Parameters(index = "0", paramLabel = "MODEL", description = MODEL_HELP)
    private Path modelFile = Path.of("");

    @Parameters(index = "1", paramLabel = "DATA", description = DATA_HELP)
    private String data = "";

    @Mixin
    private RowOutputFlags output = new RowOutputFlags();

    @Option(
            names = "--interval",
            paramLabel = "LEVEL",
            description = "Add lower and upper bounds that hold this share of the actual values, such as 0.9.")
    private @Nullable Double interval;

    @Mixin
    private ThresholdFlags threshold = new ThresholdFlags();

    @Mixin
    private ReadFlags reading = new ReadFlags();

    @Override
    public Integer call() {
        TableModel model = TableModel.load(modelFile);
        BatchPredictor plain = threshold
                .applyTo(new BatchPredictor(model))
                .withIds(output.ids())
                .withForce(output.force())
                .withRawText(output.rawText());
        threshold.explain(model, console());
        BatchPredictor predictor = interval == null ? plain : plain.withInterval(interval);
        if (cluster()
                .filter(tables -> tables.predict(predictor, data, reading.options(), output.onCluster()))
                .isPresent()) {
            return 0;
        }
        TableSource source = source(data, reading.options(), model.provenance().seed());
        output.write(
                console(),
                file -> predictor.write(source, file),
                stream -> predictor.writeCsv(source, stream),
                modelFile,
                data);
        return 0;
    }
}
