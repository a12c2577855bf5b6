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

/** Runs each task's trials as one {@link Comparison}. */
public final class Runner {
    /** Told of each run that ends, one call at a time. */
    public interface Progress {
        void ran(int done, int total, String trial);
    }

    private final int threads;
    private final Progress progress;

    public Runner(int threads, Progress progress) {
        this.threads = threads;
        this.progress = progress;
    }

    /** Each trial's runs. The trials of one task have the same number of them. */
    Map<Trial, VariantResult> run(List<Trial> trials, Sources sources) {
        int total = trials.stream().mapToInt(Trial::runs).sum();
        Map<Trial, VariantResult> results = new LinkedHashMap<>();
        trials.stream()
                .collect(Collectors.groupingBy(Trial::task, LinkedHashMap::new, Collectors.toList()))
                .forEach((task, own) -> {
                    int before = results.keySet().stream().mapToInt(Trial::runs).sum();
                    TableTrainer trainer = new TableTrainer().withProgress(listener(task, before, total));
                    Comparison comparison = new Comparison(
                                    sources.test(task).map(trainer::withTest).orElse(trainer))
                            .withRuns(own.get(0).runs());
                    for (Trial trial : own) {
                        comparison = comparison.withVariant(
                                trial.variant(), trial.settings().with(Setting.THREADS, threads));
                    }
                    ComparisonResult result = sources.run(comparison, task);
                    own.forEach(trial -> results.put(trial, result.variant(trial.variant())));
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
