package org.cascade4j.tabular.internal.score;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.cascade4j.Loss;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.tabular.metrics.Metric;
import org.cascade4j.tabular.metrics.Metrics;

/** Adds up the errors of predictions, row by row. */
final class Scorer {
    /** AUC and the curves need every score in memory, so they are left out past this many. */
    private static final long MAX_SCORES = 20_000_000;

    private final List<Target> targets;
    private final List<ClassTally> classes = new ArrayList<>();
    private final List<ValueTally> values = new ArrayList<>();
    private long rows;

    Scorer(List<Target> targets, Loss loss, DecisionRule rule) {
        this.targets = targets;
        for (Target target : targets) {
            if (target.classes().isEmpty()) {
                values.add(new ValueTally(loss));
            } else {
                classes.add(new ClassTally(target.classes(), rule, MAX_SCORES / targets.size()));
            }
        }
    }

    void add(double[] prediction, double[] actual, double weight) {
        rows++;
        for (int index = 0; index < values.size(); index++) {
            values.get(index).add(prediction[index], actual[index], weight);
        }
        int at = 0;
        for (int index = 0; index < classes.size(); index++) {
            classes.get(index).add(prediction, at, (int) actual[index], weight);
            at += targets.get(index).width();
        }
    }

    void addInterval(int target, double[] bounds, double actual, double weight) {
        values.get(target).addInterval(bounds, actual, weight);
    }

    long rows() {
        return rows;
    }

    Metrics metrics() {
        Map<String, Metrics> byTarget = new LinkedHashMap<>();
        for (int index = 0; index < targets.size(); index++) {
            byTarget.put(
                    targets.get(index).name(),
                    classes.isEmpty()
                            ? ValueTally.metrics(rows, List.of(values.get(index)), Map.of())
                            : classes.get(index).metrics(rows));
        }
        if (byTarget.size() == 1) {
            return byTarget.values().iterator().next();
        } else if (classes.isEmpty()) {
            return ValueTally.metrics(rows, values, byTarget);
        }
        Map<Metric, Double> means = byTarget.values().stream()
                .flatMap(own -> own.values().entrySet().stream())
                .collect(Collectors.groupingBy(Map.Entry::getKey, Collectors.averagingDouble(Map.Entry::getValue)));
        return new Metrics(rows, means, byTarget);
    }
}
