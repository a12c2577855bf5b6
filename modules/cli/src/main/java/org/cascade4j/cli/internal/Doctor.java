package org.cascade4j.cli.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cascade4j.Engine;
import org.cascade4j.Provenance;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.internal.text.TextTable;
import org.nd4j.linalg.factory.Nd4j;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The doctor command. */
@Command(name = "doctor", description = "Show what this machine can run, and why not the rest.")
final class Doctor extends Action {
    @Option(names = "--json", description = JSON_HELP)
    private boolean json;

    private record Health(boolean available, String reason) {}

    private record Diagnosis(
            String cascade4j, String java, String backend, String blas, int processors, Map<String, Health> engines) {}

    @Override
    public Integer call() {
        Map<String, Health> engines = new LinkedHashMap<>();
        for (Engine engine : List.of(Engine.CPU, Engine.ND4J, Engine.CUDA)) {
            engines.put(
                    Names.of(engine),
                    Engines.obstacle(engine)
                            .map(reason -> new Health(false, reason))
                            .orElse(new Health(true, "ready")));
        }
        boolean started = Engines.obstacle(Engine.ND4J).isEmpty();
        Map<String, String> versions = Provenance.currentVersions();
        Diagnosis found = new Diagnosis(
                String.valueOf(versions.get("cascade4j")),
                String.valueOf(versions.get("java")),
                started
                        ? "ND4J " + versions.get("nd4j") + " "
                                + Nd4j.getBackend().getClass().getSimpleName()
                        : "none",
                started ? Nd4j.factory().blas().getBlasVendor().name() : "none",
                Runtime.getRuntime().availableProcessors(),
                engines);
        if (json) {
            console().printJson(found);
        } else {
            TextTable grid = new TextTable(2, List.of("cascade4j", found.cascade4j()));
            grid.add(List.of("java", found.java()));
            grid.add(List.of("backend", found.backend()));
            grid.add(List.of("blas", found.blas()));
            grid.add(List.of("processors", Integer.toString(found.processors())));
            engines.forEach((name, health) ->
                    grid.add(List.of(name + " engine", (health.available() ? "" : "unavailable: ") + health.reason())));
            console().print(grid.text());
        }
        return 0;
    }
}
