package org.cascade4j.tabular.internal.read;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.concurrent.Parallel;
import org.jspecify.annotations.Nullable;

/**
 * Delimited text, read row by row or in chunks side by side. Only the text before a block can show that it starts a record rather
 * than inside a quote. So blocks are parsed ahead as if they did, and a chunk counts only if the block before it ended cleanly.
 */
final class CsvBlocks implements RowFeed {
    /** The leading rows of a block, and the lines that they take. */
    private record Parsed(TableChunk chunk, long lines, boolean isWholeBlock) {}

    private static final class Pending {
        private final TextBlocks.Block block;
        private @Nullable Parsed parsed;

        Pending(TextBlocks.Block block) {
            this.block = block;
        }
    }

    private final String name;
    private final Dialect dialect;
    private final TextBlocks text;
    private final Deque<Pending> pending = new ArrayDeque<>();

    /** The parser of the first pending block, while that is read row by row. */
    private @Nullable CsvRows rows;

    private long linesBefore;
    private int rowsPerBlock;

    CsvBlocks(String name, TextInput text, Dialect dialect) {
        this.name = name;
        this.dialect = dialect;
        this.text = new TextBlocks(text);
    }

    @Override
    public boolean next(Row row) throws IOException {
        while (rows != null || has(1)) {
            if (rows == null) {
                rows = new CsvRows(name, pending.element().block.reader(), dialect, linesBefore);
            }
            if (rows.next(row)) {
                return true;
            }
            boolean inQuote = rows.endedInQuote();
            passLinesBefore(row, inQuote);
            if (inQuote && !has(2)) {
                if (pauses().isPaused()) {
                    return false;
                }
                throw new InvalidInputException(name + " line " + row.line() + " opens a quote that is never closed");
            } else if (inQuote) {
                pending.push(new Pending(pending.remove().block.followedBy(pending.remove().block)));
            }
        }
        return false;
    }

    @Override
    public Pauses pauses() {
        return text.pauses();
    }

    /** Ends the reading of a block row by row, and keeps the block from this row on if it has more. */
    private void passLinesBefore(Row row, boolean hasMore) {
        pass(row.line() - 1 - linesBefore, !hasMore);
        rows = null;
    }

    private void pass(long lines, boolean isWholeBlock) {
        TextBlocks.Block block = pending.remove().block;
        linesBefore += lines;
        if (!isWholeBlock) {
            pending.push(new Pending(block.withoutLines(lines)));
        }
    }

    private boolean has(int blocks) throws IOException {
        pending.addAll(read(blocks - pending.size()));
        return pending.size() >= blocks;
    }

    private List<Pending> read(int blocks) throws IOException {
        List<Pending> read = new ArrayList<>();
        for (TextBlocks.Block block; read.size() < blocks && (block = text.next()) != null; ) {
            read.add(new Pending(block));
        }
        return read;
    }

    /** Blank lines are passed over. */
    @Override
    public List<TableChunk> nextWhile(Predicate<Row> isOrdinary, ChunkFormat format) throws IOException {
        if (rows != null) {
            Row next = new Row();
            passLinesBefore(next, rows.next(next) || rows.endedInQuote());
        }
        parseAhead(isOrdinary, format);
        List<TableChunk> chunks = new ArrayList<>();
        // What is left of a block is not parsed, so the loop ends there.
        for (Parsed parsed; !pending.isEmpty() && (parsed = pending.element().parsed) != null; ) {
            parsed.chunk().startAfter(linesBefore);
            pass(parsed.lines(), parsed.isWholeBlock());
            rowsPerBlock = parsed.chunk().size();
            if (rowsPerBlock > 0) {
                chunks.add(parsed.chunk());
            }
        }
        return chunks;
    }

    /** One task reads the blocks after these, and the others each parse one. */
    private void parseAhead(Predicate<Row> isOrdinary, ChunkFormat format) throws IOException {
        int wave = text.blocksFor(Parallel.threads());
        has(wave);
        List<Pending> unparsed =
                pending.stream().limit(wave).filter(each -> each.parsed == null).toList();
        Parallel.forEach(1 + unparsed.size(), task -> {
            if (task > 0) {
                unparsed.get(task - 1).parsed = parse(unparsed.get(task - 1).block, isOrdinary, format);
            } else {
                try {
                    has(2 * wave);
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            }
        });
    }

    private Parsed parse(TextBlocks.Block block, Predicate<Row> isOrdinary, ChunkFormat format) {
        TableChunk chunk = new TableChunk(format, rowsPerBlock + rowsPerBlock / 16);
        Row row = new Row();
        try {
            RowSplitter splitter = UnquotedRows.canSplit(block, dialect)
                    ? new UnquotedRows(block, dialect.delimiter())
                    : new CsvRows(name, block.reader(), dialect, 0);
            while (splitter.next(row)) {
                if (row.size() > 0 && !isOrdinary.test(row)) {
                    return new Parsed(chunk, row.line() - 1, false);
                } else if (row.size() > 0) {
                    chunk.add(row);
                }
            }
            return new Parsed(chunk, row.line() - 1, !splitter.endedInQuote());
        } catch (InvalidInputException malformedOrInsideQuote) {
            // If the fault is real, reading the block row by row reports it, with its line.
            return new Parsed(new TableChunk(format, 0), 0, false);
        }
    }
}
