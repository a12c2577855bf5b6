package org.cascade4j.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cascade4j.Algorithm;
import org.cascade4j.Model;
import org.cascade4j.Output;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Victory;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.train.TrainingRun;
import org.cascade4j.internal.train.growth.Monitor;
import org.cascade4j.tabular.internal.plan.DataSplits;

/** A whole Cascade2 run on Proben1's thyroid1, with the same pool and epochs as FANN's. Each sample has its own seed. */
record FitCase(String name) implements SpeedCase {
    private static final int UNITS = 8;
    private static final int POOL = 8;
    private static final int EPOCHS = 150;
    private static final int SEEDS = 5;

    @Override
    public List<Timing> run(int threads, Path data) throws IOException, InterruptedException {
        Path file = data.resolve("proben1/thyroid/thyroid1.dt");
        if (!Files.exists(file)) {
            System.err.println(name + " is skipped: it needs " + file);
            return List.of();
        }
        Settings settings = Settings.defaults()
                .with(Setting.ALGORITHM, Algorithm.CASCADE2)
                .with(Setting.OUTPUT, Output.LINEAR)
                .with(Setting.VICTORY, Victory.NONE)
                .with(Setting.MAX_UNITS, UNITS)
                .with(Setting.POOL, POOL)
                .with(Setting.MIN_EPOCHS, EPOCHS)
                .with(Setting.MAX_EPOCHS, EPOCHS)
                .with(Setting.VALIDATION_FRACTION, 0.0)
                .with(Setting.THREADS, threads);
        DataSplits problem = BenchmarkTable.read(file, null);
        Matrices matrices = Matrices.of(problem.train(), requireNonNull(problem.test()));
        List<Score> ours = new ArrayList<>();
        List<Score> theirs = new ArrayList<>();
        Stopwatch warming = () -> fit(problem, settings).seconds();
        warming.warm();
        Timing timing = Timing.of(
                name,
                threads,
                () -> kept(fit(problem, settings.with(Setting.SEED, ours.size() + 1L)), ours),
                "fann",
                () -> kept(fann(matrices, theirs.size() + 1), theirs),
                SEEDS);
        return List.of(
                timing.withErrors(Score.mean(ours).error(), Score.mean(theirs).error()));
    }

    /** FANN reports before its last two phases, of candidates and of outputs. */
    private static Score fann(Matrices matrices, int seed) throws IOException, InterruptedException {
        Matrices.FannRun run = matrices.fann(seed, UNITS, 3600, POOL, EPOCHS);
        requireEpochs("FANN", run.epochs(), (2 * UNITS - 1) * EPOCHS);
        return run.score();
    }

    private static void requireEpochs(String side, long run, long wanted) {
        if (run != wanted) {
            throw new IllegalStateException(
                    side + " ran " + run + " epochs instead of " + wanted + ", so the times do not compare");
        }
    }

    /** Like FANN, it does not look at the validation rows. */
    private static Score fit(DataSplits problem, Settings settings) {
        long start = System.nanoTime();
        Model model = new TrainingRun(settings, Monitor.NONE)
                .run(problem.train(), null)
                .model();
        double seconds = (System.nanoTime() - start) * 1e-9;
        // Each pool has one more epoch, which only scores it.
        requireEpochs("Cascade4j", model.epochs(), (2 * UNITS + 1) * EPOCHS + UNITS);
        Dataset test = requireNonNull(problem.test());
        List<double[]> predictions = new ArrayList<>();
        model.trained()
                .cascade()
                .columnPredictor(test.size())
                .predict(
                        test.size(),
                        (columns, row) -> test.rows().read(row, columns, new double[1]),
                        (row, each) -> predictions.add(each));
        return new Matrices(List.of(), List.of(), test, model.trained().cascade())
                .score(predictions, seconds, model.connections());
    }

    private static double kept(Score score, List<Score> scores) {
        scores.add(score);
        return score.seconds();
    }
}
