package org.cascade4j.papers.internal;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Victory;
import org.cascade4j.tabular.comparison.RunMeasure;
import org.cascade4j.tabular.comparison.VariantResult;

/** Tables 1 to 5 of Baluja and Fahlman, "Reducing Network Depth in the Cascade-Correlation Learning Architecture". */
public final class SdccPaper implements Paper {
    private static final List<RunMeasure> COLUMNS =
            List.of(RunMeasure.PERCENT_CORRECT, RunMeasure.HIDDEN_UNITS, RunMeasure.LAYERS, RunMeasure.CONNECTIONS);

    /** The paper does not give the decay of its second sonar row; this value is fitted. */
    private static final double SONAR_DECAY = 0.03;

    private final List<List<String>> published = Paper.published("published-sdcc.csv");

    @Override
    public List<String> tasks() {
        return published.stream().map(row -> row.get(0)).distinct().toList();
    }

    @Override
    public int runs() {
        return 25;
    }

    @Override
    public String tolerance() {
        return "more than 4 points from the paper's percent correct, or more than both 25% and 0.7 from its units or layers";
    }

    @Override
    public List<Result> reproduce(List<String> tasks, int runs, Sources sources, Runner runner) {
        Map<List<String>, Experiment> experiments = new LinkedHashMap<>();
        List<List<String>> cells =
                published.stream().filter(row -> tasks.contains(row.get(0))).toList();
        for (List<String> cell : cells) {
            String task = cell.get(0);
            Settings settings = settings(task, cell.get(1));
            if (sources.whyUnavailable(task).isEmpty()) {
                experiments.put(cell, new Experiment(task, cell.get(1), runs, settings));
            }
        }
        Map<Experiment, VariantResult> done = runner.run(List.copyOf(experiments.values()), sources);
        return cells.stream()
                .map(cell -> experiments.containsKey(cell)
                        ? Result.of(cell.get(0), cell.get(1), requireNonNull(done.get(experiments.get(cell))))
                                .map((measure, ours) -> beside(cell, measure, ours))
                        : Result.skipped(
                                cell.get(0),
                                cell.get(1),
                                sources.whyUnavailable(cell.get(0)).orElseThrow()))
                .toList();
    }

    private static Settings settings(String task, String variant) {
        Settings settings = variant.equals("cascor")
                ? Settings.paper(Algorithm.CASCOR)
                : Settings.paper(Algorithm.SDCC).with("lambda", variant.substring("sdcc-".length()));
        double decay = task.equals("sonar-decay") ? SONAR_DECAY : 0;
        return settings.with(Setting.VICTORY, Victory.BITS)
                .with(Setting.OUTPUT_DECAY, decay)
                .with(Setting.CANDIDATE_DECAY, decay);
    }

    /** Connections follow from the units and layers, and the paper counts them in two ways, so they are not judged. */
    private static Summary beside(List<String> cell, RunMeasure measure, Summary ours) {
        String figure = COLUMNS.contains(measure) ? cell.get(2 + COLUMNS.indexOf(measure)) : "";
        if (figure.isEmpty()) {
            return ours;
        }
        double paper = Double.parseDouble(figure);
        double tolerance =
                switch (measure) {
                    case PERCENT_CORRECT -> 4;
                    case CONNECTIONS -> Double.POSITIVE_INFINITY;
                    default -> Math.max(0.25 * paper, 0.7);
                };
        return ours.beside(paper, null, tolerance);
    }
}
