package org.cascade4j.cli.internal;

import java.nio.file.Path;
import org.cascade4j.tabular.Explainer;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.source.TableSource;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The explain command. */
@Command(
        name = "explain",
        description =
                "Write what each column adds to each row's prediction (Shapley values), or how much each matters.")
final class Explain extends Action {
    @Parameters(index = "0", paramLabel = "MODEL", description = MODEL_HELP)
    private Path modelFile = Path.of("");

    @Parameters(index = "1", paramLabel = "DATA", description = DATA_HELP)
    private String data = "";

    @Option(names = "--summary", description = "Write each column's importance: its mean absolute contribution.")
    private boolean summary;

    @Mixin
    private RowOutputFlags output = new RowOutputFlags();

    @Option(names = "--target", paramLabel = "COL", description = "Which target to explain (default: the first).")
    private @Nullable String target;

    @Option(
            names = "--class",
            paramLabel = "CLASS",
            description = "Whose log odds to explain (default: the second of two, or else the predicted class).")
    private @Nullable String label;

    @Mixin
    private ReadFlags reading = new ReadFlags();

    @Override
    public Integer call() {
        TableModel model = TableModel.load(modelFile);
        Explainer explainer = explainer(model);
        TableSource source = source(data, reading.options(), model.provenance().seed());
        console()
                .note((summary
                                ? "Importance is the mean absolute contribution to "
                                : "base and the contributions add up to ")
                        + explainer.describeScale()
                        + (target == null && model.targets().size() > 1
                                ? ", for " + Words.quote(model.targets().get(0)) + "; --target chooses another"
                                : ""));
        output.write(
                console(),
                file -> summary ? explainer.writeImportances(source, file) : explainer.write(source, file),
                stream -> summary ? explainer.writeImportancesCsv(source, stream) : explainer.writeCsv(source, stream),
                modelFile,
                data);
        return 0;
    }

    private Explainer explainer(TableModel model) {
        Explainer explainer = new Explainer(model)
                .withIds(output.ids())
                .withForce(output.force())
                .withRawText(output.rawText());
        explainer = target == null ? explainer : explainer.withTarget(target);
        return label == null ? explainer : explainer.withClass(label);
    }
}
