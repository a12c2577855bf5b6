package org.cascade4j.cli.internal;

import static java.util.Objects.requireNonNull;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.score.BatchPredictor;
import org.cascade4j.tabular.internal.score.PredictionWriter;
import org.cascade4j.tabular.internal.store.AtomicFile;
import org.cascade4j.tabular.internal.store.ModelFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The predict command. */
@Command(
        name = "predict",
        description =
                "Write a CSV row of predictions for each row of a table. Columns are found by name, and no target is needed.")
final class Predict extends Action {
    @Parameters(index = "0", paramLabel = "MODEL", description = "A file that train saved.")
    private Path modelFile = Path.of("");

    @Parameters(index = "1", paramLabel = "DATA", description = DATA_HELP)
    private String data = "";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Where to write (default: standard output).")
    private @Nullable Path output;

    @Option(names = "--id", paramLabel = "COL", description = "A column to copy after the predictions. Repeats.")
    private List<String> ids = new ArrayList<>();

    @Option(
            names = "--raw-text",
            description = "Do not put an apostrophe before text that a spreadsheet would run as a formula.")
    private boolean rawText;

    @Mixin
    private ReadFlags reading = new ReadFlags();

    @Override
    public Integer call() {
        Trained model = ModelFile.read(modelFile);
        Path file = output == null || output.toString().equals("-") ? null : output;
        if (file != null) {
            requireWritable(file, modelFile, data);
        }
        try (BatchPredictor scan = new BatchPredictor(
                model,
                source(data, model.fitted().provenance().seed()),
                reading.options(),
                false,
                ids,
                console()::warn)) {
            if (file == null) {
                write(scan, model, console().out());
            } else {
                AtomicFile.write(file, out -> write(scan, model, out));
            }
        } catch (IOException failure) {
            // A reader such as head may close the pipe once it has enough.
            if (!"Broken pipe".equals(failure.getMessage())) {
                throw new UncheckedIOException("cannot write the predictions: " + failure.getMessage(), failure);
            }
        }
        return 0;
    }

    private void write(BatchPredictor scan, Trained model, OutputStream out) throws IOException {
        Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8), 1 << 16);
        try {
            scan.visit(0, new PredictionWriter(text, model.schema().targets(), scan.carriedNames(), !rawText));
        } catch (UncheckedIOException failure) {
            throw requireNonNull(failure.getCause());
        }
        text.flush();
    }
}
