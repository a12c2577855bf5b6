package org.cascade4j.tabular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import org.cascade4j.Loss;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.tabular.internal.Tables;
import org.junit.jupiter.api.Test;

class ExplainerTest {
    private static final Map<String, ?> ROW = Map.of("noise", 0.3, "size", 1.5, "town", "t1");

    private static String table(DoubleFunction<Object> target) {
        SplittableRandom random = new SplittableRandom(1);
        return Tables.csv("noise,size,town,y", 300, row -> {
            double size = 2 * random.nextDouble();
            return random.nextDouble() + "," + size + ",t" + row % 3 + ","
                    + target.apply(3 * size + row % 3 + random.nextDouble());
        });
    }

    private static TableModel model(Settings settings, DoubleFunction<Object> target) {
        return new TableTrainer(settings).fit(Tables.source(table(target)));
    }

    @Test
    void contributionsAddUpToTheValueAndRankTheColumns() {
        TableModel model = model(Tables.SMALL_AUTO, value -> value);
        Explanation explanation = model.explain(ROW);
        assertThat(explanation.scale()).isEqualTo(Explanation.Scale.VALUE);
        assertThat(explanation.total()).isCloseTo(model.predict(ROW).value(), within(1e-9));
        assertThat(explanation.contributions().get("size")).isCloseTo(1.5, within(0.4));
        assertThat(new Explainer(model)
                        .importances(Tables.source(table(value -> 0)))
                        .byColumn()
                        .keySet())
                .containsExactly("size", "town", "noise");

        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new Explainer(model)
                .withIds("town")
                .writeCsv(Tables.skipping("noise,size,town\n0.3,big,t2\n0.3,1.5,t1\n"), out);
        List<String> lines = out.toString(StandardCharsets.UTF_8).lines().toList();
        assertThat(lines)
                .hasSize(3)
                .startsWith("prediction,base,contribution_noise,contribution_size,contribution_town,town", ",,,,,t2");
        assertThat(Double.parseDouble(lines.get(2).split(",", -1)[3]))
                .isEqualTo(explanation.contributions().get("size"));
    }

    @Test
    void underALogLinkTheyAddUpToTheLogarithm() {
        TableModel model = model(Tables.SMALL_AUTO.with(Setting.LOSS, Loss.POISSON), Math::round);
        assertThat(model.explain(ROW).scale()).isEqualTo(Explanation.Scale.LOG);
        assertThat(model.explain(ROW).total())
                .isCloseTo(Math.log(model.predict(ROW).value()), within(1e-9));
    }

    @Test
    void forClassesTheyAddUpToTheLogOddsOfTheClassNamed() {
        TableModel model = model(Tables.SMALL_AUTO, value -> value > 5 ? "yes" : "no");
        Map<String, Double> probabilities = model.predict(ROW).probabilities();
        double logOdds = Math.log(probabilities.get("yes") / probabilities.get("no"));
        assertThat(model.explain(ROW).label()).isEqualTo("yes");
        assertThat(model.explain(ROW).total()).isCloseTo(logOdds, within(1e-6));
        assertThat(new Explainer(model).withClass("no").explain(ROW).total()).isCloseTo(-logOdds, within(1e-6));
        assertThatThrownBy(() -> new Explainer(model).withClass("ye")).hasMessageContaining("did you mean 'yes'");
    }
}
