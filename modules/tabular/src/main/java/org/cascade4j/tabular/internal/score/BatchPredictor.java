package org.cascade4j.tabular.internal.score;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spi.model.TilePredictor;
import org.cascade4j.spi.network.Vectors;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.read.Layout;
import org.cascade4j.tabular.internal.read.ReadOptions;
import org.cascade4j.tabular.internal.read.Source;
import org.cascade4j.tabular.internal.schema.ColumnMatcher;
import org.cascade4j.tabular.internal.schema.ParsedRows;
import org.cascade4j.tabular.internal.schema.RowWarnings;
import org.cascade4j.tabular.internal.table.ColumnIndex;
import org.cascade4j.tabular.internal.table.Selection;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.table.TableReader;
import org.jspecify.annotations.Nullable;

/** Takes a model through a file's rows in order, a batch at a time, so that memory does not grow with the file. */
public final class BatchPredictor implements AutoCloseable {
    private static final int BATCH_CELLS = 1 << 19;
    private static final int BATCH_ROWS = 1 << 13;

    private final Trained model;
    private final TableReader reader;
    private final Consumer<String> warn;
    private final boolean withTargets;
    private final Selection selection;

    /** Receives each row. A row that is skipped has no prediction. */
    public interface Visitor {
        void row(double @Nullable [] prediction, double[] targets, List<String> carried);
    }

    /** Reads as far as the header, and finds the model's columns and those to carry through. */
    public BatchPredictor(
            Trained model,
            Source source,
            ReadOptions options,
            boolean withTargets,
            List<String> carry,
            Consumer<String> warn) {
        this.model = model;
        this.withTargets = withTargets;
        this.warn = warn;
        reader = model.schema().open(source, options, warn);
        try {
            ColumnIndex header = reader.header();
            ColumnMatcher match = new ColumnMatcher(model.schema(), header, options, withTargets);
            if (match.byPosition() && header.layout().named()) {
                warn.accept("the model was trained without column names, so those of " + source.name()
                        + " are taken in order");
            }
            selection = new Selection(
                    match.unused(header.layout().names().size()),
                    column -> true,
                    carry.stream().map(header::require).toList());
        } catch (RuntimeException failure) {
            reader.close();
            throw failure;
        }
    }

    /** Measures a model on a file, or on its test rows if it has its own split. */
    public static Metrics evaluate(Trained model, Source source, ReadOptions options, Consumer<String> warn) {
        try (BatchPredictor scan = new BatchPredictor(model, source, options, true, List.of(), warn)) {
            Layout.Parts parts = scan.reader.header().layout().parts();
            long first = parts == null || parts.test() == 0 ? 0 : (long) parts.train() + parts.validation();
            if (first > 0) {
                warn.accept(source.name() + " has its own split; only its test rows are measured");
            }
            Scorer scorer = new Scorer(model.schema().targets());
            scan.visit(first, (prediction, targets, carried) -> {
                if (prediction != null) {
                    scorer.add(prediction, targets);
                }
            });
            if (!scorer.sawKnownTarget()) {
                throw ParsedRows.noKnownTarget(source.name());
            }
            return scorer.metrics();
        }
    }

    public List<String> carriedNames() {
        return selection.carried().stream()
                .map(reader.header().layout().names()::get)
                .toList();
    }

    /** Visits the rows from this one on, counted from 0. */
    public void visit(long first, Visitor visitor) {
        RowWarnings remarks = new RowWarnings();
        int batch = Math.max(
                1,
                Math.min(
                        BATCH_ROWS,
                        BATCH_CELLS / reader.header().layout().names().size()));
        TilePredictor predictor = model.fitted().predictor(batch);
        long seen = 0;
        for (Table table = reader.read(selection, batch); table.size() > 0; table = reader.read(selection, batch)) {
            ParsedRows rows = new ParsedRows(model.schema(), table, withTargets);
            int start = (int) Math.min(Math.max(0, first - seen), table.size());
            int[] admitted = IntStream.range(start, table.size())
                    .filter(row -> remarks.admits(rows, row))
                    .toArray();
            double[][] targets = new double[table.size()][rows.targets()];
            double[][] predictions = new double[table.size()][];
            predictor.predict(
                    admitted.length,
                    (inputs, index) -> rows.read(admitted[index], inputs, targets[admitted[index]]),
                    (index, prediction) -> predictions[admitted[index]] = prediction);
            for (int row = start; row < table.size(); row++) {
                if (predictions[row] != null && !Vectors.allFinite(predictions[row])) {
                    throw new InvalidInputException(table.where(row) + " has a value too large to predict from");
                }
                visitor.row(predictions[row], targets[row], table.carried(row));
            }
            seen += table.size();
        }
        remarks.tell(warn);
        if (seen == 0) {
            warn.accept(reader.header().source() + " has no rows");
        }
    }

    @Override
    public void close() {
        reader.close();
    }
}
