package org.cascade4j.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Algorithm;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.internal.dataset.DataSplits;
import org.cascade4j.tabular.internal.store.Json;
import org.cascade4j.tabular.internal.text.TextTable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Trains every learner on every table, and sets their errors beside the first learner's. */
@Command(
        name = "accuracy",
        description = "Measures test error, training time and size beside the peers, on a folder of tables.")
final class Accuracy implements Callable<Integer> {
    private static final List<String> PYTHON = List.of("xgboost", "sklearn-hgb", "sklearn-mlp");
    private static final int FANN_UNITS = 30;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description =
                    "Holds NAME-train.csv and NAME-test.csv, with a column 'target' (default ../shared/data/tables).")
    private Path data = Benchmarks.root().resolve("../shared/data/tables");

    @Option(names = "--only", split = ",", paramLabel = "TABLE", description = "Use only these tables.")
    private List<String> only = new ArrayList<>();

    @Option(
            names = "--learners",
            split = ",",
            paramLabel = "NAME",
            description =
                    "Peers and algorithms; the first is the baseline. Settings may follow an algorithm, as in auto:members=1:bins=0.")
    private List<String> learners = List.of(
            "xgboost",
            "sklearn-hgb",
            "sklearn-mlp",
            "fann",
            "dl4j-mlp",
            "auto",
            "cascor",
            "sdcc",
            "cascade2",
            "casper",
            "acasper");

    @Option(names = "--seeds", paramLabel = "N", description = "Runs of each learner (default 3).")
    private int seeds = 3;

    @Option(
            names = "--limit",
            paramLabel = "SECONDS",
            description = "The time limit of a run of fann, dl4j-mlp or any algorithm but auto (default 10).")
    private double limit = 10;

    @Option(
            names = "--tuning",
            description = "Leave the test files alone, and measure on a quarter of each training file.")
    private boolean tuning;

    @Option(names = "--json", description = "Print one JSON list.")
    private boolean json;

    /** The means over the seeds. */
    private record Entry(String table, String learner, double error, double seconds, double size) {}

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<Contest> contests = (Files.isDirectory(data) ? Contest.in(data) : List.<Contest>of())
                .stream()
                        .filter(contest -> only.isEmpty() || only.contains(contest.name()))
                        .toList();
        if (contests.isEmpty() || seeds < 1) {
            throw new InvalidInputException("nothing to run: no tables in " + data + ", or no seeds");
        }
        List<List<Entry>> byLearner = new ArrayList<>();
        for (String learner : learners) {
            List<Entry> entries = new ArrayList<>();
            for (Contest contest : contests) {
                List<Score> scores = new ArrayList<>();
                for (long seed = 1; seed <= seeds; seed++) {
                    scores.add(run(learner, tuning ? contest.forTuning(seed) : contest, seed));
                }
                Score mean = Score.mean(scores);
                entries.add(new Entry(contest.name(), learner, mean.error(), mean.seconds(), mean.size()));
                System.err.println(learner + " on " + contest.name() + ": " + mean);
            }
            byLearner.add(entries);
        }
        System.out.println(
                json
                        ? Json.MAPPER.writeValueAsString(
                                byLearner.stream().flatMap(List::stream).toList())
                        : tables(byLearner));
        return 0;
    }

    private Score run(String learner, Contest contest, long seed) throws IOException, InterruptedException {
        if (PYTHON.contains(learner) || learner.equals("fann") || learner.equals("dl4j-mlp")) {
            DataSplits problem = contest.problem(Settings.defaults().with(Setting.VALIDATION_FRACTION, 0.0));
            if (PYTHON.contains(learner)) {
                double[] printed = Peers.python(
                        "tables.py", learner, Names.of(problem.schema().task()), contest.train(), contest.test(), seed);
                return new Score(printed[0], printed[1], printed[2]);
            }
            Matrices matrices = Matrices.of(problem.train(), requireNonNull(problem.test()));
            return learner.equals("fann") ? matrices.fann(seed, FANN_UNITS, limit) : Dl4jMlp.run(matrices, seed, limit);
        }
        Settings settings = Settings.defaults().with(Setting.SEED, seed);
        for (String assignment : ("algorithm=" + learner).split(":", -1)) {
            settings = settings.with(
                    assignment.replaceFirst("=.*", ""),
                    assignment.replaceFirst(".*=", "").replace('+', ','));
        }
        if (settings.get(Setting.ALGORITHM) != Algorithm.AUTO) {
            settings = settings.with(Setting.TIME_LIMIT, Duration.ofMillis((long) (limit * 1000)));
        }
        return Score.of(contest.problem(settings), settings);
    }

    private static String tables(List<List<Entry>> byLearner) {
        List<Entry> baseline = byLearner.get(0);
        Function<String, List<String>> heading =
                last -> Stream.of(Stream.of(""), baseline.stream().map(Entry::table), Stream.of(last))
                        .flatMap(Function.identity())
                        .toList();
        TextTable errors = new TextTable(1, heading.apply("ratio"));
        TextTable seconds = new TextTable(1, heading.apply("total"));
        TextTable sizes = new TextTable(1, heading.apply("total"));
        for (List<Entry> entries : byLearner) {
            double logs = IntStream.range(0, entries.size())
                    .mapToDouble(i ->
                            Math.log(entries.get(i).error() / baseline.get(i).error()))
                    .average()
                    .orElseThrow();
            errors.add(row(entries, Entry::error, 3, Math.exp(logs)));
            seconds.add(row(
                    entries,
                    Entry::seconds,
                    2,
                    entries.stream().mapToDouble(Entry::seconds).sum()));
            sizes.add(row(
                    entries,
                    Entry::size,
                    2,
                    entries.stream().mapToDouble(Entry::size).sum()));
        }
        return "Error rate or RMSE, and its geometric mean over "
                + baseline.get(0).learner() + "'s:\n\n" + errors.markdown() + "\nSeconds of training:\n\n"
                + seconds.markdown() + "\nWeights or tree nodes:\n\n" + sizes.markdown();
    }

    private static List<String> row(List<Entry> entries, ToDoubleFunction<Entry> measure, int digits, double last) {
        Stream<String> figures = DoubleStream.concat(entries.stream().mapToDouble(measure), DoubleStream.of(last))
                .mapToObj(value -> TextTable.figure(value, digits));
        return Stream.concat(Stream.of(entries.get(0).learner()), figures).toList();
    }
}
