package org.cascade4j.parquet.internal;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.VersionParser;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.source.CellSink;
import org.cascade4j.tabular.source.ColumnKind;
import org.cascade4j.tabular.source.TableColumn;
import org.cascade4j.tabular.spi.ColumnCursor;
import org.jspecify.annotations.Nullable;

/** One Parquet file, read from its first row to its last. It holds one page of each column at a time. */
final class ParquetFile {
    private static final int TAIL = Integer.BYTES + 4;

    private final String name;
    private final SeekableByteChannel file;
    private final List<Leaf> leaves;

    /** An index that pandas stores only as its bounds. It comes before the leaves. */
    private final PandasMetadata.@Nullable RangeIndex range;

    private final Iterator<RowGroup> groups;
    private final VersionParser.@Nullable ParsedVersion writer;
    private final long rowCount;
    private long rowsTaken;
    private @Nullable GroupReader group;

    ParquetFile(String name, SeekableByteChannel file, Consumer<Warning> warn) throws IOException {
        this.name = name;
        this.file = file;
        FileMetaData footer = footer();
        if (footer.isSetEncryption_algorithm()) {
            throw encrypted();
        }
        try {
            // Some writers leave the footer's own count at 0.
            List<RowGroup> filled = footer.getRow_groups().stream()
                    .filter(each -> each.getNum_rows() != 0)
                    .toList();
            rowCount = filled.stream().mapToLong(RowGroup::getNum_rows).reduce(0, Math::addExact);
            if (filled.stream().anyMatch(each -> each.getNum_rows() < 0)
                    || (footer.getNum_rows() != 0 && footer.getNum_rows() != rowCount)) {
                throw damaged("its counts of rows disagree", null);
            }
            groups = filled.iterator();
            PandasMetadata pandas = new PandasMetadata(metadata(footer, "pandas"));
            leaves = Leaf.of(footer, new ArrowSchema(metadata(footer, "ARROW:schema")), pandas, name, warn);
            range = pandas.namedRange(rowCount)
                    .filter(index ->
                            leaves.stream().noneMatch(leaf -> leaf.name().equals(index.name())))
                    .orElse(null);
        } catch (RuntimeException failure) {
            throw damaged("its schema cannot be read", failure);
        }
        writer = writer(footer);
    }

    private static Optional<String> metadata(FileMetaData footer, String key) {
        return Stream.ofNullable(footer.getKey_value_metadata())
                .flatMap(List::stream)
                .filter(entry -> entry.getKey().equals(key) && entry.isSetValue())
                .map(KeyValue::getValue)
                .findFirst();
    }

    private InvalidInputException encrypted() {
        return new InvalidInputException(name + " is an encrypted Parquet file; write it without encryption");
    }

    private FileMetaData footer() throws IOException {
        long size = file.size();
        byte[] tail = size < 4 + TAIL ? new byte[TAIL] : ChunkPages.read(file, size - TAIL, TAIL);
        String magic = new String(tail, Integer.BYTES, 4, StandardCharsets.ISO_8859_1);
        int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
        if (magic.equals("PARE")) {
            throw encrypted();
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

    List<TableColumn> columns() {
        return Stream.concat(
                        Stream.ofNullable(range).map(index -> new TableColumn(index.name(), ColumnKind.NUMBER)),
                        leaves.stream()
                                .map(leaf ->
                                        new TableColumn(leaf.name(), leaf.type().kind())))
                .toList();
    }

    long rowCount() {
        return rowCount;
    }

    boolean hasRows() {
        return rowsTaken < rowCount;
    }

    /** At most this many of the next rows, within one row group. There must be some. */
    ColumnCursor.Slice slice(int maxRows) {
        GroupReader reader = group == null || group.end == rowsTaken ? new GroupReader(groups.next()) : group;
        group = reader;
        long first = rowsTaken;
        int rows = (int) Math.min(maxRows, reader.end - first);
        rowsTaken += rows;
        return new ColumnCursor.Slice() {
            @Override
            public int rows() {
                return rows;
            }

            @Override
            public void read(int column, CellSink cells) {
                if (range != null && column == 0) {
                    LongStream.range(first, first + rows)
                            .mapToDouble(range::valueAt)
                            .forEach(cells::add);
                } else {
                    reader.read(range == null ? column : column - 1, rows, cells);
                }
            }
        };
    }

    /** The decoders of one row group's columns. */
    private final class GroupReader {
        private final RowGroup chunks;
        private final long end;
        private final @Nullable ColumnReader[] readers = new ColumnReader[leaves.size()];
        private final CellConverter[] converters =
                leaves.stream().map(leaf -> new CellConverter(leaf.type())).toArray(CellConverter[]::new);

        GroupReader(RowGroup chunks) {
            this.chunks = chunks;
            end = rowsTaken + chunks.getNum_rows();
        }

        void read(int column, int rows, CellSink cells) {
            int present = leaves.get(column).descriptor().getMaxDefinitionLevel();
            converters[column].sendTo(cells);
            try {
                ColumnReader reader = readers[column];
                for (int row = 0; row < rows; row++) {
                    if (reader == null) {
                        reader = open(column);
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
                throw explained(
                        failure, "column " + Names.quote(leaves.get(column).name()));
            }
        }

        private ColumnReader open(int column) {
            Leaf leaf = leaves.get(column);
            if (chunks.getColumns().get(leaf.index()).isSetFile_path()
                    && !chunks.getColumns().get(leaf.index()).getFile_path().isEmpty()) {
                throw new InvalidInputException(name + " only points to rows in other files; give their folder");
            }
            ColumnMetaData chunk = chunks.getColumns().get(leaf.index()).getMeta_data();
            if (chunk.getNum_values() != chunks.getNum_rows()
                    || chunk.getType() != leaf.type().physical()) {
                throw new ChunkPages.DamagedPageException("it does not match the schema or the count of rows");
            }
            return new ColumnReaderImpl(
                    leaf.descriptor(),
                    new ChunkPages(file, chunk, Codec.of(chunk.getCodec(), name)),
                    converters[column],
                    writer);
        }
    }

    private RuntimeException explained(RuntimeException failure, String column) {
        if (failure instanceof UncheckedIOException && !file.isOpen()) {
            // An interruption closes the channel.
            return failure;
        } else if (failure instanceof LimitException) {
            return new InvalidInputException(name + ", " + column + ": " + failure.getMessage(), failure);
        }
        String reason = failure instanceof ChunkPages.DamagedPageException ? ": " + failure.getMessage() : "";
        return damaged(column + " cannot be decoded" + reason, failure);
    }

    private InvalidInputException damaged(String reason, @Nullable Exception cause) {
        return cause instanceof InvalidInputException refusal
                ? refusal
                : new InvalidInputException(name + " is a damaged Parquet file: " + reason, List.of(), cause);
    }
}
