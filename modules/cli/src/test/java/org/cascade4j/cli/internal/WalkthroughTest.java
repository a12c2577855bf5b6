package org.cascade4j.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Loss;
import org.cascade4j.Setting;
import org.cascade4j.tabular.TableModel;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands of docs/walkthrough.md on made-up tables, and checks what they write. */
class WalkthroughTest {
    private static final List<String> QUICK = List.of("--max-units", "16", "--set", "rule_trees=20", "--threads", "1");
    private static final SplittableRandom RANDOM = new SplittableRandom(1);
    private static final Map<String, Ran> RAN = new LinkedHashMap<>();

    @TempDir
    static Path folder;

    private static void table(String name, String header, int from, int to, IntFunction<String> line)
            throws IOException {
        Files.write(
                folder.resolve(name),
                Stream.concat(Stream.of(header), IntStream.range(from, to).mapToObj(line))
                        .toList());
    }

    private static String customer(int row) {
        int calls = RANDOM.nextInt(7);
        return "c" + row / 3 + ",plan" + row / 3 % 4 + "," + calls + "," + RANDOM.nextInt(48) + ","
                + (RANDOM.nextDouble() < 0.02 * calls * calls ? "yes" : "no");
    }

    private static String day(int row) {
        double temperature = 5 + RANDOM.nextInt(200) / 10.0;
        String weather = row > 400 && row % 5 == 0 ? "snow" : row % 3 == 0 ? "rain" : "sun";
        double mean = temperature * (weather.equals("sun") ? 1 : 0.1);
        return LocalDate.of(2023, 1, 1).plusDays(row) + "," + weather + "," + temperature + ","
                + RANDOM.doubles(200).filter(draw -> draw < mean / 200).count();
    }

    @BeforeAll
    static void runThePage() throws IOException {
        String customers = "customer,plan,calls,months,churned";
        table("churn.csv", customers, 0, 600, WalkthroughTest::customer);
        table("churn-later.csv", customers, 600, 900, WalkthroughTest::customer);
        table(
                "churn-now.csv",
                "customer,plan,calls,months",
                900,
                930,
                row -> customer(row).replaceFirst(",\\w+$", ""));
        table("rides.csv", "day,weather,temperature,rides", 0, 400, WalkthroughTest::day);
        table("rides-next.csv", "day,weather,temperature,rides", 400, 600, WalkthroughTest::day);
        for (String line : DocsTest.blocks("docs/walkthrough.md", "sh").lines().toList()) {
            String command = line.substring("./cascade4j ".length());
            Stream<Object> words = Arrays.stream(command.split(" "))
                    .map(word -> word.matches(".*\\.(csv|c4j|html)") ? folder.resolve(word) : word);
            boolean trains = command.startsWith("train") || command.startsWith("compare");
            RAN.put(
                    command,
                    Ran.of(Stream.concat(words, trains ? QUICK.stream() : Stream.empty())
                                    .toArray())
                            .succeeded());
        }
    }

    private static Ran ran(String part) {
        return RAN.entrySet().stream()
                .filter(entry -> entry.getKey().contains(part))
                .findFirst()
                .orElseThrow()
                .getValue();
    }

    private static List<String[]> rows(String name, String header) throws IOException {
        List<String> lines = Files.readAllLines(folder.resolve(name));
        assertThat(lines.get(0)).isEqualTo(header);
        return lines.stream().skip(1).map(line -> line.split(",", -1)).toList();
    }

    @Test
    void churnIsValidatedByGroupBesideABaseline() {
        assertThat(ran("train churn").out()).contains("PR-AUC", "constant baseline", "each 'customer' kept together");
        assertThat(ran("train churn").err()).containsPattern("units: log loss train [\\d.]+, validation");
        assertThat(ran("compare").out()).contains("log loss", "AUC", "paired t-test");
    }

    @Test
    void evaluatingAtAThresholdAgreesWithThatLineOfTheTable() throws IOException {
        assertThat(ran("later.csv --threshold").out())
                .contains("Thresholds on the probability of 'yes'", "lift", "Calibration");
        JsonNode json = Ran.of(
                        "evaluate",
                        folder.resolve("churn.c4j"),
                        folder.resolve("churn-later.csv"),
                        "--threshold",
                        0.25,
                        "--json")
                .json();
        assertThat(json.get("thresholds"))
                .filteredOn(line -> line.get("threshold").asDouble() == 0.25)
                .singleElement()
                .satisfies(line -> assertThat(line.get("recall")).isEqualTo(json.at("/classes/1/recall")));
        assertThat(json.get("brier").asDouble())
                .isLessThan(json.at("/baseline/brier").asDouble());
        assertThat(folder.resolve("churn.html")).content(StandardCharsets.UTF_8).contains("ROC");
    }

    @Test
    void theCallsFollowTheThresholdAndTheReasonsAddUpToTheirLogOdds() throws IOException {
        List<String[]> calls = rows("calls.csv", "prediction,probability_no,probability_yes,customer");
        List<String[]> reasons = rows(
                "reasons.csv", "prediction,base,contribution_plan,contribution_calls,contribution_months,customer");
        assertThat(calls).hasSize(30).hasSameSizeAs(reasons);
        for (int row = 0; row < calls.size(); row++) {
            double probability = Double.parseDouble(calls.get(row)[2]);
            assertThat(calls.get(row)[0]).isEqualTo(probability >= 0.2 ? "yes" : "no");
            assertThat(Arrays.stream(reasons.get(row), 1, 5)
                            .mapToDouble(Double::parseDouble)
                            .sum())
                    .isCloseTo(Math.log(probability / (1 - probability)), within(1e-6));
        }
        assertThat(ran("--summary").out()).startsWith("column,importance\ncalls,");
        assertThat(ran("--summary").err()).contains("log odds of 'yes'");
    }

    @Test
    void theForecastIsNeverNegativeAndSaysItsDrift() throws IOException {
        assertThat(ran("--loss poisson").out()).contains("Poisson deviance", "latest rows by 'day'");
        assertThat(rows("forecast.csv", "prediction,lower,upper,day"))
                .hasSize(200)
                .allSatisfy(cells -> {
                    assertThat(Double.parseDouble(cells[0])).isPositive();
                    assertThat(Double.parseDouble(cells[1])).isBetween(0.0, Double.parseDouble(cells[2]));
                });
        assertThat(ran("--interval").err()).contains("'day' (every row)", "'weather' (39 rows)", "'snow'");
    }

    @Test
    void nextMonthsModelKeepsTheLossAndKnowsTheNewLevel() {
        TableModel updated = TableModel.load(folder.resolve("rides-2.c4j"));
        assertThat(updated.model().settings().get(Setting.LOSS)).isEqualTo(Loss.POISSON);
        assertThat(updated.predict(Map.of("day", "2023-02-01", "weather", "snow", "temperature", 15))
                        .drift())
                .isEmpty();
        assertThat(ran("--init").out()).contains("latest rows by 'day'");
    }
}
