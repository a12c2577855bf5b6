package org.cascade4j.cli.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import org.cascade4j.export.Exports;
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

    @Option(names = "--formula", description = "Show a small model as equations in its columns' own names and units.")
    private boolean formula;

    @Override
    public Integer call() {
        TableModel model = TableModel.load(modelFile);
        if (json) {
            ObjectNode view = JsonViews.of(model);
            console().printJson(formula ? view.put("formula", Exports.formula(model)) : view);
        } else {
            console()
                    .print(
                            formula
                                    ? Exports.formula(model)
                                    : model.description().toString());
        }
        return 0;
    }
}
