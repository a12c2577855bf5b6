import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Settings;
import org.cascade4j.tabular.BatchPredictor;
import org.cascade4j.tabular.Evaluator;
import org.cascade4j.tabular.Explainer;
import org.cascade4j.tabular.Prediction;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.source.TableSource;

/**
 * Serves a model from its own jar, and one of an earlier release from a stream. Each must agree with the command line.
 *
 * <p>Arguments: CSV files of rows and of the jar's model's predictions; the earlier model, and the same for it.
 */
public final class Service {
    private Service() {}

    public static void main(String[] arguments) throws IOException {
        List<Map<String, String>> rows = read(arguments[0]);
        TableModel current = TableModel.loadResource(Service.class, "/rent.c4j");
        List<Map<String, String>> expected = read(arguments[1]);
        checkValues(current, rows, expected);
        for (int row = 0; row < rows.size(); row++) {
            check(
                    current.predict(rows.get(row)).interval(0.9).upper(),
                    expected.get(row).get("upper"));
        }
        try (InputStream in = Files.newInputStream(Path.of(arguments[2]))) {
            checkValues(TableModel.load(in), read(arguments[3]), read(arguments[4]));
        }
        new BatchPredictor(current).writeCsv(TableSource.of(Path.of(arguments[0])), OutputStream.nullOutputStream());

        checkRefusals(current, rows.get(0));

        // Dependency injection reflects on a bean's class, which fails if a signature names a missing one.
        TableModel.class.getDeclaredMethods();
        Prediction.class.getDeclaredMethods();
        System.out.println("Served " + rows.size() + " rows with " + current);
    }

    /** Bad input must get its message on this class path too, and no error about a class that is missing from it. */
    private static void checkRefusals(TableModel model, Map<String, String> good) {
        String column = model.columns().get(0);
        Map<String, String> misspelt = new HashMap<>(good);
        misspelt.put(column + "s", misspelt.remove(column));
        misspelt.put("spare", "1");
        String header = String.join(",", good.keySet());
        String row = String.join(",", good.values());
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        model.save(saved);
        String file = saved.toString(StandardCharsets.UTF_8);
        Consumer<String> predict = text ->
                new BatchPredictor(model).writeCsv(TableSource.of("t", stream(text)), OutputStream.nullOutputStream());
        List<Runnable> mistakes = List.of(
                () -> model.predict(misspelt),
                () -> model.predictAll(List.of(misspelt)),
                () -> model.predict(good.keySet().stream().collect(Collectors.toMap(name -> name, name -> "1 of 2"))),
                () -> model.predict(good).interval(2),
                () -> model.evaluate(TableSource.of("t", stream("a,b\n1,2\n"))),
                () -> new BatchPredictor(model).forEach(TableSource.of(Path.of("absent.csv")), each -> {}),
                () -> new BatchPredictor(model)
                        .withIds("nothing")
                        .forEach(TableSource.of("t", stream(header + "\n" + row)), each -> {}),
                () -> new BatchPredictor(model).withThreshold(0.5),
                () -> new BatchPredictor(model).withPositiveClass("yes"),
                () -> new BatchPredictor(model)
                        .write(TableSource.of("t", stream(header + "\n" + row)), Path.of("pom.xml")),
                () -> new BatchPredictor(model)
                        .write(TableSource.of("t", stream(header + "\n" + row)), Path.of("out.parquet")),
                () -> new Evaluator(model)
                        .withWeight("nothing")
                        .evaluate(TableSource.of("t", stream(header + "\n" + row))),
                () -> new Explainer(model).withTarget("nothing"),
                () -> new Explainer(model).withClass("nothing"),
                () -> predict.accept(String.join(",", misspelt.keySet()) + "\n" + String.join(",", misspelt.values())),
                () -> predict.accept(header + "\n" + row + "\n" + row + "\n" + row + ",1,2\n"),
                () -> predict.accept(header + "\n\"" + row),
                () -> predict.accept("PAR1 and no more"),
                () -> predict.accept("{\"a\": 1}"),
                () -> predict.accept(""),
                () -> model.save(Path.of("pom.xml")),
                () -> TableModel.load(Path.of("absent.c4j")),
                () -> TableModel.loadResource(Service.class, "absent.c4j"),
                () -> TableModel.load(stream("a,b")),
                () -> TableModel.load(stream(file.substring(0, 1000))),
                () -> TableModel.load(stream(file.replace("\"seed\":1", "\"seed\":2"))),
                () -> TableModel.load(stream(file.replaceFirst("\"version\":\\d+", "\"version\":99"))),
                () -> TableModel.load(stream("{\"format\":" + "[".repeat(5000))),
                () -> Settings.defaults().with("max_unit", "1"));
        List<Integer> accepted = new ArrayList<>();
        for (int index = 0; index < mistakes.size(); index++) {
            try {
                mistakes.get(index).run();
            } catch (InvalidInputException expected) {
                continue;
            }
            accepted.add(index);
        }
        if (!accepted.isEmpty()) {
            throw new AssertionError("these mistakes were not refused: " + accepted);
        }
    }

    private static InputStream stream(String text) {
        return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
    }

    private static void checkValues(
            TableModel model, List<Map<String, String>> rows, List<Map<String, String>> expected) {
        List<Prediction> together = model.predictAll(rows);
        for (int row = 0; row < rows.size(); row++) {
            String value = expected.get(row).get("prediction");
            check(model.predict(rows.get(row)).value(), value);
            check(together.get(row).value(), value);
            check(model.explain(rows.get(row)).total(), value);
        }
    }

    private static void check(double found, String expected) {
        if (!(Math.abs(found / Double.parseDouble(expected) - 1) < 1e-9)) {
            throw new AssertionError("found " + found + " where the command line has " + expected);
        }
    }

    /** No cell of these files has a comma or a quote. */
    private static List<Map<String, String>> read(String file) throws IOException {
        List<String> lines = Files.readAllLines(Path.of(file));
        String[] names = lines.get(0).split(",");
        List<Map<String, String>> rows = new ArrayList<>();
        for (String line : lines.subList(1, lines.size())) {
            Map<String, String> row = new HashMap<>();
            String[] cells = line.split(",", -1);
            for (int column = 0; column < names.length; column++) {
                row.put(names[column], cells[column]);
            }
            rows.add(row);
        }
        return rows;
    }
}
