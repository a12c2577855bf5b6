package org.cascade4j.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.export.internal.svg.Axis;
import org.cascade4j.export.internal.svg.Chart;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Draws each learner as one point: its loss against its time, both over the first learner's. */
@Command(name = "plot", description = "Draws loss against time, or against bytes, from the output of accuracy --json.")
final class LossPlot implements Callable<Integer> {
    @Parameters(arity = "1..*", paramLabel = "FILE.json", description = "Runs on the same tables.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "-o", paramLabel = "FILE.svg", description = "The picture (default loss-time.svg).")
    private Path picture = Path.of("loss-time.svg");

    @Option(names = "--bytes", description = "Draw the learners that were compiled to C, against their bytes.")
    private boolean bytes;

    @Override
    public Integer call() throws IOException {
        Map<String, List<AccuracyResult>> byLearner = new LinkedHashMap<>();
        for (Path file : files) {
            for (AccuracyResult result : new ObjectMapper().readValue(file.toFile(), AccuracyResult[].class)) {
                byLearner
                        .computeIfAbsent(result.learner(), name -> new ArrayList<>())
                        .add(result);
            }
        }
        if (byLearner.values().stream().map(LossPlot::tables).distinct().count() != 1) {
            throw new InvalidInputException("every learner needs one result on each of the same tables");
        }
        Files.writeString(picture, bytes ? drawByBytes(byLearner) : draw(byLearner));
        return 0;
    }

    private static List<String> tables(List<AccuracyResult> results) {
        return results.stream().map(AccuracyResult::table).toList();
    }

    private static String draw(Map<String, List<AccuracyResult>> byLearner) {
        List<AccuracyResult> baseline = byLearner.values().iterator().next();
        Map<String, double[]> points = new LinkedHashMap<>();
        byLearner.forEach((name, results) -> points.put(name, new double[] {
            AccuracyResult.meanRatio(results, baseline, AccuracyResult::seconds),
            AccuracyResult.meanRatio(results, baseline, AccuracyResult::loss)
        }));
        String over = " over " + baseline.get(0).learner() + "'s";
        Chart chart = new Chart(
                "Loss and time on " + baseline.size() + " tables; lower is better",
                Axis.fitting("training time" + over, points.values().stream().mapToDouble(point -> point[0])),
                Axis.linear("test loss" + over, points.values().stream().mapToDouble(point -> point[1])));
        List<Rectangle2D> labels = new ArrayList<>();
        points.forEach((name, point) -> labels.add(mark(chart, name, point, labels)));
        return chart.legend("Cascade4j", Chart.colour(0))
                .legend("peers", Chart.colour(1))
                .draw()
                .toString();
    }

    /** One line joins our sizes, and another the peer's. */
    private static String drawByBytes(Map<String, List<AccuracyResult>> byLearner) {
        List<AccuracyResult> baseline = byLearner.values().iterator().next();
        Map<Boolean, List<double[]>> byPeer = byLearner.values().stream()
                .filter(results -> results.get(0).bytes() > 0)
                .sorted(Comparator.comparingDouble(LossPlot::kilobytes))
                .collect(Collectors.partitioningBy(
                        results -> Learners.isPeer(results.get(0).learner()),
                        Collectors.mapping(
                                results -> new double[] {
                                    kilobytes(results),
                                    AccuracyResult.meanRatio(results, baseline, AccuracyResult::loss)
                                },
                                Collectors.toList())));
        List<double[]> points = byPeer.values().stream().flatMap(List::stream).toList();
        if (points.isEmpty()) {
            throw new InvalidInputException("no learner was compiled to C");
        }
        return new Chart(
                        "Loss and size on " + baseline.size() + " tables; lower is better",
                        Axis.linear(
                                "kB of compiled C",
                                DoubleStream.concat(
                                        DoubleStream.of(0), points.stream().mapToDouble(point -> point[0]))),
                        Axis.linear(
                                "test loss over " + baseline.get(0).learner() + "'s",
                                points.stream().mapToDouble(point -> point[1])))
                .line("compact", byPeer.getOrDefault(false, List.of()))
                .line("LightGBM", byPeer.getOrDefault(true, List.of()))
                .draw()
                .toString();
    }

    private static double kilobytes(List<AccuracyResult> results) {
        return AccuracyResult.geometricMean(results.stream().mapToDouble(AccuracyResult::bytes)) / 1000;
    }

    /** The name stands on the right, unless the picture's edge or another label is in its way. Returns its box. */
    private static Rectangle2D mark(Chart chart, String name, double[] point, List<Rectangle2D> labels) {
        String colour = Chart.colour(Learners.isPeer(name) ? 1 : 0);
        double width = 6 + Chart.LETTER_WIDTH * name.length();
        Rectangle2D right = new Rectangle2D.Double(chart.x(point[0]), chart.y(point[1]), width, 12);
        boolean onLeft =
                right.getMaxX() > Chart.PICTURE_WIDTH - 12 || labels.stream().anyMatch(right::intersects);
        chart.dot(point[0], point[1], colour);
        chart.marks()
                .add(
                        "<text x=\"{}\" y=\"{}\" text-anchor=\"{}\" fill=\"{}\">{}</text>\n",
                        chart.x(point[0]) + (onLeft ? -6 : 6),
                        chart.y(point[1]) + 4,
                        onLeft ? "end" : "start",
                        colour,
                        name);
        return onLeft ? new Rectangle2D.Double(right.getX() - width, right.getY(), width, right.getHeight()) : right;
    }
}
