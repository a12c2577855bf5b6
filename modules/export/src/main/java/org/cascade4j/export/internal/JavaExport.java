package org.cascade4j.export.internal;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;
import javax.lang.model.SourceVersion;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Output;
import org.cascade4j.spi.model.Cascade;
import org.cascade4j.spi.model.DenseLayers;
import org.cascade4j.spi.model.Preprocessor;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.read.ColumnKind;
import org.cascade4j.tabular.internal.schema.CategoricalColumn;
import org.cascade4j.tabular.internal.schema.InputColumn;
import org.cascade4j.tabular.internal.schema.NumericColumn;
import org.cascade4j.tabular.internal.schema.Schema;
import org.cascade4j.tabular.internal.schema.Target;
import org.cascade4j.tabular.internal.text.Missing;

/**
 * A model as one Java class. The class is a fixed template, and all that is particular to the model, users' text
 * included, is in one Base64 block, which the template's static initialiser reads in the order that it is written here.
 */
public final class JavaExport {
    /** A string constant holds at most 65,535 bytes. */
    private static final int CHUNK = 45_000;

    private static final int LINE = 108;

    private final DataOutputStream data;

    private JavaExport(OutputStream bytes) {
        data = new DataOutputStream(bytes);
    }

    /** The package may be empty. */
    public static String source(Trained model, String packageName, String className) throws IOException {
        String template;
        try (InputStream in = requireNonNull(JavaExport.class.getResourceAsStream("Model.java.txt"))) {
            template = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
        check(packageName, className, template);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        JavaExport export = new JavaExport(bytes);
        export.schema(model.schema());
        export.network(model.fitted());
        return (packageName.isEmpty() ? "" : "package " + packageName + ";\n\n")
                + template.replace("@DATA@", literals(bytes.toByteArray())).replace("@CLASS@", className);
    }

    private static void check(String packageName, String className, String template) {
        if (!packageName.isEmpty() && !(packageName.matches("[\\w.]+") && SourceVersion.isName(packageName))) {
            throw new InvalidInputException(Names.quote(packageName) + " is not a Java package name");
        }
        String code = template.replaceAll("(?s)/\\*.*?\\*/|\"[^\"\n]*\"", "");
        if (!className.matches("[A-Za-z_]\\w*")
                || !SourceVersion.isName(className)
                || className.matches("var|yield|record|sealed|permits")
                || (Character.isUpperCase(className.charAt(0))
                        && List.of(code.split("\\W+", -1)).contains(className))) {
            throw new InvalidInputException("the class is named after its file, and " + Names.quote(className)
                    + " cannot be its name; choose a file such as PriceModel.java");
        }
    }

    private static String literals(byte[] bytes) {
        StringJoiner chunks = new StringJoiner(",\n");
        for (int start = 0; start < bytes.length; start += CHUNK) {
            String text = Base64.getMimeEncoder(LINE, new byte[] {'\n'})
                    .encodeToString(Arrays.copyOfRange(bytes, start, Math.min(start + CHUNK, bytes.length)));
            chunks.add(("\"\"\"\n" + text + "\"\"\"").indent(12).stripTrailing());
        }
        return chunks.toString();
    }

    private void schema(Schema schema) throws IOException {
        Missing missing = new Missing(schema.missing());
        texts(missing.keys());
        numbers(missing.numbers());
        texts(schema.features().stream().map(InputColumn::name).toList());
        for (InputColumn feature : schema.features()) {
            if (feature instanceof NumericColumn quantity) {
                texts(List.of());
                data.writeBoolean(quantity.kind() == ColumnKind.DATE);
                data.writeBoolean(quantity.marksMissing());
                data.writeDouble(quantity.fill());
                numbers(quantity.periods().stream()
                        .mapToDouble(Double::doubleValue)
                        .toArray());
            } else if (feature instanceof CategoricalColumn category) {
                texts(category.levels());
                data.writeBoolean(category.matchCase());
            }
        }
        data.writeInt(schema.inputs());
        texts(schema.targets().stream().map(Target::name).toList());
        for (Target target : schema.targets()) {
            texts(target.classes());
        }
    }

    private void network(Cascade fitted) throws IOException {
        Preprocessor preprocessor = fitted.preprocessor();
        rows(preprocessor.inputs().stream()
                .map(input -> new double[] {
                    input.column(),
                    input.low(),
                    input.high(),
                    input.scale().offset(),
                    input.scale().divisor()
                })
                .toList());
        rows(preprocessor.targets().stream()
                .map(scale -> new double[] {scale.offset(), scale.divisor()})
                .toList());
        data.writeBoolean(preprocessor.output() == Output.SIGMOID);
        texts(fitted.topology().activations().stream().map(Names::of).toList());
        List<double[]> rows = new ArrayList<>();
        for (DenseLayers member : DenseLayers.of(fitted)) {
            member.layers().stream().flatMap(List::stream).forEach(run -> rows.addAll(run.weights()));
            rows.addAll(member.head());
        }
        rows(rows);
    }

    private void texts(List<String> texts) throws IOException {
        data.writeInt(texts.size());
        for (String text : texts) {
            data.writeInt(text.length());
            data.writeChars(text);
        }
    }

    private void rows(List<double[]> rows) throws IOException {
        data.writeInt(rows.size());
        for (double[] row : rows) {
            numbers(row);
        }
    }

    private void numbers(double[] numbers) throws IOException {
        data.writeInt(numbers.length);
        for (double number : numbers) {
            data.writeDouble(number);
        }
    }
}
