package org.cascade4j.papers.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.cascade4j.Setting;
import org.cascade4j.Warning;
import org.cascade4j.tabular.Comparison;
import org.cascade4j.tabular.TableTrainer;
import org.cascade4j.tabular.TrainingListener;
import org.cascade4j.tabular.comparison.ComparisonResult;
import org.cascade4j.tabular.comparison.VariantResult;

/** Runs each task's experiments as one {@link Comparison}. */
public final class Runner {
    /** Told of each run that ends, one call at a time. */
    public interface Progress {
        void ran(int done, int total, String experiment);
    }

    private final int threads;
    private final Progress progress;

    public Runner(int threads, Progress progress) {
        this.threads = threads;
        this.progress = progress;
    }

    /** Each experiment's runs. The experiments of one task have the same number of them. */
    Map<Experiment, VariantResult> run(List<Experiment> experiments, Sources sources) {
        int total = experiments.stream().mapToInt(Experiment::runs).sum();
        Map<Experiment, VariantResult> results = new LinkedHashMap<>();
        experiments.stream()
                .collect(Collectors.groupingBy(Experiment::task, LinkedHashMap::new, Collectors.toList()))
                .forEach((task, own) -> {
                    int before =
                            results.keySet().stream().mapToInt(Experiment::runs).sum();
                    TableTrainer trainer = new TableTrainer().withProgress(listener(task, before, total));
                    Comparison comparison = new Comparison(
                                    sources.test(task).map(trainer::withTest).orElse(trainer))
                            .withRuns(own.get(0).runs());
                    for (Experiment experiment : own) {
                        comparison = comparison.withVariant(
                                experiment.variant(), experiment.settings().with(Setting.THREADS, threads));
                    }
                    ComparisonResult result = sources.run(comparison, task);
                    own.forEach(experiment -> results.put(experiment, result.variant(experiment.variant())));
                });
        return results;
    }

    private TrainingListener listener(String task, int doneBefore, int total) {
        return new TrainingListener() {
            @Override
            public void runEnded(String variant, int done, int ofTask) {
                progress.ran(doneBefore + done, total, task + " " + variant);
            }

            @Override
            public void warned(Warning warning) {
                // The papers' data and settings are fixed, so there is nothing for the reader to act on.
            }
        };
    }
}
