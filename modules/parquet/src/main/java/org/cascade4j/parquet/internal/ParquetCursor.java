package org.cascade4j.parquet.internal;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.VersionParser;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.source.CellSink;
import org.cascade4j.tabular.source.TableColumn;
import org.cascade4j.tabular.spi.ColumnCursor;
import org.jspecify.annotations.Nullable;

/** A Parquet file's rows. It holds one page of each column at a time. */
final class ParquetCursor implements ColumnCursor {
    private static final int TAIL = Integer.BYTES + 4;

    private final String name;
    private final SeekableByteChannel file;
    private final List<Leaf> leaves;
    private final CellConverter[] converters;
    private final @Nullable ColumnReader[] readers;
    private final Iterator<RowGroup> groups;
    private final VersionParser.@Nullable ParsedVersion writer;
    private final long rowCount;
    private long rowsLeftInGroup;
    private @Nullable RowGroup group;

    ParquetCursor(String name, SeekableByteChannel file, Consumer<Warning> warn) throws IOException {
        this.name = name;
        this.file = file;
        FileMetaData footer = footer();
        try {
            leaves = Leaf.of(footer, name, warn);
            rowCount = footer.getRow_groups().stream()
                    .mapToLong(RowGroup::getNum_rows)
                    .sum();
        } catch (RuntimeException failure) {
            throw damaged("its schema cannot be read", failure);
        }
        if (rowCount != footer.getNum_rows() || rowCount < 0) {
            throw damaged("its counts of rows disagree", null);
        }
        converters = leaves.stream().map(leaf -> new CellConverter(leaf.type())).toArray(CellConverter[]::new);
        readers = new ColumnReader[leaves.size()];
        groups = footer.getRow_groups().iterator();
        writer = writer(footer);
    }

    private FileMetaData footer() throws IOException {
        long size = file.size();
        byte[] tail = size < 4 + TAIL ? new byte[TAIL] : ChunkPages.read(file, size - TAIL, TAIL);
        String magic = new String(tail, Integer.BYTES, 4, StandardCharsets.ISO_8859_1);
        int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
        if (magic.equals("PARE")) {
            throw new InvalidInputException(name + " is an encrypted Parquet file; write it without encryption");
        } else if (!magic.equals("PAR1")) {
            throw new InvalidInputException(name + " is cut short, or is no Parquet file: it does not end in a footer");
        } else if (length <= 0 || length > size - TAIL) {
            throw damaged("its footer's length is wrong", null);
        }
        byte[] footer = ChunkPages.read(file, size - TAIL - length, length);
        try {
            return Util.readFileMetaData(new ByteArrayInputStream(footer));
        } catch (IOException | RuntimeException failure) {
            throw damaged("its footer cannot be read", failure);
        }
    }

    /** The decoder works around the faults of some old writers, if it is told which wrote the file. */
    private static VersionParser.@Nullable ParsedVersion writer(FileMetaData footer) {
        try {
            return footer.isSetCreated_by() ? VersionParser.parse(footer.getCreated_by()) : null;
        } catch (VersionParser.VersionParseException | RuntimeException unknownWriter) {
            return null;
        }
    }

    @Override
    public List<TableColumn> columns() {
        return leaves.stream()
                .map(leaf -> new TableColumn(leaf.name(), leaf.type().kind()))
                .toList();
    }

    @Override
    public long rowCount() {
        return rowCount;
    }

    @Override
    public boolean next(CellSink row) {
        int rows = advance(1);
        for (int column = 0; rows > 0 && column < readers.length; column++) {
            read(column, 1, row);
        }
        return rows > 0;
    }

    @Override
    public int advance(int maxRows) {
        while (rowsLeftInGroup <= 0 && groups.hasNext()) {
            group = groups.next();
            rowsLeftInGroup = group.getNum_rows();
            Arrays.fill(readers, null);
        }
        int rows = (int) Math.max(0, Math.min(maxRows, rowsLeftInGroup));
        rowsLeftInGroup -= rows;
        return rows;
    }

    @Override
    public void read(int column, int rows, CellSink cells) {
        int present = leaves.get(column).descriptor().getMaxDefinitionLevel();
        converters[column].sendTo(cells);
        try {
            ColumnReader reader = readers[column];
            for (int row = 0; row < rows; row++) {
                if (reader == null) {
                    reader = reader(requireNonNull(group), column);
                    readers[column] = reader;
                } else {
                    reader.consume();
                }
                if (reader.getCurrentDefinitionLevel() < present) {
                    cells.add(Double.NaN);
                } else {
                    reader.writeCurrentValueToConverter();
                }
            }
        } catch (RuntimeException failure) {
            if (failure instanceof UncheckedIOException && !file.isOpen()) {
                // An interruption closes the channel.
                throw failure;
            }
            String reason = failure instanceof ChunkPages.DamagedPageException ? ": " + failure.getMessage() : "";
            throw damaged("column " + Names.quote(leaves.get(column).name()) + " cannot be decoded" + reason, failure);
        }
    }

    private ColumnReader reader(RowGroup group, int column) {
        Leaf leaf = leaves.get(column);
        ColumnMetaData chunk = group.getColumns().get(leaf.index()).getMeta_data();
        if (chunk.getNum_values() != group.getNum_rows()
                || chunk.getType() != leaf.type().physical()) {
            throw new ChunkPages.DamagedPageException("it does not match the schema or the count of rows");
        }
        return new ColumnReaderImpl(
                leaf.descriptor(),
                new ChunkPages(file, chunk, Codec.of(chunk.getCodec(), name)),
                converters[column],
                writer);
    }

    private InvalidInputException damaged(String reason, @Nullable Exception cause) {
        return cause instanceof InvalidInputException refusal
                ? refusal
                : new InvalidInputException(name + " is a damaged Parquet file: " + reason, List.of(), cause);
    }
}
