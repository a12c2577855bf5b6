package org.cascade4j.cli.internal;

import java.nio.file.Path;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.score.BatchPredictor;
import org.cascade4j.tabular.internal.score.Metrics;
import org.cascade4j.tabular.internal.store.ModelFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The evaluate command. */
@Command(name = "evaluate", description = "Measure a model on a table that has the target.")
final class Evaluate extends Action {
    @Parameters(index = "0", paramLabel = "MODEL", description = "A file that train saved.")
    private Path modelFile = Path.of("");

    @Parameters(index = "1", paramLabel = "DATA", description = DATA_HELP)
    private String data = "";

    @Option(names = "--json", description = JSON_HELP)
    private boolean json;

    @Mixin
    private ReadFlags reading = new ReadFlags();

    @Override
    public Integer call() {
        Trained model = ModelFile.read(modelFile);
        Metrics metrics = BatchPredictor.evaluate(
                model, source(data, model.fitted().provenance().seed()), reading.options(), console()::warn);
        if (json) {
            console().printJson(metrics);
        } else {
            console().print(Descriptions.evaluation(metrics, model.schema()));
        }
        return 0;
    }
}
