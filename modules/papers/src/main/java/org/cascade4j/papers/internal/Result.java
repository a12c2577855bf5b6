package org.cascade4j.papers.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.commons.statistics.inference.MannWhitneyUTest;
import org.cascade4j.tabular.comparison.RunMeasure;
import org.cascade4j.tabular.comparison.VariantResult;
import org.jspecify.annotations.Nullable;

/**
 * What a variant did on a task.
 *
 * @param against the variant that the p-values compare it with
 * @param skipped why it did not run
 * @param figure series of λ by the number of hidden units, from one unit on
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Result(
        String task,
        String variant,
        int runs,
        Map<RunMeasure, Summary> measures,
        @Nullable String against,
        @Nullable String skipped,
        @Nullable Map<String, List<Double>> figure) {

    static Result of(String task, String variant, VariantResult runs) {
        Map<RunMeasure, Summary> measures = new EnumMap<>(RunMeasure.class);
        runs.measures().forEach(measure -> measures.put(measure, Summary.of(runs.spread(measure))));
        return new Result(task, variant, runs.runs().size(), measures, null, null, null);
    }

    static Result skipped(String task, String variant, String reason) {
        return new Result(task, variant, 0, Map.of(), null, reason, null);
    }

    /** Tests every measure but the time, which would make the result differ from one run to the next. */
    Result against(String name, VariantResult own, VariantResult other) {
        return new Result(task, variant, runs, measures, name, skipped, figure).map((measure, summary) -> {
            double[] ours = own.values(measure);
            double[] theirs = other.values(measure);
            if (measure == RunMeasure.SECONDS || theirs.length == 0) {
                return summary;
            }
            double p = MannWhitneyUTest.withDefaults().test(ours, theirs).getPValue();
            return summary.withPValue(Double.isNaN(p) ? 1 : p);
        });
    }

    Result withFigure(Map<String, List<Double>> series) {
        return new Result(task, variant, runs, measures, against, skipped, series);
    }

    Result map(BiFunction<RunMeasure, Summary, Summary> change) {
        Map<RunMeasure, Summary> changed = new EnumMap<>(RunMeasure.class);
        measures.forEach((measure, summary) -> changed.put(measure, change.apply(measure, summary)));
        return new Result(task, variant, runs, changed, against, skipped, figure);
    }

    /** Whether any measure is outside the paper's tolerance. */
    public boolean differs() {
        return measures.values().stream().anyMatch(summary -> Boolean.TRUE.equals(summary.differs()));
    }
}
