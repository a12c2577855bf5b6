package org.cascade4j.cli.internal;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.cascade4j.Algorithm;
import org.cascade4j.Model;
import org.cascade4j.Setting;
import org.cascade4j.StopReason;
import org.cascade4j.internal.fit.ModelBridge;
import org.cascade4j.spi.model.Cascade;
import org.cascade4j.tabular.Task;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.dataset.DataSplits;
import org.cascade4j.tabular.internal.score.EvaluationSet;
import org.cascade4j.tabular.internal.score.Metrics;
import org.cascade4j.tabular.internal.score.Scorer;

/** What train reports; with --json, exactly this. */
record Outcome(
        Algorithm algorithm,
        String engine,
        Task task,
        int hiddenUnits,
        int layers,
        int connections,
        int members,
        long epochs,
        long connectionCrossings,
        double seconds,
        StopReason stopReason,
        String model,
        Map<String, String> columns,
        Map<String, Metrics> metrics) {

    static Outcome of(Trained model, DataSplits problem, double seconds, Path file) {
        Map<String, Metrics> metrics = new LinkedHashMap<>();
        Cascade fitted = model.fitted();
        EvaluationSet.sets(fitted, problem).forEach((name, rows) -> metrics.put(name, Scorer.measure(model, rows)));
        Model sizes = ModelBridge.wrap(fitted);
        return new Outcome(
                fitted.settings().get(Setting.ALGORITHM),
                fitted.provenance().engine(),
                model.schema().task(),
                sizes.hiddenUnits(),
                sizes.layers(),
                sizes.connections(),
                sizes.members(),
                fitted.epochs(),
                fitted.connectionCrossings(),
                seconds,
                fitted.stopReason(),
                file.toString(),
                model.schema().describe(),
                metrics);
    }
}
