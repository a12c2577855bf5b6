package org.cascade4j.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cascade4j.Algorithm;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.export.internal.c.CExport;
import org.cascade4j.export.internal.formula.Formula;
import org.cascade4j.export.internal.source.JavaExport;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.forecast.BacktestErrors;
import org.cascade4j.internal.model.forecast.Extrapolation;
import org.cascade4j.internal.model.forecast.Forecaster;
import org.cascade4j.internal.model.forecast.SeriesLayout;
import org.cascade4j.internal.model.forecast.TargetScale;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.tabular.TableTrainer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FormulaTest {
    private static final Settings LINEAR =
            Settings.defaults().with(Setting.ALGORITHM, Algorithm.CASCOR).with(Setting.MAX_UNITS, 0);

    @ParameterizedTest
    @EnumSource
    void whatIsPrintedPredictsAsTheModelDoes(SmallCase small) {
        TrainedModel model = small.model();
        String formula = Formula.of(model);
        assertThat(formula.replace("\n", "")).doesNotContainPattern("\\p{C}");
        FormulaReader reader = new FormulaReader(formula);
        for (Map<String, Object> row : small.rows()) {
            CExportTest.assertClose(
                    reader.predict(model.schema(), SmallCase.columns(model, row)), SmallCase.expected(model, row));
        }
    }

    @Test
    void aModelWithoutHiddenUnitsReadsAsTheCoefficientsInItsColumnsUnits() {
        StringBuilder table = new StringBuilder("floor area,town,price\n");
        for (int row = 0; row < 200; row++) {
            int area = 40 + row * 7 % 90;
            table.append(area + " m2," + (row % 3 == 0 ? "Bath," : "Hull,") + (20 + 3 * area + (row % 3 == 0 ? 50 : 0))
                    + "\n");
        }
        String formula = Exports.formula(new TableTrainer(LINEAR).fit(TrainedCase.text(table.toString())));
        Matcher found = Pattern.compile("""
                        price = \\S+
                            \\+ (\\S+) \\* `floor area`
                            \\+ (\\S+) \\* \\[town = "Bath"]
                            - (\\S+) \\* \\[town = "Hull"]
                        """).matcher(formula);
        assertThat(found.lookingAt()).as(formula).isTrue();
        assertThat(Double.parseDouble(found.group(1))).isCloseTo(3, within(0.1));
        assertThat(Double.parseDouble(found.group(2)) + Double.parseDouble(found.group(3)))
                .isCloseTo(50, within(3.0));
        assertThat(formula).contains("# In m2: `floor area`.", "default `floor area` = 8");
    }

    @Test
    void aTargetKeepsItsNameEvenIfAHiddenUnitWouldHaveIt() {
        TrainedModel model = SmallCase.EVERY_PART_LOGARITHMS.model();
        Schema old = model.schema();
        List<Target> targets = Stream.of("z1", "log_z1")
                .map(name -> new Target(name, List.of("y0"), List.of(), "", false))
                .toList();
        Schema schema =
                new Schema(old.columns(), true, old.features(), targets, Map.of(), Map.of(), List.of(), List.of());
        Map<String, Object> row = SmallCase.builtRows().get(2);
        CExportTest.assertClose(
                new FormulaReader(Formula.of(model.withColumns(schema, model.profile())))
                        .predict(schema, SmallCase.columns(model, row)),
                SmallCase.expected(model, row));
    }

    @Test
    void seriesAreRefused() {
        TrainedModel model = SmallCase.SIGMOID_OUTPUT.model();
        Forecaster forecaster = new Forecaster(
                new SeriesLayout(2, List.of(), 1, 0, true),
                new TargetScale(false, 0, false),
                List.of(),
                1,
                1,
                new BacktestErrors(0, new double[] {1}),
                1,
                Map.of());
        TrainedModel series = model.withExtrapolation(new Extrapolation(List.of(), List.of(), List.of(forecaster)));
        assertThatThrownBy(() -> Formula.of(series)).hasMessageContainingAll("continues series", "a formula");
        assertThatThrownBy(() -> CExport.source(series, "series"))
                .hasMessageContainingAll("continues series", "the C export");
    }

    @Test
    void aCompactModelHasAFormula() {
        assertThat(Formula.of(TrainedCase.COMPACT.model().trained())).startsWith("amount = ");
    }

    @Test
    void aLargeModelIsRefusedWithTheWayToASmallOne() {
        for (TrainedModel large :
                List.of(TrainedCase.AUTO_CLASSES.model().trained(), BuiltCase.LINEAR_CLASSES.model())) {
            assertThatThrownBy(() -> Formula.of(large))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContainingAll("too large to read", "'max units'");
        }
    }

    @Test
    void anEncodingThatHasNoFormIsRefusedByItsColumn() {
        TrainedModel model = SmallCase.EVERY_PART_CLASSES.model();
        Cascade cascade = model.cascade();
        List<FeatureEncoder> encoders = new ArrayList<>(cascade.preprocessor().encoders());
        encoders.add(new FeatureEncoder.Imputed(2, 0));
        TrainedModel odd = new TrainedModel(
                        new Cascade(cascade.preprocessor().withEncoders(encoders), cascade.network(), cascade.trees()),
                        model.summary())
                .withColumns(model.schema(), model.profile());
        assertThatThrownBy(() -> Formula.of(odd)).hasMessageContainingAll("'store'", "a formula cannot hold");
        assertThatThrownBy(() -> CExport.source(odd, "odd"))
                .hasMessageContainingAll("'store'", "the C export cannot hold");
        assertThat(JavaExport.source(odd, "", "Odd")).contains("Base64");
    }
}
