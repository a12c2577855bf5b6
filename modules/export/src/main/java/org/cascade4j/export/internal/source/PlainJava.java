package org.cascade4j.export.internal.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cascade4j.export.internal.code.Feature;
import org.cascade4j.export.internal.code.Template;
import org.cascade4j.export.internal.formula.Definitions;
import org.cascade4j.export.internal.formula.Equations;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.model.schema.Target;

/** A small model as a class of plain code: its {@link Equations} are the body of {@code predict}. */
final class PlainJava {
    /** A number takes up to 31 bytes of a method's 64 kB, and a column 19. */
    private static final int MAX_NUMBERS = 1500;

    /** The JIT compiler leaves a much longer method to the interpreter, and a longer network is not read anyway. */
    private static final int MAX_NUMBERS_OF_NETWORK = 500;

    /** The most columns, levels and classes, which each take some of the static initialiser's 64 kB. */
    private static final int MAX_NAMES = 2000;

    private static final int MAX_COLUMNS = 500;

    /** A string constant holds 65,535 bytes. */
    private static final int MAX_NAME_LENGTH = 10_000;

    private static final String CONSTANT = "    public static final ";
    private static final String BODY = " ".repeat(8);

    private PlainJava() {}

    /** The file but for its package; empty if the model is too large, or has a part that equations cannot hold. */
    static Optional<String> source(TrainedModel model, String className, ClassTemplate packed) {
        Schema schema = model.schema();
        if (!model.extrapolation().forecasters().isEmpty()
                || Feature.unsupportedColumn(model).isPresent()
                || !namesFit(schema)) {
            return Optional.empty();
        }
        JavaNotation notation = new JavaNotation(schema);
        Optional<Equations> equations = Equations.of(model, notation)
                .filter(found -> found.numbers()
                        <= (model.cascade().topology().hidden() == 0 ? MAX_NUMBERS : MAX_NUMBERS_OF_NETWORK));
        if (equations.isEmpty()) {
            return Optional.empty();
        }
        JavaCells cells = new JavaCells(schema);
        JavaCalibration calibration = new JavaCalibration(model, cells);
        if (calibration.numbers() > MAX_NUMBERS) {
            return Optional.empty();
        }
        String helpers = new Template(Template.resource(PlainJava.class, "PlainHelpers.java.txt"))
                .fill("IS_TOKEN", cells.tokenTest())
                .render();
        return Optional.of(new JavaLinker()
                .offer(helpers, false)
                .offer(packed.named("Packed"), true)
                .link(
                        className,
                        head(model, prediction(model, equations.get(), cells, notation)) + "\n"
                                + cells.constants(notation),
                        model.intervals().isEmpty() ? "" : calibration.source()));
    }

    private static boolean namesFit(Schema schema) {
        List<String> names = new ArrayList<>();
        for (InputColumn column : schema.features()) {
            names.add(column.name());
            if (column instanceof CategoricalColumn category) {
                names.addAll(category.levels());
            }
        }
        for (Target target : schema.targets()) {
            names.add(target.name());
            names.addAll(target.classes());
        }
        return schema.features().size() <= MAX_COLUMNS
                && names.size() <= MAX_NAMES
                && names.stream().allMatch(name -> name.length() <= MAX_NAME_LENGTH);
    }

    private static String head(TrainedModel model, List<String> prediction) {
        Schema schema = model.schema();
        String classes = schema.targets().stream()
                .map(target -> JavaNotation.list("", target.classes()))
                .collect(Collectors.joining(", ", CONSTANT + "List<List<String>> CLASSES = List.of(", ");"));
        return new Template(Template.resource(PlainJava.class, "Plain.java.txt"))
                .fill("CLASS", JavaLinker.CLASS)
                .fill(
                        "COLUMNS",
                        JavaNotation.list(
                                        CONSTANT + "List<String> COLUMNS = ",
                                        schema.features().stream()
                                                .map(InputColumn::name)
                                                .toList())
                                + ";")
                .fill(
                        "TARGETS",
                        JavaNotation.list(
                                        CONSTANT + "List<String> TARGETS = ",
                                        schema.targets().stream()
                                                .map(Target::name)
                                                .toList())
                                + ";")
                .fill("CLASSES", classes)
                .fill(
                        "PREDICTION",
                        prediction.stream()
                                .map(line -> line.isEmpty() ? "" : BODY + line)
                                .collect(Collectors.joining("\n")))
                .include(schema.isClassification() ? "classes" : "values", true)
                .include(model.intervals().isEmpty() ? "no intervals" : "intervals", true)
                .render();
    }

    private static List<String> prediction(
            TrainedModel model, Equations equations, JavaCells cells, JavaNotation notation) {
        List<String> lines = new ArrayList<>();
        IntStream.range(0, model.schema().features().size())
                .forEach(column -> lines.add(cells.reading(column, notation)));
        int exposure = model.cascade().targets().exposureFeature();
        if (exposure != TargetCoding.NO_EXPOSURE) {
            lines.add("requireExposure(" + new Definitions(model, notation).feature(exposure) + ");");
        }
        lines.add("");
        lines.addAll(JavaNotation.statements(equations.intermediate(), false));
        lines.addAll(JavaNotation.statements(
                equations.sums(), model.cascade().topology().hidden() == 0));
        boolean classes = model.schema().isClassification();
        String results = equations.results().stream()
                .map(result -> classes ? "softmax(" + String.join(", ", result) + ")" : result.get(0))
                .collect(Collectors.joining(", "));
        lines.add("return "
                + (!classes
                        ? "new double[] {" + results + "}"
                        : equations.results().size() == 1 ? results : "joined(" + results + ")")
                + ";");
        return lines;
    }
}
