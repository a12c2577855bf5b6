package org.cascade4j.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.plan.PreprocessedRows;
import org.cascade4j.internal.train.TrainingRun;
import org.cascade4j.internal.train.growth.Monitor;
import org.cascade4j.internal.util.Vectors;

/**
 * A problem as a peer's network takes it: inputs and values standardised, and classes one-hot.
 *
 * @param train the inputs and the targets, row by row
 */
record Matrices(List<double[][]> train, List<double[][]> test, Dataset actual, Cascade scaling) {
    private static final double MIN_CLASS_SCORE = 0.001;

    static Matrices of(Dataset train, Dataset test) {
        Settings scaleOnly = Settings.defaults()
                .with(Setting.ALGORITHM, Algorithm.CASCOR)
                .with(Setting.MAX_UNITS, 0)
                .with(Setting.VALIDATION_FRACTION, 0.0)
                .with(Setting.MAX_EPOCHS, 1);
        Cascade scaling = new TrainingRun(scaleOnly, Monitor.NONE)
                .run(train, null)
                .model()
                .trained()
                .cascade();
        return new Matrices(coded(train, scaling.preprocessor()), coded(test, scaling.preprocessor()), test, scaling);
    }

    private static List<double[][]> coded(Dataset dataset, Preprocessor preprocessor) {
        Rows rows = PreprocessedRows.ofColumns(dataset.rows(), preprocessor);
        double[][] inputs = new double[rows.size()][rows.inputs()];
        double[][] targets = new double[rows.size()][rows.targets()];
        IntStream.range(0, rows.size()).forEach(row -> rows.read(row, inputs[row], targets[row]));
        return List.of(inputs, targets);
    }

    boolean classes() {
        return !actual.classes().isEmpty();
    }

    /** The score of a network's outputs for the test rows. */
    Score score(List<double[]> outputs, double seconds, double size) {
        double error = error(outputs);
        return new Score(classes() ? logLoss(outputs) : error, error, seconds, size, Double.NaN);
    }

    /** FANN's outputs are not probabilities, so they are held above a floor and scaled to sum to 1. */
    private double logLoss(List<double[]> outputs) {
        double[] truth = actual.firstTarget();
        return IntStream.range(0, truth.length)
                .mapToDouble(row -> {
                    double[] scores = Arrays.stream(outputs.get(row))
                            .map(output -> Math.max(MIN_CLASS_SCORE, output))
                            .toArray();
                    return Math.log(Arrays.stream(scores).sum() / scores[(int) truth[row]]);
                })
                .average()
                .orElseThrow();
    }

    private double error(List<double[]> outputs) {
        double[] truth = actual.firstTarget();
        double mean = IntStream.range(0, truth.length)
                .mapToDouble(row -> classes()
                        ? Vectors.argMax(outputs.get(row), 0, outputs.get(row).length) == truth[row] ? 0 : 1
                        : Math.pow(scaling.targets().decode(outputs.get(row), 1)[0] - truth[row], 2))
                .average()
                .orElseThrow();
        return classes() ? mean : Math.sqrt(mean);
    }

    /**
     * One run of FANN.
     *
     * @param epochs those that FANN had run when it began on its last unit */
    record FannRun(Score score, int epochs) {}

    /** FANN's cascade training. The arguments are those of fann_cascade.c from SEED on. */
    FannRun fann(Object... arguments) throws IOException, InterruptedException {
        Stream<Object> start =
                Stream.of(Peers.compiled("fann_cascade"), written(train, "fann.train"), written(test, "fann.test"));
        List<double[]> lines = Peers.output(
                "libfann-dev", Stream.concat(start, Arrays.stream(arguments)).toArray());
        double[] head = lines.get(0);
        return new FannRun(score(lines.subList(1, lines.size()), head[0], head[1]), (int) head[2]);
    }

    private static Path written(List<double[][]> part, String name) throws IOException {
        double[][] inputs = part.get(0);
        double[][] targets = part.get(1);
        Stream<String> rows = IntStream.range(0, inputs.length)
                .boxed()
                .flatMap(row -> Stream.of(inputs[row], targets[row]))
                .map(values -> Arrays.stream(values).mapToObj(Double::toString).collect(Collectors.joining(" ")));
        return Files.write(
                Peers.scratch(name),
                Stream.concat(Stream.of(inputs.length + " " + inputs[0].length + " " + targets[0].length), rows)
                        .toList());
    }
}
