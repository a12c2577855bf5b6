package org.cascade4j.papers.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.tabular.comparison.RunMeasure;
import org.cascade4j.tabular.comparison.VariantResult;
import org.cascade4j.tabular.internal.display.Words;

/** Tables 1 to 4 and Figure 1 of Treadgold and Gedeon's paper on aCasper. */
public final class CasperPaper implements Paper {
    /** The runs without noise serve only the figure. */
    private static final int NOISE_FREE_RUNS = 10;

    private static final int LARGEST_ALPHA = 5;
    private static final String ACASPER = "acasper";
    private static final String CASPER = "casper";

    private final List<List<String>> published = Paper.published("published-casper.csv");
    private final boolean sweep;

    /** The sweep runs Casper at each α from 1 to 5. */
    public CasperPaper(boolean sweep) {
        this.sweep = sweep;
    }

    @Override
    public List<String> tasks() {
        return published.stream().map(row -> row.get(0)).distinct().toList();
    }

    @Override
    public int runs() {
        return 50;
    }

    @Override
    public String tolerance() {
        return "more than 3 standard errors of the difference from the paper's mean, allowing for its rounding; "
                + "for crossings, more than 25%";
    }

    @Override
    public List<Result> reproduce(List<String> tasks, int runs, Sources sources, Runner runner) {
        // Variants with the same settings, as casper and its best α have, share an experiment.
        Map<String, Map<Settings, Experiment>> experiments = new LinkedHashMap<>();
        tasks.stream()
                .filter(task -> sources.whyUnavailable(task).isEmpty())
                .forEach(task -> variants(task)
                        .forEach((variant, settings) -> experiments
                                .computeIfAbsent(task, key -> new LinkedHashMap<>())
                                .putIfAbsent(settings, new Experiment(task, variant, runs, settings))));
        Experiment noiseFree = new Experiment(
                Example.NOISE_FREE_CIF.name(),
                ACASPER,
                Math.min(runs, NOISE_FREE_RUNS),
                settings("cif", Algorithm.ACASPER));
        Map<Experiment, VariantResult> done = runner.run(
                Stream.concat(
                                experiments.values().stream().flatMap(each -> each.values().stream()),
                                tasks.contains("cif") ? Stream.of(noiseFree) : Stream.empty())
                        .toList(),
                sources);

        List<Result> results = new ArrayList<>();
        for (String task : tasks) {
            Function<Settings, VariantResult> runsOf = settings -> requireNonNull(
                    done.get(requireNonNull(experiments.get(task)).get(settings)));
            variants(task).forEach((variant, settings) -> {
                if (!experiments.containsKey(task)) {
                    results.add(Result.skipped(
                            task, variant, sources.whyUnavailable(task).orElseThrow()));
                    return;
                }
                VariantResult own = runsOf.apply(settings);
                Result result = beside(Result.of(task, variant, own));
                if (!variant.equals(ACASPER)) {
                    result = result.against(ACASPER, own, runsOf.apply(settings(task, Algorithm.ACASPER)));
                } else if (task.equals("cif")) {
                    result = result.withFigure(new TreeMap<>(Map.of(
                            "with noise",
                            meanDecays(own),
                            "without noise",
                            meanDecays(requireNonNull(done.get(noiseFree))))));
                }
                results.add(result);
            });
        }
        return results;
    }

    private Map<String, Settings> variants(String task) {
        Map<String, Settings> variants = new LinkedHashMap<>(Map.of(ACASPER, settings(task, Algorithm.ACASPER)));
        if (rows(task, "cascor").findAny().isPresent()) {
            variants.put(
                    "cascor",
                    Settings.defaults()
                            .with(Setting.ALGORITHM, Algorithm.CASCOR)
                            .with(Setting.STANDARDISE, false));
        }
        if (rows(task, CASPER).findAny().isPresent()) {
            Settings casper = settings(task, Algorithm.CASPER);
            // The paper reports the α of best test error without naming it. These are fitted.
            variants.put(CASPER, casper.with(Setting.ALPHA, task.equals("thyroid1") ? 5 : 2));
            for (int alpha = 1; sweep && alpha <= LARGEST_ALPHA; alpha++) {
                variants.put("casper-alpha-" + alpha, casper.with(Setting.ALPHA, alpha));
            }
        }
        return variants;
    }

    private static Settings settings(String task, Algorithm algorithm) {
        return Example.find(task).map(example -> example.settings(algorithm)).orElse(Settings.paper(algorithm));
    }

    private Stream<List<String>> rows(String task, String variant) {
        return published.stream()
                .filter(row -> row.get(0).equals(task) && row.get(1).equals(variant));
    }

    private Result beside(Result result) {
        return result.map((measure, ours) -> rows(result.task(), result.variant())
                .filter(row -> row.get(2).equals(Words.of(measure)))
                .findFirst()
                .map(row ->
                        row.stream().skip(3).mapToDouble(Double::parseDouble).toArray())
                .map(paper -> {
                    double error = Math.sqrt(paper[1] * paper[1] / runs() + ours.sd() * ours.sd() / result.runs());
                    double tolerance = measure == RunMeasure.CONNECTION_CROSSINGS ? 0.25 * paper[0] : 3 * error + 0.005;
                    return ours.beside(
                            paper[0], new Summary.PublishedSpread(paper[1], paper[2], paper[3], paper[4]), tolerance);
                })
                .orElse(ours));
    }

    /** The geometric mean over the runs of the λ kept at each size from one unit on. */
    private static List<Double> meanDecays(VariantResult variant) {
        return IntStream.range(1, variant.runs().get(0).history().size())
                .mapToObj(units -> Math.exp(variant.runs().stream()
                        .mapToDouble(run ->
                                Math.log(requireNonNull(run.history().get(units).decay())))
                        .average()
                        .orElseThrow()))
                .toList();
    }
}
