package org.cascade4j.papers.internal;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cascade4j.tabular.comparison.RunMeasure;
import org.cascade4j.tabular.internal.display.TextTable;
import org.cascade4j.tabular.internal.display.Words;
import org.jspecify.annotations.Nullable;

/** Results as text or Markdown. */
public final class ResultTables {
    private static final int DIGITS = 3;
    private static final List<RunMeasure> SDCC = List.of(
            RunMeasure.PERCENT_CORRECT,
            RunMeasure.HIDDEN_UNITS,
            RunMeasure.LAYERS,
            RunMeasure.CONNECTIONS,
            RunMeasure.ERROR_PERCENT,
            RunMeasure.VICTORY_PERCENT);

    private ResultTables() {}

    /** A paper's tables, with ours and then the published figure in each cell. */
    public static String reproduction(Paper paper, List<Result> results, boolean markdown) {
        List<Result> ran =
                results.stream().filter(result -> result.skipped() == null).toList();
        List<String> parts = new ArrayList<>();
        if (!ran.isEmpty()) {
            TextTable grid = paper instanceof SdccPaper ? means(ran) : spreads(ran, result -> shownFor(result, ran));
            parts.add(markdown ? grid.markdown() : grid.text());
            parts.add("Each cell is over " + Words.count(ran.get(0).runs(), "run")
                    + ", with the paper's figure in brackets. A ! marks a mean " + paper.tolerance()
                    + ". Rows with such a mark: "
                    + ran.stream().filter(Result::differs).count() + " of " + ran.size() + ".\n");
        }
        if (ran.stream().anyMatch(result -> result.against() != null)) {
            parts.add(
                    testNote("acasper")
                            + "The cascor rows are this library's, stopped on validation; the bracketed figures are Prechelt's.\n");
        }
        ran.stream()
                .map(Result::figure)
                .filter(Objects::nonNull)
                .forEach(figure -> parts.add(figure(figure, markdown)));
        String skipped = results.stream()
                .filter(result -> result.skipped() != null)
                .map(result -> "- " + result.task() + " skipped: " + result.skipped() + "\n")
                .distinct()
                .collect(Collectors.joining());
        return Stream.concat(parts.stream(), Stream.of(skipped))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    private static String testNote(String baseline) {
        return "p is the Mann-Whitney U test's against " + baseline + "; a + marks a difference at 95%.\n";
    }

    /** The measures that the paper gives for the task; for the sweep, the error alone. */
    private static List<RunMeasure> shownFor(Result result, List<Result> all) {
        return all.stream()
                .filter(other -> other.task().equals(result.task()))
                .flatMap(other -> other.measures().entrySet().stream())
                .filter(entry -> entry.getValue().published() != null)
                .map(Map.Entry::getKey)
                .distinct()
                .sorted()
                .filter(measure ->
                        requireNonNull(result.measures().get(measure)).published() != null
                                || measure.compareTo(RunMeasure.HIDDEN_UNITS) < 0)
                .toList();
    }

    private static TextTable means(List<Result> results) {
        TextTable grid = new TextTable(
                2,
                Stream.concat(Stream.of("task", "variant"), SDCC.stream().map(RunMeasure::title))
                        .toList());
        for (Result result : results) {
            Stream<String> cells =
                    SDCC.stream().map(result.measures()::get).map(summary -> summary == null ? "" : mean(summary));
            grid.add(Stream.concat(Stream.of(result.task(), result.variant()), cells)
                    .toList());
        }
        return grid;
    }

    private static TextTable spreads(List<Result> results, Function<Result, List<RunMeasure>> shown) {
        TextTable grid =
                new TextTable(3, List.of("task", "variant", "measure", "mean", "sd", "median", "min", "max", "p"));
        for (Result result : results) {
            for (RunMeasure measure : shown.apply(result)) {
                Summary ours = requireNonNull(result.measures().get(measure));
                Summary.PublishedSpread paper = ours.publishedSpread();
                grid.add(List.of(
                        result.task(),
                        result.variant(),
                        measure.title(),
                        mean(ours),
                        pair(ours.sd(), paper == null ? null : paper.sd()),
                        pair(ours.median(), paper == null ? null : paper.median()),
                        pair(ours.min(), paper == null ? null : paper.min()),
                        pair(ours.max(), paper == null ? null : paper.max()),
                        (ours.significant() ? "+ " : "") + TextTable.figure(ours.pValue(), 2)));
            }
        }
        return grid;
    }

    private static String mean(Summary summary) {
        return (Boolean.TRUE.equals(summary.differs()) ? "! " : "") + pair(summary.mean(), summary.published());
    }

    private static String pair(double ours, @Nullable Double paper) {
        int digits = paper != null
                        && paper >= 10
                        && paper < 100
                        && BigDecimal.valueOf(paper).scale() > 1
                ? DIGITS + 1
                : DIGITS;
        return TextTable.figure(ours, digits) + (paper == null ? "" : " (" + TextTable.figure(paper, digits) + ")");
    }

    /** Figure 1 in characters: the first series as x, the second as o, and both together as #. */
    private static String figure(Map<String, List<Double>> series, boolean markdown) {
        List<String> names = List.copyOf(series.keySet());
        List<List<Double>> decays = List.copyOf(series.values());
        StringBuilder plot = new StringBuilder();
        for (int step = 4; step <= 24; step++) {
            StringBuilder line = new StringBuilder(step % 4 == 0 ? "1e-" + step / 4 + " |" : "     |");
            for (int unit = 0; unit < decays.get(0).size(); unit++) {
                boolean first = Math.round(-4 * Math.log10(decays.get(0).get(unit))) == step;
                boolean second = Math.round(-4 * Math.log10(decays.get(1).get(unit))) == step;
                line.append(first && second ? " #" : first ? " x" : second ? " o" : "  ");
            }
            plot.append(line.toString().stripTrailing()).append('\n');
        }
        plot.append("       1 to ").append(decays.get(0).size()).append(" hidden units\n");
        String fence = markdown ? "```\n" : "";
        return "Figure 1: the decay that aCasper keeps on cif, as a geometric mean over the runs. x is " + names.get(0)
                + ", o is " + names.get(1) + ", and # is both.\n\n" + fence + plot + fence;
    }
}
