package org.cascade4j.tabular.comparison;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.cascade4j.GrowthStep;

/**
 * One training run of a comparison.
 *
 * @param seed what drew its split and its first weights
 * @param fold the fold that it was tested on, from 0; 0 without cross-validation
 * @param measures those that apply to it
 * @param history every size that it trained
 */
public record RunResult(long seed, int fold, Map<RunMeasure, Double> measures, List<GrowthStep> history) {
    /** Copies the collections. */
    public RunResult {
        Map<RunMeasure, Double> copy = new EnumMap<>(RunMeasure.class);
        copy.putAll(measures);
        measures = Collections.unmodifiableMap(copy);
        history = List.copyOf(history);
    }
}
