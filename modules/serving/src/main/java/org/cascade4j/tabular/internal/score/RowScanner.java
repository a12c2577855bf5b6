package org.cascade4j.tabular.internal.score;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.model.BulkPredictor;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.util.Names;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.tabular.drift.DriftCount;
import org.cascade4j.tabular.internal.read.Layout;
import org.cascade4j.tabular.internal.schema.ColumnMatcher;
import org.cascade4j.tabular.internal.schema.ParsedRows;
import org.cascade4j.tabular.internal.schema.RowWarnings;
import org.cascade4j.tabular.internal.schema.RowWeights;
import org.cascade4j.tabular.internal.schema.SchemaReader;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.table.ColumnIndex;
import org.cascade4j.tabular.internal.table.Selection;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.table.TableReader;
import org.cascade4j.tabular.source.TableSource;
import org.jspecify.annotations.Nullable;

/** Takes a model through a table's records in order, a batch at a time, so that memory does not grow with the table. */
public final class RowScanner implements Iterator<ScannedRow>, AutoCloseable {
    private static final int BATCH_CELLS = 1 << 19;
    private static final int BATCH_ROWS = 1 << 13;
    private static final int CHUNK_ROWS = 512;

    private final TrainedModel model;
    private final boolean withTargets;
    private final List<Warning> readerWarnings = new ArrayList<>();
    private final RowWarnings rowWarnings = new RowWarnings();
    private final DriftTally drift;
    private final TableReader reader;
    private final Selection selection;
    private final int weightColumn;
    private final int batchSize;

    /** The records before this one are a file's own training and validation rows, which are not measured. */
    private final long firstRecord;

    private Iterator<ScannedRow> batch = Collections.emptyIterator();
    private final BulkPredictor predictor;
    private long records;
    private boolean ended;

    private RowScanner(
            TrainedModel model, TableSource source, boolean withTargets, List<String> ids, @Nullable String weight) {
        this.model = model;
        this.withTargets = withTargets;
        drift = new DriftTally(model);
        predictor = BulkPredictor.ofColumns(model.cascade());
        reader = SchemaReader.open(model.schema(), source, readerWarnings::add);
        try {
            ColumnIndex header = reader.header();
            Layout layout = header.layout();
            ColumnMatcher match = new ColumnMatcher(model.schema(), header, reader.options(), withTargets);
            if (match.byPosition() && layout.named()) {
                warn("the model was trained without column names, so those of " + source.name()
                        + " are taken in order");
            }
            weightColumn = weight != null
                    ? header.require(weight)
                    : withTargets ? RowWeights.find(header, model.profile()) : -1;
            if (withTargets && weight == null && model.profile().weightColumn() != null) {
                noteOwnWeights(source.name(), model.profile().weightColumn());
            }
            BitSet skipped = match.unused(layout.names().size());
            if (weightColumn >= 0) {
                skipped.clear(weightColumn);
            }
            selection = new Selection(
                    skipped, column -> true, ids.stream().map(header::require).toList());
            int width =
                    Math.max(layout.names().size(), model.schema().features().size());
            batchSize = Math.max(1, Math.min(BATCH_ROWS, BATCH_CELLS / width));
            Layout.Parts parts = layout.parts();
            firstRecord =
                    !withTargets || parts == null || parts.test() == 0 ? 0 : (long) parts.train() + parts.validation();
            if (firstRecord > 0) {
                warn(source.name() + " has its own split; only its test rows are measured");
            }
        } catch (RuntimeException failure) {
            reader.close();
            throw failure;
        }
    }

    /** Reads as far as the header, to predict every record and give these columns' cells with it. */
    public static RowScanner withIds(TrainedModel model, TableSource source, List<String> ids) {
        return new RowScanner(model, source, false, ids, null);
    }

    /** Reads as far as the header, to measure. Without a weight column, the model's own serves if the table has it. */
    public static RowScanner withTargets(TrainedModel model, TableSource source, @Nullable String weight) {
        return new RowScanner(model, source, true, List.of(), weight);
    }

    private void noteOwnWeights(String source, String column) {
        if (weightColumn < 0) {
            readerWarnings.add(new Warning(source + " lacks the weight column " + Names.quote(column)
                            + " of training, so its rows count equally")
                    .withHint("weight", "names another"));
        }
    }

    private void warn(String problem) {
        readerWarnings.add(new Warning(problem));
    }

    public List<String> idNames() {
        return selection.carried().stream()
                .map(reader.header().layout().names()::get)
                .toList();
    }

    public Stream<ScannedRow> stream() {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(this, Spliterator.ORDERED), false);
    }

    /** Each record's result, in order, a few hundred at a time. They are worked on by all processors. */
    public <T> Stream<List<T>> mapInParallel(Function<ScannedRow, T> work) {
        return Stream.generate(this::nextChunk)
                .takeWhile(chunk -> !chunk.isEmpty())
                .map(chunk -> chunk.parallelStream().map(work).toList());
    }

    /** It ends with its batch, since the next may be long in coming. */
    private List<ScannedRow> nextChunk() {
        List<ScannedRow> chunk = new ArrayList<>();
        while (chunk.size() < CHUNK_ROWS && (chunk.isEmpty() ? hasNext() : batch.hasNext())) {
            chunk.add(next());
        }
        return chunk;
    }

    @Override
    public boolean hasNext() {
        while (!ended && !batch.hasNext()) {
            Table table = reader.read(selection, batchSize);
            ended = table.size() == 0;
            if (!ended) {
                batch = predict(table).iterator();
                records += table.size();
            } else if (records == 0) {
                warn(reader.header().source() + " has no rows");
            }
        }
        return batch.hasNext();
    }

    @Override
    public ScannedRow next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return batch.next();
    }

    private List<ScannedRow> predict(Table table) {
        ParsedRows rows = new ParsedRows(model.schema(), table, withTargets);
        rows.checkExposure(model.profile().exposureColumn(), true);
        IntToDoubleFunction weights = withTargets ? RowWeights.of(table, weightColumn, rows.findings()) : row -> 1;
        rows.findings().bad().check();
        int start = (int) Math.min(Math.max(0, firstRecord - records), table.size());
        int[] admitted = IntStream.range(start, table.size())
                .filter(row -> weights.applyAsDouble(row) != 0 && rowWarnings.admits(rows, row))
                .toArray();
        double[][] inputs = new double[table.size()][rows.inputs()];
        double[][] targets = new double[table.size()][rows.targets()];
        for (int row : admitted) {
            rows.read(row, inputs[row], targets[row]);
            drift.add(inputs[row], column -> table.where(row, rows.column(column)));
        }
        double[][] predictions = new double[table.size()][];
        double[][] predicted = model.predict(predictor, new SelectedRows(rows, admitted));
        for (int index = 0; index < admitted.length; index++) {
            if (!Vectors.allFinite(predicted[index])) {
                throw new InvalidInputException(
                        table.where(admitted[index]) + " has a value too large to predict from");
            }
            predictions[admitted[index]] = predicted[index];
        }
        List<Column> sparse = model.schema().sparseColumns().stream()
                .map(input -> rows.column(rows.indexOf(input.name())))
                .toList();
        return IntStream.range(start, table.size())
                .mapToObj(row -> new ScannedRow(
                        records + row,
                        inputs[row],
                        targets[row],
                        predictions[row],
                        weights.applyAsDouble(row),
                        table.carried(row),
                        sparse.stream().map(column -> column.text(row)).toList()))
                .toList();
    }

    /** The number of records read so far. */
    public long records() {
        return records;
    }

    /** Refuses a table in which no row could be measured. */
    public void requireKnownTarget() {
        rowWarnings.requireKnownTarget(reader.header().source());
    }

    public List<DriftCount> drift() {
        return drift.counts();
    }

    /** What the records read so far turned up. */
    public List<Warning> warnings() {
        return Stream.of(
                        readerWarnings,
                        rowWarnings.warnings(),
                        drift.warnings(reader.header().source()))
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public void close() {
        reader.close();
    }
}
