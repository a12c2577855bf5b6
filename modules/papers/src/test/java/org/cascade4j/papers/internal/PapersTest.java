package org.cascade4j.papers.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.tabular.comparison.RunMeasure;
import org.cascade4j.tabular.comparison.RunResult;
import org.cascade4j.tabular.comparison.Spread;
import org.cascade4j.tabular.comparison.VariantResult;
import org.junit.jupiter.api.Test;

class PapersTest {
    private static final Path DATA = Path.of(System.getProperty("cascade4j.data"));

    private static Map<String, Result> run(Paper paper, String task, int runs, Path data, int threads) {
        return paper
                .reproduce(List.of(task), runs, new Sources(data), new Runner(threads, (done, total, experiment) -> {}))
                .stream()
                .collect(Collectors.toMap(Result::variant, result -> result));
    }

    private static double mean(Result result, RunMeasure measure) {
        return result.measures().get(measure).mean();
    }

    @Test
    void twoSpiralsComeOutAsPublished() {
        Map<String, Result> results = run(new SdccPaper(), "two-spirals", 25, null, 2);
        assertThat(results.values()).hasSize(7).allMatch(result -> mean(result, RunMeasure.VICTORY_PERCENT) == 100);
        assertThat(mean(results.get("cascor"), RunMeasure.HIDDEN_UNITS)).isBetween(12.0, 15.0);
        assertThat(mean(results.get("sdcc-0.5"), RunMeasure.LAYERS)).isBetween(3.5, 5.5);
    }

    @Test
    void checkerboardGeneralisesAsPublished() {
        assertThat(run(new SdccPaper(), "checkerboard-125", 10, null, 2).values())
                .noneMatch(Result::differs);
    }

    @Test
    void theOpenQuestionsAreTwoMoreVariantsThatLearnTheTask() {
        Map<String, Result> results = run(new SdccPaper(true), "two-spirals", 1, null, 2);
        assertThat(results).hasSize(9);
        assertThat(Stream.of("sdcc-0.8", "sdcc-auto", "sdcc-0.8-any-layer")
                        .map(results::get)
                        .toList())
                .allMatch(result -> mean(result, RunMeasure.VICTORY_PERCENT) == 100)
                .extracting(result -> mean(result, RunMeasure.EPOCHS))
                .doesNotHaveDuplicates();
    }

    @Test
    void resultsDoNotDependOnTheThreads() {
        assertThat(run(new SdccPaper(), "parity10-256", 3, null, 1))
                .usingRecursiveComparison()
                .ignoringFieldsMatchingRegexes(".*SECONDS.*")
                .isEqualTo(run(new SdccPaper(), "parity10-256", 3, null, 3));
    }

    @Test
    void aCasperFitsCifAndDecaysMoreUnderNoise() {
        Result result = run(new CasperPaper(false), "cif", 4, null, 2).get("acasper");
        assertThat(mean(result, RunMeasure.FVU_PERCENT)).isLessThan(5);
        assertThat(result.measures().get(RunMeasure.CONNECTION_CROSSINGS).differs())
                .isFalse();
        assertThat(result.figure().get("with noise").get(29))
                .isGreaterThan(result.figure().get("without noise").get(29));
    }

    @Test
    void aTaskWithoutItsDataIsSkippedAndSaysWhereToGetIt() {
        assertThat(run(new CasperPaper(true), "glass1", 1, null, 1).values())
                .hasSize(8)
                .allMatch(result -> result.skipped().contains("proben1/glass/glass1.dt"));
    }

    @Test
    void aMeanOutsideTheToleranceIsMarked() {
        Summary ours = Summary.of(Spread.of(1, 2, 6));
        assertThat(List.of(ours.mean(), ours.sd(), ours.median(), ours.min(), ours.max()))
                .containsExactly(3.0, Math.sqrt(7), 2.0, 1.0, 6.0);
        assertThat(ours.beside(4, null, 0.9).differs()).isTrue();
        assertThat(ours.beside(4, null, 1).differs()).isFalse();
    }

    @Test
    void theRankTestFindsSeparatedSamples() {
        IntFunction<VariantResult> from = start -> new VariantResult(
                "v",
                IntStream.range(start, start + 4)
                        .mapToObj(value -> new RunResult(1, 0, Map.of(RunMeasure.RMSE, (double) value), List.of()))
                        .toList());
        Result result = Result.of("t", "b", from.apply(0)).against("a", from.apply(0), from.apply(4));
        assertThat(result.measures().get(RunMeasure.RMSE).pValue()).isCloseTo(2.0 / 70, within(1e-12));
    }

    @Test
    void proben1RowsComeOutAsPublished() {
        assumeTrue(Files.isDirectory(DATA.resolve("proben1")));
        assertThat(mean(run(new CasperPaper(false), "cancer1", 50, DATA, 2).get("acasper"), RunMeasure.ERROR_PERCENT))
                .isBetween(1.5, 2.3);
        assertThat(mean(
                        run(new CasperPaper(false), "glass1", 10, DATA, 2).get("casper"),
                        RunMeasure.CONNECTION_CROSSINGS))
                .isBetween(0.50e8, 0.54e8);
        Result gene = run(new CasperPaper(false), "gene1", 2, DATA, 2).get("acasper");
        assertThat(mean(gene, RunMeasure.ERROR_PERCENT)).isBetween(11.59, 11.9);
        assertThat(mean(gene, RunMeasure.HIDDEN_UNITS)).isZero();
    }
}
