package org.cascade4j.papers.internal;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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

    private static final String ANY_LAYER = "-any-layer";

    /** The paper's proposals for future work, which have no published figures. */
    private static final List<String> PROPOSED = List.of("sdcc-auto", "sdcc-0.8" + ANY_LAYER);

    private final List<List<String>> published = Paper.published("published-sdcc.csv");
    private final boolean withProposals;

    /** The paper's own variants. */
    public SdccPaper() {
        this(false);
    }

    public SdccPaper(boolean withProposals) {
        this.withProposals = withProposals;
    }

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
                tasks().stream().filter(tasks::contains).flatMap(this::cells).toList();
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

    /** A cell is a task, a variant and any published figures. */
    private Stream<List<String>> cells(String task) {
        return Stream.concat(
                published.stream().filter(row -> row.get(0).equals(task)),
                PROPOSED.stream()
                        .filter(variant -> withProposals)
                        .map(variant -> List.of(task, variant, "", "", "", "")));
    }

    private static Settings settings(String task, String variant) {
        Settings settings = variant.equals("cascor")
                ? Settings.paper(Algorithm.CASCOR)
                : Settings.paper(Algorithm.SDCC)
                        .with("lambda", variant.replace("sdcc-", "").replace(ANY_LAYER, ""))
                        .with(Setting.ANY_LAYER, variant.endsWith(ANY_LAYER));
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
