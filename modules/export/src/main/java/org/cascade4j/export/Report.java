package org.cascade4j.export;

import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.cascade4j.Spi;
import org.cascade4j.export.internal.report.ReportPage;
import org.cascade4j.tabular.Evaluation;
import org.cascade4j.tabular.TrainingResult;
import org.cascade4j.tabular.internal.io.AtomicFile;
import org.cascade4j.tabular.internal.io.OutputKind;

/**
 * One HTML page on how well a model does, where it errs, which columns it relies on and how it was grown. The page has
 * no script and loads nothing. Its charts plot a sample of the rows, so share it as you would the data.
 */
public final class Report {
    /** The files that {@link #save} replaces. */
    @Spi
    public static final OutputKind KIND = OutputKind.marked("a report", "<!DOCTYPE html>", ReportPage.MARK);

    private final String html;

    private Report(String html) {
        this.html = html;
    }

    /** Returns the report on a training run. Its charts are of the test rows, or else of the validation rows. */
    public static Report of(TrainingResult result, String title) {
        return new Report(ReportPage.of(result, title).toString());
    }

    /** Returns the report on a model and the rows that it was measured on. */
    public static Report of(Evaluation evaluation, String title) {
        return new Report(ReportPage.of(evaluation, title).toString());
    }

    /** Returns the page. */
    public String html() {
        return html;
    }

    /**
     * Writes the page in UTF-8. The file is replaced whole or not at all.
     *
     * @throws org.cascade4j.InvalidInputException if a file is there that is no report
     * @throws UncheckedIOException if it cannot be written
     */
    public void save(Path file) {
        KIND.requireReplaceable(file);
        AtomicFile.write(file, out -> out.write(html.getBytes(StandardCharsets.UTF_8)));
    }
}
