package org.cascade4j.cli.internal;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.cascade4j.Algorithm;
import org.cascade4j.GrowthStep;
import org.cascade4j.Model;
import org.cascade4j.Provenance;
import org.cascade4j.Setting;
import org.cascade4j.StopReason;
import org.cascade4j.internal.fit.ModelBridge;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.Task;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.schema.Schema;
import org.cascade4j.tabular.internal.store.ModelFile;
import org.cascade4j.tabular.internal.text.TextTable;
import org.cascade4j.tabular.internal.text.Texts;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The inspect command. */
@Command(name = "inspect", description = "Show a model's size, columns, growth, settings and origin.")
final class Inspect extends Action {
    @Parameters(paramLabel = "MODEL", description = "A file that train saved.")
    private Path modelFile = Path.of("");

    @Option(names = "--json", description = JSON_HELP)
    private boolean json;

    private record Inspection(
            Algorithm algorithm,
            Task task,
            int inputs,
            int hiddenUnits,
            int layers,
            List<Integer> layerSizes,
            int connections,
            int members,
            long epochs,
            long connectionCrossings,
            StopReason stopReason,
            Map<String, String> columns,
            List<GrowthStep> history,
            Map<String, Object> settings,
            Provenance provenance) {}

    @Override
    public Integer call() {
        Trained trained = ModelFile.read(modelFile);
        Model model = ModelBridge.wrap(trained.fitted());
        Inspection found = new Inspection(
                model.settings().get(Setting.ALGORITHM),
                trained.schema().task(),
                model.inputs(),
                model.hiddenUnits(),
                model.layers(),
                trained.fitted().topology().layers(),
                model.connections(),
                model.members(),
                model.epochs(),
                model.connectionCrossings(),
                model.stopReason(),
                trained.schema().describe(),
                model.history(),
                model.settings().toMap(),
                trained.fitted().provenance());
        if (json) {
            console().printJson(found);
        } else {
            console().print(text(found, trained.schema()));
        }
        return 0;
    }

    private static String text(Inspection found, Schema schema) {
        TextTable settings = new TextTable(2, List.of("setting", "value"));
        found.settings().forEach((key, value) -> settings.add(List.of(key, value.toString())));
        Provenance origin = found.provenance();
        TextTable provenance = new TextTable(2, List.of("origin", ""));
        provenance.add(
                List.of("rows", origin.trainRows() + " to train on, " + origin.validationRows() + " to validate on"));
        provenance.add(List.of("data SHA-256", origin.dataSha256()));
        provenance.add(List.of("engine", origin.engine()));
        origin.versions().forEach((name, version) -> provenance.add(List.of(name, version)));
        String summary = Names.of(found.task()) + " by " + Names.of(found.algorithm()) + ": "
                + Texts.count(found.inputs(), "input") + ", "
                + Descriptions.size(found.hiddenUnits(), found.layers(), found.connections(), found.members())
                + "\nUnits in each layer: " + found.layerSizes()
                + "\nGrowth stopped after " + Texts.count(found.epochs(), "epoch") + " because "
                + Descriptions.why(found.stopReason()) + ".\n";
        return String.join(
                "\n",
                summary,
                Descriptions.columns(schema).text(),
                Descriptions.history(found.history(), found.hiddenUnits()),
                settings.text(),
                provenance.text());
    }
}
