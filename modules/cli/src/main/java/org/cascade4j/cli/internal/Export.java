package org.cascade4j.cli.internal;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.cascade4j.InvalidInputException;
import org.cascade4j.dl4j.Graphs;
import org.cascade4j.export.Exports;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.internal.io.AtomicFile;
import org.cascade4j.tabular.internal.io.OutputKind;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The export command. */
@Command(
        name = "export",
        description = "Write a model for use without Cascade4j, or draw it.",
        footer = {"", "docs/export.md says what each format takes and gives."})
final class Export extends Action {
    enum Format {
        ONNX,
        DL4J,
        JAVA,
        C,
        SVG;

        OutputKind kind() {
            return switch (this) {
                case ONNX -> Exports.ONNX;
                case DL4J -> Graphs.ZIP;
                case JAVA -> Exports.JAVA_SOURCE;
                case C -> Exports.C_SOURCE;
                case SVG -> Exports.SVG;
            };
        }
    }

    private static final Map<String, Format> BY_EXTENSION =
            Map.of("onnx", Format.ONNX, "zip", Format.DL4J, "java", Format.JAVA, "c", Format.C, "svg", Format.SVG);

    @Parameters(paramLabel = "MODEL", description = "A file that train saved.")
    private Path modelFile = Path.of("");

    @Option(
            names = "--format",
            paramLabel = "NAME",
            description = "onnx, dl4j, java, c or svg (default: by FILE's extension).")
    private @Nullable Format format;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "Where to write. A Java class and a C file's functions are named after it.")
    private Path output = Path.of("");

    @Option(names = "--package", paramLabel = "NAME", description = "The Java class's package (default: none).")
    private String packageName = "";

    @Mixin
    private ForceFlag force = new ForceFlag();

    @Override
    public Integer call() {
        String name = String.valueOf(output.getFileName());
        Format chosen = format != null
                ? format
                : BY_EXTENSION.get(name.replaceFirst("(?s).*\\.", "").toLowerCase(Locale.ROOT));
        if (chosen == null) {
            throw new InvalidInputException("give --format onnx, dl4j, java, c or svg");
        }
        TableModel model = TableModel.load(modelFile);
        force.requireWritable(output, chosen.kind(), modelFile);
        String stem = name.replaceFirst("\\.\\w+$", "");
        AtomicFile.write(output, out -> {
            switch (chosen) {
                case ONNX -> Exports.onnx(model, out);
                case DL4J -> Graphs.write(model, out);
                case JAVA ->
                    out.write(Exports.javaSource(model, packageName, stem).getBytes(StandardCharsets.UTF_8));
                case C -> out.write(Exports.cSource(model, stem).getBytes(StandardCharsets.UTF_8));
                case SVG -> out.write(Exports.svg(model).getBytes(StandardCharsets.UTF_8));
            }
        });
        console().note("Wrote " + output);
        return 0;
    }
}
