import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cascade4j.tabular.BatchPredictor;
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
            check(current.predict(rows.get(row)).interval(0.9).upper(), expected.get(row).get("upper"));
        }
        try (InputStream in = Files.newInputStream(Path.of(arguments[2]))) {
            checkValues(TableModel.load(in), read(arguments[3]), read(arguments[4]));
        }
        new BatchPredictor(current).writeCsv(TableSource.of(Path.of(arguments[0])), OutputStream.nullOutputStream());

        // Dependency injection reflects on a bean's class, which fails if a signature names a missing one.
        TableModel.class.getDeclaredMethods();
        Prediction.class.getDeclaredMethods();
        System.out.println("Served " + rows.size() + " rows with " + current);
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
