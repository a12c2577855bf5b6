package org.cascade4j.parquet.internal;

import io.airlift.compress.snappy.SnappyCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.plain.PlainValuesWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridValuesWriter;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.api.Binary;
import org.cascade4j.tabular.source.ColumnKind;
import org.cascade4j.tabular.source.TableColumn;
import org.jspecify.annotations.Nullable;

/** Gathers one column's values, and writes those of each row group as one Snappy page with a checksum. */
final class ChunkWriter {
    private static final int FIRST_BUFFER = 256;
    private static final int LARGEST_BUFFER = 1 << 20;

    private final String name;
    private final Type type;
    private final ValuesWriter present = new RunLengthBitPackingHybridValuesWriter(
            1, FIRST_BUFFER, LARGEST_BUFFER, HeapByteBufferAllocator.getInstance());
    private final ValuesWriter values =
            new PlainValuesWriter(FIRST_BUFFER, LARGEST_BUFFER, HeapByteBufferAllocator.getInstance());

    ChunkWriter(TableColumn column) {
        name = column.name();
        type = column.kind() == ColumnKind.NUMBER ? Type.DOUBLE : Type.BYTE_ARRAY;
    }

    SchemaElement element() {
        SchemaElement element = new SchemaElement(name).setType(type).setRepetition_type(FieldRepetitionType.OPTIONAL);
        return type == Type.DOUBLE
                ? element
                : element.setConverted_type(ConvertedType.UTF8).setLogicalType(LogicalType.STRING(new StringType()));
    }

    void add(@Nullable Object cell) {
        present.writeInteger(cell == null ? 0 : 1);
        if (cell != null && type == Type.DOUBLE) {
            values.writeDouble(((Number) cell).doubleValue());
        } else if (cell != null) {
            values.writeBytes(Binary.fromString(cell.toString()));
        }
    }

    long bufferedBytes() {
        return values.getBufferedSize();
    }

    /** Writes the gathered values, at this position in the file. */
    ColumnChunk flush(OutputStream out, long position, int rows) throws IOException {
        ByteArrayOutputStream page = new ByteArrayOutputStream();
        BytesInput.concat(present.getBytes(), values.getBytes()).writeAllTo(page);
        present.reset();
        values.reset();
        SnappyCompressor snappy = new SnappyCompressor();
        byte[] body = new byte[snappy.maxCompressedLength(page.size())];
        int length = snappy.compress(page.toByteArray(), 0, page.size(), body, 0, body.length);
        CRC32 checksum = new CRC32();
        checksum.update(body, 0, length);
        ByteArrayOutputStream header = new ByteArrayOutputStream();
        Util.writePageHeader(
                new PageHeader(PageType.DATA_PAGE, page.size(), length)
                        .setCrc((int) checksum.getValue())
                        .setData_page_header(new DataPageHeader(rows, Encoding.PLAIN, Encoding.RLE, Encoding.RLE)),
                header);
        header.writeTo(out);
        out.write(body, 0, length);
        return new ColumnChunk(0)
                .setMeta_data(new ColumnMetaData(
                        type,
                        List.of(Encoding.PLAIN, Encoding.RLE),
                        List.of(name),
                        CompressionCodec.SNAPPY,
                        rows,
                        (long) header.size() + page.size(),
                        (long) header.size() + length,
                        position));
    }
}
