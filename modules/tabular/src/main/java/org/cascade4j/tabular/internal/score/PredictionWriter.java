package org.cascade4j.tabular.internal.score;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.cascade4j.spi.network.Vectors;
import org.cascade4j.tabular.internal.schema.Target;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.internal.text.Texts;
import org.jspecify.annotations.Nullable;

/** Writes a CSV row for each input row: the predictions, each class's probability, and the carried cells. */
public final class PredictionWriter implements BatchPredictor.Visitor {
    private static final String FORMULA_STARTS = "=+-@＝＋－＠";

    private final List<Target> targets;
    private final boolean guarded;
    private final CsvWriter csv;
    private final int width;

    /** If guarded, text that a spreadsheet would run as a formula gets an apostrophe in front. */
    public PredictionWriter(Writer out, List<Target> targets, List<String> carriedNames, boolean guarded) {
        this.targets = targets;
        this.guarded = guarded;
        List<String> names = new ArrayList<>();
        targets.forEach(target -> names.add(names.isEmpty() ? "prediction" : "prediction_" + target.name()));
        targets.forEach(target -> target.classes()
                .forEach(
                        label -> names.add("probability_" + (targets.size() == 1 ? "" : target.name() + "_") + label)));
        width = names.size();
        carriedNames.forEach(name -> names.add(text(name)));
        csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .bufferSize(0)
                .quoteStrategy(new Quotes(names.size() == 1))
                .build(out);
        csv.writeRecord(names);
    }

    /** Quotes what a spreadsheet with another delimiter would split, and a lone empty field, which would be no row. */
    private record Quotes(boolean oneColumn) implements QuoteStrategy {
        @Override
        public boolean quoteEmpty(int line, int field) {
            return oneColumn;
        }

        @Override
        public boolean quoteValue(int line, int field, String value) {
            return value.indexOf(';') >= 0 || value.indexOf('\t') >= 0;
        }
    }

    @Override
    public void row(double @Nullable [] prediction, double[] actual, List<String> carried) {
        List<String> cells = new ArrayList<>(width + carried.size());
        if (prediction == null) {
            cells.addAll(Collections.nCopies(width, ""));
        } else if (targets.get(0).classes().isEmpty()) {
            Arrays.stream(prediction).forEach(value -> cells.add(Numbers.format(value)));
        } else {
            int at = 0;
            for (Target target : targets) {
                cells.add(text(target.classes().get(Vectors.argMax(prediction, at, at + target.width()) - at)));
                at += target.width();
            }
            Arrays.stream(prediction).forEach(probability -> cells.add(Double.toString(probability)));
        }
        carried.forEach(cell -> cells.add(text(cell)));
        csv.writeRecord(cells);
    }

    private String text(String cell) {
        String visible = Texts.tidy(cell);
        boolean formula =
                !visible.isEmpty() && FORMULA_STARTS.indexOf(visible.charAt(0)) >= 0 && !Numbers.isNumber(cell);
        return guarded && formula ? "'" + cell : cell;
    }
}
