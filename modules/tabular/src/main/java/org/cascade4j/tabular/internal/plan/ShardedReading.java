package org.cascade4j.tabular.internal.plan;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.cascade4j.Warning;
import org.cascade4j.internal.model.TrainingProfile.ColumnRange;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.spi.shard.ShardedDataset;
import org.cascade4j.spi.shard.Shards;
import org.cascade4j.tabular.internal.schema.BoundTarget;
import org.cascade4j.tabular.internal.schema.ParsedRows;
import org.cascade4j.tabular.internal.schema.RowWarnings;
import org.cascade4j.tabular.source.RowCursor;
import org.cascade4j.tabular.source.TableSource;
import org.cascade4j.tabular.spi.ShardedTable;

/**
 * Reads a training table that stays in its shards. The schema is learned from a random sample, to which rows are added
 * for each class and level that it missed. Every shard is then checked and parsed by that schema, where it is.
 */
// Tasks travel only between the JVMs of one job, so they may use members that are not public.
@SuppressWarnings("serial")
public final class ShardedReading implements AutoCloseable {
    /** Classes come first. Levels past this many are treated as unseen ones are in prediction. */
    private static final int MAX_ADDED_ROWS = 20_000;

    private final TableSource source;
    private final ShardedTable table;
    private final Shards<RowCursor.Opener> cells;
    private final List<CellBlock> sample = new ArrayList<>();

    /** Where a row is. */
    private record Place(int shard, int row) implements Serializable {}

    /** What a shard's rows turned up. */
    private record Survey(long rows, List<ColumnRange> ranges, RowWarnings remarks) implements Serializable {
        Survey plus(Survey other) {
            remarks.addAll(other.remarks);
            return new Survey(
                    rows + other.rows,
                    IntStream.range(0, ranges.size())
                            .mapToObj(i -> ranges.get(i).union(other.ranges.get(i)))
                            .toList(),
                    remarks);
        }
    }

    private ShardedReading(TableSource source, ShardedTable table) {
        this.source = source;
        this.table = table;
        cells = table.shards();
    }

    /** Empty unless the source is in shards, and too large to fetch. */
    public static Optional<ShardedReading> of(TableSource source) {
        return source.content() instanceof TableSource.RowContent content
                        && content.rows() instanceof ShardedTable table
                        && table.rows() > table.sampleRows()
                ? Optional.of(new ShardedReading(source, table))
                : Optional.empty();
    }

    /** The rows that have been fetched. */
    public TableSource sample() {
        if (sample.isEmpty()) {
            double chance = (double) table.sampleRows() / table.rows();
            sample.addAll(cells.collect((shard, rows) -> {
                SplittableRandom random = new SplittableRandom(shard).split();
                return CellBlock.select(rows, row -> random.nextDouble() < chance);
            }));
        }
        List<CellBlock> blocks = List.copyOf(sample);
        long rows = blocks.stream().mapToLong(CellBlock::cells).sum()
                / table.columns().size();
        return TableSource.of(
                        "a sample of " + source.name(),
                        () -> CellBlock.cursor(table.columns(), blocks.iterator(), rows))
                .withOptions(source.options());
    }

    private ShardParser parser(DatasetBuilder builder, DataSplits splits) {
        return new ShardParser(
                source.name(),
                source.options(),
                splits.schema(),
                splits.profile(),
                builder.demands(),
                splits.classWeights(),
                splits.sparse());
    }

    /** Adds rows to the sample for each class that its splits' schema lacks, and for each level that it lacks and that recurs. */
    public void addMissingLabels(DatasetBuilder builder, DataSplits splits) {
        ShardParser parser = parser(builder, splits);
        Set<Place> places = new HashSet<>();
        cells.reduce(
                        (shard, rows) -> missingLabels(shard, parser.parse(shard, rows), parser.schema()),
                        (earlier, later) -> {
                            later.forEach((label, own) -> own.forEach(place -> note(earlier, label, place)));
                            return earlier;
                        })
                .forEach((label, own) -> places.addAll(label.startsWith("class") || own.size() > 1 ? own : List.of()));
        if (!places.isEmpty()) {
            sample.addAll(cells.collect(
                    (shard, rows) -> CellBlock.select(rows, row -> places.contains(new Place(shard, row)))));
        }
    }

    private static NavigableMap<String, List<Place>> missingLabels(
            int shard, ShardParser.Parsed parsed, Schema schema) {
        NavigableMap<String, List<Place>> found = new TreeMap<>();
        ParsedRows rows = parsed.rows();
        for (BoundTarget target : rows.boundTargets()) {
            Arrays.stream(parsed.admitted())
                    .filter(target::isUnseenClass)
                    .forEach(row -> note(
                            found,
                            "class " + target.target().name() + " "
                                    + target.column().text(row),
                            new Place(shard, row)));
        }
        IntStream.range(0, rows.inputs())
                .filter(input -> schema.features().get(input) instanceof CategoricalColumn)
                .forEach(input -> Arrays.stream(parsed.admitted())
                        .filter(row -> !(rows.input(input, row) >= 0))
                        .forEach(row -> note(
                                found,
                                "level " + input + " " + rows.column(input).text(row),
                                new Place(shard, row))));
        return found;
    }

    /** Keeps the first two places of a label. */
    private static void note(NavigableMap<String, List<Place>> found, String label, Place place) {
        List<Place> places = found.computeIfAbsent(label, unseen -> new ArrayList<>());
        if (places.size() < 2) {
            places.add(place);
        }
        if (found.size() > MAX_ADDED_ROWS) {
            found.pollLastEntry();
        }
    }

    /** The sample's splits, with the whole table as their training rows. It is valid until this is closed. */
    public DataSplits wholeTable(DatasetBuilder builder, DataSplits splits, Consumer<Warning> warn) {
        ShardParser parser = parser(builder, splits);
        Shards<ShardParser.Parsed> parsed = cells.keep(parser::parse);
        Survey survey = parsed.reduce(
                (shard, own) -> new Survey(
                        own.dataset().size(),
                        Profiler.ranges(own.rows(), own.admitted(), parser.profile()),
                        own.remarks()),
                Survey::plus);
        survey.remarks().warnings().forEach(warn);
        ShardedDataset whole = new ShardedDataset(
                parsed.keep((shard, own) -> own.dataset()),
                parser.parse(sample()).dataset(),
                table.sampleRows(),
                table.resources());
        return new DataSplits(
                splits.schema(),
                splits.profile().withRanges(survey.ranges()),
                splits.train(),
                splits.validation(),
                splits.test(),
                splits.classWeights(),
                splits.warnings(),
                whole,
                survey.rows(),
                splits.sparse());
    }

    @Override
    public void close() {
        cells.close();
    }
}
