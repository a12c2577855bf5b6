package org.cascade4j.export.internal.source;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.export.internal.code.Lines;
import org.cascade4j.export.internal.code.Template;
import org.cascade4j.export.internal.formula.Definitions;
import org.cascade4j.internal.model.ConformalIntervals;
import org.cascade4j.internal.model.ObliviousTree;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.forecast.BacktestErrors;
import org.cascade4j.internal.model.forecast.DistributionShift;
import org.cascade4j.internal.model.schema.CategoricalColumn;

/** The part of a plain class that works out intervals. Its trees and scores are tables of decimals, as they are too many for code. */
final class JavaCalibration {
    private static final String BODY = " ".repeat(12);
    private static final String TABLE = " ".repeat(16);

    /** A string constant holds at most 65,535 bytes. */
    private static final int MAX_BLOCK_LENGTH = 60_000;

    private final TrainedModel model;
    private final JavaCells cells;
    private final JavaNotation notation;
    private final Definitions definitions;
    private final List<DistributionShift> shifts;

    /** The features that the trees test. The prediction comes after them. */
    private final List<Integer> tested;

    private final List<String> expressions;

    JavaCalibration(TrainedModel model, JavaCells cells) {
        this.model = model;
        this.cells = cells;
        notation = new JavaNotation(model.schema());
        definitions = new Definitions(model, notation);
        shifts = model.extrapolation().shifts();
        tested = model.intervals().stream()
                .flatMap(intervals -> intervals.trees().stream())
                .flatMapToInt(tree -> Arrays.stream(tree.features()))
                .filter(feature -> feature < model.cascade().features())
                .distinct()
                .sorted()
                .boxed()
                .toList();
        expressions = tested.stream().map(definitions::feature).toList();
    }

    /** About how many numbers its code has, without its tables. */
    int numbers() {
        return definitions.numbers() + tested.size();
    }

    String source() {
        List<String> statements = new ArrayList<>();
        IntStream.range(0, model.schema().features().size())
                .forEach(column -> statements.add(cells.reading(column, notation)));
        statements.addAll(JavaNotation.statements(definitions.equations(), false));
        List<String> features =
                Stream.concat(expressions.stream(), Stream.of("0")).toList();
        statements.add(Lines.list("double[] features = {", features, TABLE) + "};");
        if (!shifts.isEmpty()) {
            statements.add(
                    shifts.stream().map(this::shifted).collect(Collectors.joining(", ", "double[] shifted = {", "};")));
        }
        return new Template(Template.resource(JavaCalibration.class, "Calibration.java.txt"))
                .include("shifts", !shifts.isEmpty())
                .fill("SHIFTS_COMPONENT", shifts.isEmpty() ? "" : ", DistributionShift... shifts")
                .fill("SHIFTED_PARAMETER", shifts.isEmpty() ? "" : "double[] shifted, ")
                .fill("SHIFTED_ARGUMENT", shifts.isEmpty() ? "" : "shifted, ")
                .fill("FEATURES", BODY + String.join("\n" + BODY, statements))
                .fill(
                        "CALIBRATIONS",
                        IntStream.range(0, model.intervals().size())
                                .mapToObj(this::calibration)
                                .collect(Collectors.joining(",\n")))
                .render();
    }

    /** A shift asks of a category only whether its level is known. */
    private String shifted(DistributionShift shift) {
        String variable = notation.column(shift.column());
        return model.schema().features().get(shift.column()) instanceof CategoricalColumn
                ? variable + " == null ? -1 : 0"
                : variable;
    }

    private String calibration(int target) {
        ConformalIntervals intervals = model.intervals().get(target);
        List<String> arguments = new ArrayList<>();
        DoubleStream.of(intervals.baseLogScale(), intervals.floor(), intervals.ceiling())
                .forEach(number -> arguments.add(JavaNotation.literal(number)));
        arguments.add(
                "rows(" + blocks(intervals.trees().stream().map(this::line).toList()) + ")");
        arguments.add(table(floats(intervals.scores())));
        for (int index = 0; index < shifts.size(); index++) {
            DistributionShift shift = shifts.get(index);
            BacktestErrors errors = shift.errors().get(target);
            arguments.add(String.format(
                    Locale.ROOT,
                    "new DistributionShift(%d, %s, %s, List.of(new BacktestErrors(%s, %s)), List.of(%s))",
                    index,
                    JavaNotation.literal(shift.after()),
                    JavaNotation.literal(shift.step()),
                    JavaNotation.literal(errors.power()),
                    table(Arrays.stream(errors.sizes()).mapToObj(Double::toString)),
                    JavaNotation.literal(shift.levelPowers().get(target))));
        }
        return TABLE + "new Calibration(" + String.join(", ", arguments) + ")";
    }

    private String line(ObliviousTree tree) {
        Stream<String> features = Arrays.stream(tree.features())
                .mapToObj(feature -> Integer.toString(
                        feature < model.cascade().features() ? tested.indexOf(feature) : tested.size()));
        return Stream.of(
                        Stream.of(Integer.toString(tree.features().length)),
                        features,
                        Arrays.stream(tree.thresholds()).mapToObj(Double::toString),
                        floats(tree.weights()))
                .flatMap(part -> part)
                .collect(Collectors.joining(" "));
    }

    private static Stream<String> floats(float[] numbers) {
        return IntStream.range(0, numbers.length).mapToObj(index -> Float.toString(numbers[index]));
    }

    private static String table(Stream<String> numbers) {
        return "numbers(" + blocks(Lines.wrap("", numbers.toList(), "").lines().toList()) + ")";
    }

    /** Text blocks that together have these lines. */
    private static String blocks(List<String> lines) {
        String quotes = "\"\"\"";
        StringBuilder blocks = new StringBuilder(quotes + "\n");
        int start = 0;
        for (String line : lines) {
            if (blocks.length() - start + line.length() > MAX_BLOCK_LENGTH) {
                start = blocks.append(TABLE + quotes + ", " + quotes + "\n").length();
            }
            blocks.append(TABLE).append(line).append('\n');
        }
        return blocks + TABLE + quotes;
    }
}
