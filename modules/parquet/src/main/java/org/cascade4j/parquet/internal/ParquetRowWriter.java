package org.cascade4j.parquet.internal;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.source.TableColumn;
import org.cascade4j.tabular.spi.RowWriter;
import org.jspecify.annotations.Nullable;

/** Writes columns of doubles and of text, a row group at a time, so that memory does not grow with the file. */
final class ParquetRowWriter implements RowWriter {
    private static final int GROUP_BYTES = 16 << 20;
    private static final int GROUP_ROWS = 1 << 17;

    private final OutputStream out;
    private final List<ChunkWriter> columns;
    private final List<RowGroup> groups = new ArrayList<>();
    private long position;
    private int rowsInGroup;
    private boolean closed;

    ParquetRowWriter(OutputStream out, List<TableColumn> columns) throws IOException {
        Set<String> names = new HashSet<>();
        for (TableColumn column : columns) {
            if (!names.add(column.name())) {
                throw new InvalidInputException(
                        "a Parquet file cannot have two columns named " + Names.quote(column.name()));
            }
        }
        this.out = out;
        this.columns = columns.stream().map(ChunkWriter::new).toList();
        out.write(ParquetFormat.MAGIC);
        position = ParquetFormat.MAGIC.length;
    }

    @Override
    public void write(List<? extends @Nullable Object> cells) throws IOException {
        if (cells.size() != columns.size()) {
            throw new IllegalArgumentException(
                    "a row has " + cells.size() + " cells for " + columns.size() + " columns");
        }
        long buffered = 0;
        for (int column = 0; column < cells.size(); column++) {
            columns.get(column).add(cells.get(column));
            buffered += columns.get(column).bufferedBytes();
        }
        if (++rowsInGroup == GROUP_ROWS || buffered > GROUP_BYTES) {
            endGroup();
        }
    }

    private void endGroup() throws IOException {
        List<ColumnChunk> chunks = new ArrayList<>();
        long bytes = 0;
        for (ChunkWriter column : columns) {
            ColumnChunk chunk = column.flush(out, position, rowsInGroup);
            position += chunk.getMeta_data().getTotal_compressed_size();
            bytes += chunk.getMeta_data().getTotal_uncompressed_size();
            chunks.add(chunk);
        }
        groups.add(new RowGroup(chunks, bytes, rowsInGroup));
        rowsInGroup = 0;
    }

    @Override
    public void close() throws IOException {
        if (closed) {
            return;
        }
        closed = true;
        if (rowsInGroup > 0) {
            endGroup();
        }
        List<SchemaElement> schema =
                new ArrayList<>(List.of(new SchemaElement("schema").setNum_children(columns.size())));
        columns.forEach(column -> schema.add(column.element()));
        long rows = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        Util.writeFileMetaData(new FileMetaData(1, schema, rows, groups).setCreated_by("cascade4j"), footer);
        footer.writeTo(out);
        out.write(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(footer.size())
                .array());
        out.write(ParquetFormat.MAGIC);
        out.flush();
    }
}
