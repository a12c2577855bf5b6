package org.cascade4j.cli.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.export.Exports;
import org.cascade4j.export.internal.charts.Charts;
import org.cascade4j.papers.internal.CasperPaper;
import org.cascade4j.papers.internal.Paper;
import org.cascade4j.papers.internal.Result;
import org.cascade4j.papers.internal.ResultTables;
import org.cascade4j.papers.internal.Runner;
import org.cascade4j.papers.internal.SdccPaper;
import org.cascade4j.papers.internal.Sources;
import org.cascade4j.tabular.internal.display.Words;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The reproduce command. */
@Command(name = "reproduce", description = "Run a paper's experiments, and print its figures beside ours.")
final class Reproduce extends Action {
    private static final int MAX_RUNS = 100_000;

    enum Which {
        SDCC,
        CASPER
    }

    @Parameters(paramLabel = "PAPER", description = "sdcc (Baluja and Fahlman) or casper (Treadgold and Gedeon).")
    private Which which = Which.SDCC;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description =
                    "A folder with proben1/glass/glass1.dt, cmu/sonar-train.csv and so on. Without it, only generated tasks run.")
    private @Nullable Path data;

    @Option(names = "--only", split = ",", paramLabel = "TASK", description = "Run only these tasks.")
    private List<String> only = new ArrayList<>();

    @Option(names = "--runs", paramLabel = "N", description = "Runs of each cell (default: the paper's 25 or 50).")
    private @Nullable Integer runs;

    @Option(names = "--no-sweep", description = "Leave out Casper's sweep of alpha from 1 to 5.")
    private boolean noSweep;

    @Option(
            names = "--open-questions",
            description = "Also run what the SDCC paper proposes: an automatic lambda, and siblings in any layer.")
    private boolean openQuestions;

    @Option(
            names = "--figure",
            paramLabel = "FILE.svg",
            description = "Also draw the Casper paper's Figure 1 into this file.")
    private @Nullable Path figure;

    @Option(names = "--threads", paramLabel = "N", description = "Runs at a time (default: one for each processor).")
    private @Nullable Integer threads;

    @Mixin
    private ForceFlag force = new ForceFlag();

    @Mixin
    private TableFormat format = new TableFormat();

    @Override
    public Integer call() {
        format.check();
        if (openQuestions && which != Which.SDCC) {
            throw new InvalidInputException("--open-questions is for the sdcc paper");
        }
        Paper paper = which == Which.SDCC ? new SdccPaper(openQuestions) : new CasperPaper(!noSweep);
        for (String task : only) {
            if (!paper.tasks().contains(task)) {
                throw new InvalidInputException("that paper has no task " + Words.quote(task) + "; its tasks are "
                        + String.join(", ", paper.tasks()));
            }
        }
        List<String> tasks = paper.tasks().stream()
                .filter(task -> only.isEmpty() || only.contains(task))
                .toList();
        if (figure != null) {
            if (!tasks.contains("cif")) {
                throw new InvalidInputException("--figure needs the casper paper's task cif");
            }
            force.requireWritable(figure, Exports.SVG);
        }
        List<Result> results = paper.reproduce(tasks, runs(paper), new Sources(data), runner());
        for (Result result : results) {
            if (figure != null && result.figure() != null) {
                write(figure, drawn(result.figure()));
            }
        }
        format.print(console(), results, markdown -> ResultTables.reproduction(paper, results, markdown));
        return 0;
    }

    private int runs(Paper paper) {
        if (runs != null && (runs < 1 || runs > MAX_RUNS)) {
            throw new InvalidInputException("--runs must be from 1 to " + MAX_RUNS);
        }
        return runs == null ? paper.runs() : runs;
    }

    private Runner runner() {
        int count = threads == null
                ? Runtime.getRuntime().availableProcessors()
                : Settings.defaults().with(Setting.THREADS, threads).get(Setting.THREADS);
        return new Runner(count, this::showRuns);
    }

    private static String drawn(Map<String, List<Double>> series) {
        Map<String, List<double[]>> points = new LinkedHashMap<>();
        series.forEach((name, decays) -> points.put(
                name,
                IntStream.range(0, decays.size())
                        .mapToObj(unit -> new double[] {unit + 1, decays.get(unit)})
                        .toList()));
        return Charts.lines("The decay that aCasper keeps on Cif", "hidden units", "decay λ", points);
    }
}
