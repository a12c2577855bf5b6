package org.cascade4j.cli.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.cascade4j.Engine;
import org.cascade4j.Provenance;
import org.cascade4j.diagnostics.Diagnostics;
import org.cascade4j.diagnostics.EngineCheck;
import org.cascade4j.diagnostics.EngineStatus;
import org.cascade4j.tabular.internal.display.TextTable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The doctor command. */
@Command(name = "doctor", description = "Show what this machine can run, and why not the rest.")
final class Doctor extends Action {
    private static final List<Engine> ENGINES = List.of(Engine.CPU, Engine.ND4J, Engine.CUDA);

    @Option(
            names = "--check",
            arity = "0..1",
            fallbackValue = "50000",
            paramLabel = "ROWS",
            description = "Also compare each engine's results with another's, and time it on this many generated rows "
                    + "(default ${FALLBACK-VALUE}). The exit status is 1 if a comparison fails.")
    private @Nullable Integer checkRows;

    @Option(names = "--json", description = JSON_HELP)
    private boolean json;

    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record Health(
            boolean available, String reason, @Nullable String device) {
        static Health of(EngineStatus status) {
            return status.available() ? new Health(true, "ready", status.detail()) : unavailable(status.detail());
        }

        static Health unavailable(String reason) {
            return new Health(false, reason, null);
        }

        String text() {
            return available ? reason + " " + device : "unavailable: " + reason;
        }
    }

    private record Diagnosis(
            String cascade4j,
            String java,
            String backend,
            String blas,
            Health kernels,
            int processors,
            Map<String, Health> engines,
            Map<String, List<EngineCheck>> checks) {}

    @Override
    public Integer call() {
        Map<String, Health> engines = new LinkedHashMap<>();
        Map<String, List<EngineCheck>> checks = new LinkedHashMap<>();
        for (Engine engine : ENGINES) {
            String name = engine.name().toLowerCase(Locale.ROOT);
            Health health = Health.of(Diagnostics.status(engine));
            if (checkRows != null && health.available()) {
                console().note("Checking the " + name + " engine " + health.device());
                checks.put(name, Diagnostics.check(engine, checkRows));
            }
            engines.put(name, engine == Engine.ND4J && Diagnostics.hasUntriedGpuBackend() ? nd4jOnItsGpu() : health);
        }
        Map<String, String> versions = Provenance.currentVersions();
        Diagnosis found = new Diagnosis(
                String.valueOf(versions.get("cascade4j")),
                String.valueOf(versions.get("java")),
                Diagnostics.backend()
                        .map(backend -> "ND4J " + versions.get("nd4j") + " " + backend)
                        .orElse("none"),
                Diagnostics.blas().orElse("none"),
                Health.of(Diagnostics.kernels()),
                Runtime.getRuntime().availableProcessors(),
                engines,
                checks);
        if (json) {
            console().printJson(found);
        } else {
            console().print(summary(found) + (checks.isEmpty() ? "" : "\n" + table(checks)));
        }
        return checks.values().stream().flatMap(List::stream).allMatch(check -> check.failure() == null) ? 0 : 1;
    }

    /** The launchers put ND4J's CUDA backend first only for --engine nd4j, so a second process has to try it. */
    private static Health nd4jOnItsGpu() {
        ProcessBuilder doctor = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Dorg.slf4j.simpleLogger.defaultLogLevel=off",
                        Main.class.getName(),
                        "doctor",
                        "--json")
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        doctor.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        doctor.environment().put("BACKEND_PRIORITY_GPU", Integer.toString(Integer.MAX_VALUE / 2));
        try {
            ObjectMapper mapper = new ObjectMapper();
            return mapper.treeToValue(
                    mapper.readTree(doctor.start().getInputStream()).requiredAt("/engines/nd4j"), Health.class);
        } catch (IOException | IllegalArgumentException failure) {
            return Health.unavailable("a process that tried ND4J's CUDA backend gave no answer");
        }
    }

    private static String summary(Diagnosis found) {
        TextTable table = new TextTable(2, List.of("cascade4j", found.cascade4j()));
        table.add(List.of("java", found.java()));
        table.add(List.of("backend", found.backend()));
        table.add(List.of("blas", found.blas()));
        table.add(List.of("native kernels", found.kernels().text()));
        table.add(List.of("processors", Integer.toString(found.processors())));
        found.engines().forEach((name, health) -> table.add(List.of(name + " engine", health.text())));
        return table.text();
    }

    private static String table(Map<String, List<EngineCheck>> checks) {
        TextTable table = new TextTable(3, List.of("engine", "work", "result", "difference", "ms"));
        checks.forEach((name, own) -> own.forEach(check -> table.add(List.of(
                name,
                check.work(),
                check.failure() == null ? "agrees" : "FAILED: " + check.failure(),
                Double.isNaN(check.difference()) ? "" : String.format(Locale.ROOT, "%.1e", check.difference()),
                Double.isNaN(check.seconds()) ? "" : String.format(Locale.ROOT, "%.3f", 1e3 * check.seconds())))));
        return table.text();
    }
}
