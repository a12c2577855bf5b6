package org.cascade4j.cli.internal;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import org.cascade4j.Model;
import org.cascade4j.Setting;
import org.cascade4j.Warning;
import org.cascade4j.tabular.Evaluation;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.TrainingResult;
import org.cascade4j.tabular.comparison.ComparisonResult;
import org.cascade4j.tabular.comparison.RunMeasure;
import org.cascade4j.tabular.comparison.VariantResult;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.metrics.Decisions;
import org.cascade4j.tabular.metrics.Metrics;

/** What the commands print with --json. Scripts rely on these keys, so each is written out here. */
final class JsonViews {
    /** Spells records' components in snake case, and constants in lower case. */
    static final ObjectMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .build();

    private JsonViews() {}

    static ObjectNode of(TrainingResult result, Path file) {
        ObjectNode json = sizes(result.model())
                .put("engine", result.model().provenance().engine())
                .put("seconds", result.seconds())
                .put("model", file.toString());
        ArrayNode phases = json.putArray("phases");
        result.phases()
                .forEach(phase -> phases.addObject()
                        .put("name", phase.name())
                        .put("seconds", phase.seconds())
                        .put("cpu_seconds", phase.cpuSeconds()));
        ObjectNode metrics = json.putObject("metrics");
        result.evaluations().forEach((name, evaluation) -> metrics.set(name, of(evaluation)));
        return json.putPOJO(
                "warnings", result.warnings().stream().map(Warning::problem).toList());
    }

    static ObjectNode of(TableModel table) {
        Model model = table.model();
        return sizes(table)
                .putPOJO("layer_sizes", model.layerSizes())
                .putPOJO(
                        "activations",
                        table.description().activations().stream()
                                .map(layer -> layer.stream().map(Words::of).toList())
                                .toList())
                .putPOJO("history", model.history())
                .putPOJO("learning_curve", model.learningCurve())
                .putPOJO("settings", table.description().settings())
                .putPOJO("provenance", table.provenance());
    }

    /** What train and inspect both say of a model. */
    private static ObjectNode sizes(TableModel table) {
        Model model = table.model();
        ObjectNode json = MAPPER.createObjectNode()
                .put("algorithm", Words.of(model.settings().get(Setting.ALGORITHM)))
                .put("task", Words.of(table.task()))
                .put("inputs", model.inputs())
                .put("hidden_units", model.hiddenUnits())
                .put("layers", model.layers())
                .put("connections", model.connections())
                .put("members", model.members())
                .put("rule_trees", model.ruleTrees())
                .put("epochs", model.epochs())
                .put("connection_crossings", model.connectionCrossings())
                .put("stop_reason", Words.of(model.stopReason()));
        ObjectNode columns = json.putObject("columns");
        table.description().columns().forEach(column -> columns.put(column.name(), column.description()));
        return json;
    }

    static ObjectNode of(Evaluation evaluation) {
        ObjectNode json = of(evaluation.metrics());
        evaluation.baseline().ifPresent(baseline -> json.set("baseline", figures(baseline)));
        evaluation.lastYearBaseline().ifPresent(baseline -> json.set("last_year_baseline", figures(baseline)));
        return evaluation.drift().isEmpty() ? json : json.putPOJO("drift", evaluation.drift());
    }

    private static ObjectNode figures(Metrics metrics) {
        ObjectNode json = MAPPER.createObjectNode().put("rows", metrics.rows());
        metrics.values().forEach((metric, value) -> json.put(Words.of(metric), value));
        return json;
    }

    private static ObjectNode of(Metrics metrics) {
        ObjectNode json = figures(metrics);
        if (!metrics.classes().isEmpty()) {
            json.putPOJO("classes", metrics.classes())
                    .putPOJO("confusion", metrics.confusion())
                    .putPOJO("calibration", metrics.calibration());
        }
        Decisions decisions = metrics.decisions();
        if (decisions != null) {
            json.put("positive_class", decisions.positiveClass()).putPOJO("thresholds", decisions.thresholds());
        }
        metrics.targets()
                .forEach((name, own) -> json.withObjectProperty("targets").set(name, of(own)));
        return json;
    }

    static ArrayNode of(String task, ComparisonResult result) {
        ArrayNode json = MAPPER.createArrayNode();
        for (VariantResult variant : result.variants()) {
            ObjectNode entry = json.addObject()
                    .put("task", task)
                    .put("variant", variant.name())
                    .put("runs", variant.runs().size());
            ObjectNode measures = entry.putObject("measures");
            for (RunMeasure measure : variant.measures()) {
                ObjectNode spread = MAPPER.valueToTree(variant.spread(measure));
                result.pValue(variant, measure).ifPresent(p -> spread.put("p_value", p));
                measures.set(
                        Words.of(measure),
                        spread.putPOJO(
                                "values",
                                variant.runs().stream()
                                        .map(run -> run.measures().get(measure))
                                        .toList()));
            }
            if (json.size() > 1) {
                entry.put("against", result.variants().get(0).name()).put("test", "paired_t");
            }
        }
        return json;
    }
}
