package org.cascade4j.export.internal.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.cascade4j.export.internal.svg.Axis;
import org.cascade4j.export.internal.svg.Chart;
import org.cascade4j.export.internal.svg.Markup;
import org.cascade4j.tabular.internal.display.TextTable;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.internal.score.ScoredRows;
import org.cascade4j.tabular.metrics.CalibrationBin;
import org.cascade4j.tabular.metrics.Decisions;
import org.cascade4j.tabular.metrics.Metric;
import org.cascade4j.tabular.metrics.Metrics;
import org.cascade4j.tabular.metrics.OperatingPoint;

/** The ROC, precision-recall and calibration curves of a class target. */
final class ClassCharts {
    private static final int MAX_NAMED_CLASSES = 5;
    private static final int HARDEST_CLASSES = 3;
    private static final int MAX_CURVES = 40;

    private ClassCharts() {}

    /** The target's probabilities start at this entry of a prediction. */
    static List<Markup> draw(Metrics metrics, ScoredRows rows, int target, int firstEntry) {
        Chart roc = new Chart(
                "ROC curve" + figure(metrics, Metric.AUC),
                Axis.shares("false positive rate"),
                Axis.shares("true positive rate (recall)"));
        Chart precision = new Chart(
                "Precision-recall curve" + figure(metrics, Metric.PR_AUC),
                Axis.shares("recall"),
                Axis.shares("precision"));
        List<Markup> charts = new ArrayList<>();
        Decisions decisions = metrics.decisions();
        if (decisions != null) {
            addPositiveClass(decisions, roc, precision);
        } else {
            List<ClassCurves> curves = IntStream.range(0, metrics.classes().size())
                    .mapToObj(index -> ClassCurves.of(
                            metrics.classes().get(index).label(), rows, target, index, firstEntry + index))
                    .flatMap(Optional::stream)
                    .sorted(Comparator.comparingDouble(ClassCurves::averagePrecision))
                    .toList();
            addClasses(roc, curves, ClassCurves::roc);
            addClasses(precision, curves, ClassCurves::precisionRecall);
        }
        if (!Double.isNaN(metrics.auc())) {
            charts.add(roc.guide("chance", 0, 0, 1, 1).draw());
            charts.add(precision.draw());
        }
        charts.add(calibration(metrics));
        return charts;
    }

    private static String figure(Metrics metrics, Metric metric) {
        double value = metrics.get(metric);
        return Double.isNaN(value) ? "" : " (" + metric.title() + " " + TextTable.figure(value, 4) + ")";
    }

    private static void addPositiveClass(Decisions decisions, Chart roc, Chart precision) {
        String name = "finding " + Words.quote(decisions.positiveClass());
        List<double[]> rates = new ArrayList<>(List.of(new double[] {0, 0}));
        List<double[]> precisions = new ArrayList<>();
        for (OperatingPoint point : decisions.curve()) {
            rates.add(new double[] {point.falsePositiveRate(), point.recall()});
            if (point.precision() != null) {
                precisions.add(new double[] {point.recall(), requireNonNull(point.precision())});
            }
        }
        roc.line(name, rates);
        double prevalence = precisions.get(precisions.size() - 1)[1];
        precision.line(name, precisions).guide("chance", 0, prevalence, 1, prevalence);
    }

    /** Each class against the rest. Of many, only the hardest are named. */
    private static void addClasses(
            Chart chart, List<ClassCurves> hardestFirst, Function<ClassCurves, List<double[]>> points) {
        int named = hardestFirst.size() <= MAX_NAMED_CLASSES ? hardestFirst.size() : HARDEST_CLASSES;
        int shown = Math.min(hardestFirst.size(), MAX_CURVES);
        hardestFirst.subList(named, shown).forEach(curves -> chart.faintLine(points.apply(curves)));
        hardestFirst.subList(0, named).forEach(curves -> chart.line(curves.label(), points.apply(curves)));
        if (shown > named) {
            chart.legend(Words.count(shown - named, "easier class"), "#bbb");
        }
    }

    /** A dot's area shows its rows, since a range of few rows says little. */
    private static Markup calibration(Metrics metrics) {
        Decisions decisions = metrics.decisions();
        String of = decisions != null
                ? " of " + Words.quote(decisions.positiveClass())
                : metrics.classes().size() > 2 ? " of the likeliest class" : "";
        Chart chart = new Chart(
                "Calibration curve", Axis.shares("predicted probability" + of), Axis.shares("observed share"));
        List<CalibrationBin> bins =
                metrics.calibration().stream().filter(bin -> bin.rows() > 0).toList();
        double most = (double) bins.stream().mapToLong(CalibrationBin::rows).reduce(1, Math::max);
        bins.forEach(bin -> chart.marks()
                .add(
                        "<circle cx=\"{}\" cy=\"{}\" r=\"{}\" fill=\"{}\" opacity=\".3\"><title>{}</title></circle>\n",
                        chart.x(bin.predicted()),
                        chart.y(bin.observed()),
                        3 + 9 * Math.sqrt(bin.rows() / most),
                        Chart.colour(0),
                        Words.count(bin.rows(), "row")));
        return chart.line(
                        "larger dots hold more rows",
                        bins.stream()
                                .map(bin -> new double[] {bin.predicted(), bin.observed()})
                                .toList())
                .guide("calibrated", 0, 0, 1, 1)
                .draw();
    }
}
