package org.cascade4j.parquet.internal;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.read.Limits;
import org.cascade4j.tabular.internal.text.Texts;
import org.jspecify.annotations.Nullable;

/** The pages of one column in one row group, read and decompressed as the decoder asks for them. */
final class ChunkPages implements PageReader {
    private static final int HEADER_BUFFER = 256;

    /** A page is held whole. One that a writer makes of a whole row group may be larger by so much for each value. */
    private static final long MAX_PAGE_BYTES = 128_000_000;

    private static final int BYTES_PER_VALUE = 16;

    /** A page or chunk contradicts itself. The message says how. */
    static final class DamagedPageException extends RuntimeException {
        private static final long serialVersionUID = 1;

        DamagedPageException(String reason) {
            super(reason);
        }
    }

    private final SeekableByteChannel file;
    private final Codec codec;
    private final ColumnMetaData chunk;
    private long position;

    ChunkPages(SeekableByteChannel file, ColumnMetaData chunk, Codec codec) {
        this.file = file;
        this.chunk = chunk;
        this.codec = codec;
        long dictionary = chunk.getDictionary_page_offset();
        position =
                dictionary > 0 && dictionary < chunk.getData_page_offset() ? dictionary : chunk.getData_page_offset();
    }

    static byte[] read(SeekableByteChannel file, long position, int length) throws IOException {
        if (length < 0 || position + length > file.size()) {
            throw new DamagedPageException("a page runs past the end of the file");
        }
        byte[] bytes = new byte[length];
        synchronized (file) {
            new DataInputStream(Channels.newInputStream(file.position(position))).readFully(bytes);
        }
        return bytes;
    }

    @Override
    public long getTotalValueCount() {
        return chunk.getNum_values();
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        try {
            long start = position;
            PageHeader header = header();
            if (!header.isSetDictionary_page_header()) {
                position = start;
                return null;
            }
            DictionaryPageHeader entries = header.getDictionary_page_header();
            BytesInput bytes = decompress(body(header), header.getUncompressed_page_size());
            if (entries.getNum_values() > Byte.SIZE * bytes.size()) {
                throw new DamagedPageException("its dictionary is shorter than it says");
            }
            return new DictionaryPage(bytes, entries.getNum_values(), encoding(entries.getEncoding()));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public DataPage readPage() {
        try {
            while (true) {
                PageHeader header = header();
                byte[] body = body(header);
                if (header.isSetData_page_header()
                        && header.getData_page_header().getNum_values() > 0) {
                    return firstVersion(header.getData_page_header(), body, header.getUncompressed_page_size());
                } else if (header.isSetData_page_header_v2()
                        && header.getData_page_header_v2().getNum_values() > 0) {
                    return secondVersion(header.getData_page_header_v2(), body, header.getUncompressed_page_size());
                }
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private DataPage firstVersion(DataPageHeader page, byte[] body, int size) throws IOException {
        return new DataPageV1(
                decompress(body, size),
                page.getNum_values(),
                size,
                null,
                encoding(page.getRepetition_level_encoding()),
                encoding(page.getDefinition_level_encoding()),
                encoding(page.getEncoding()));
    }

    /** Here the levels come first, and are never compressed. */
    private DataPage secondVersion(DataPageHeaderV2 page, byte[] body, int size) throws IOException {
        int repetitions = page.getRepetition_levels_byte_length();
        int levels = repetitions + page.getDefinition_levels_byte_length();
        byte[] values = Arrays.copyOfRange(body, levels, body.length);
        return DataPageV2.uncompressed(
                page.getNum_rows(),
                page.getNum_nulls(),
                page.getNum_values(),
                BytesInput.from(body, 0, repetitions),
                BytesInput.from(body, repetitions, levels - repetitions),
                encoding(page.getEncoding()),
                page.isIs_compressed() ? decompress(values, size - levels) : BytesInput.from(values),
                null);
    }

    private PageHeader header() throws IOException {
        class Buffer extends BufferedInputStream {
            Buffer(InputStream in) {
                super(in, HEADER_BUFFER);
            }

            int unread() {
                return count - pos;
            }
        }
        // The columns share the file, and are read side by side.
        synchronized (file) {
            Buffer bytes = new Buffer(Channels.newInputStream(file.position(position)));
            PageHeader header = Util.readPageHeader(bytes);
            position = file.position() - bytes.unread();
            return header;
        }
    }

    private byte[] body(PageHeader header) throws IOException {
        requireWithinLimits(header);
        byte[] body = read(file, position, header.getCompressed_page_size());
        position += body.length;
        CRC32 checksum = new CRC32();
        checksum.update(body);
        if (header.isSetCrc() && header.getCrc() != (int) checksum.getValue()) {
            throw new DamagedPageException("a page fails its checksum");
        }
        return body;
    }

    private void requireWithinLimits(PageHeader header) {
        long values = header.isSetDictionary_page_header()
                ? header.getDictionary_page_header().getNum_values()
                : header.isSetData_page_header()
                        ? header.getData_page_header().getNum_values()
                        : header.isSetData_page_header_v2()
                                ? header.getData_page_header_v2().getNum_values()
                                : 0;
        long size = header.getUncompressed_page_size();
        if (size > MAX_PAGE_BYTES + BYTES_PER_VALUE * values) {
            throw new LimitException("a page of " + Texts.count(values, "cell") + " takes " + Names.size(size)
                    + "; the limit is " + Names.size(Limits.CELL_BYTES) + " for a cell, and "
                    + Names.size(MAX_PAGE_BYTES) + " for a page");
        }
    }

    private BytesInput decompress(byte[] body, int size) throws IOException {
        if (size < 0 || size > chunk.getTotal_uncompressed_size()) {
            throw new DamagedPageException("a page is larger than its column");
        }
        byte[] bytes = size == 0 ? new byte[0] : codec.decompress(body, size);
        if (bytes.length != size) {
            throw new DamagedPageException("a page is not of the size that it says");
        }
        return BytesInput.from(bytes);
    }

    private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
        return Encoding.valueOf(stored.name());
    }
}
