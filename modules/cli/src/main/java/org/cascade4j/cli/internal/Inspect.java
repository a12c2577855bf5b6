package org.cascade4j.cli.internal;

import java.nio.file.Path;
import org.cascade4j.tabular.TableModel;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The inspect command. */
@Command(name = "inspect", description = "Show a model's size, columns, growth, settings and origin.")
final class Inspect extends Action {
    @Parameters(paramLabel = "MODEL", description = MODEL_HELP)
    private Path modelFile = Path.of("");

    @Option(names = "--json", description = JSON_HELP)
    private boolean json;

    @Override
    public Integer call() {
        TableModel model = TableModel.load(modelFile);
        if (json) {
            console().printJson(JsonViews.of(model));
        } else {
            console().print(model.description().toString());
        }
        return 0;
    }
}
