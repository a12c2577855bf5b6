package org.cascade4j.parquet.internal;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.util.Names;

/** Decompresses pages, with no native library. */
interface Codec {
    /** The bytes that were compressed, which should be this many. */
    byte[] decompress(byte[] compressed, int size) throws IOException;

    static Codec of(CompressionCodec codec, String source) {
        return switch (codec) {
            case UNCOMPRESSED -> (bytes, size) -> bytes;
            case SNAPPY -> of(new SnappyDecompressor());
            case ZSTD -> of(new ZstdDecompressor());
            case LZ4_RAW -> of(new Lz4Decompressor());
            case GZIP ->
                (bytes, size) -> {
                    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
                        // One byte more reaches the end, where the checksum is tested.
                        return in.readNBytes(size + 1);
                    }
                };
            default ->
                throw new InvalidInputException(source + " is compressed with " + Names.of(codec)
                        + ", which is not read; write it with snappy, zstd, gzip or lz4_raw");
        };
    }

    private static Codec of(Decompressor decompressor) {
        return (bytes, size) -> {
            byte[] page = new byte[size];
            int length = decompressor.decompress(bytes, 0, bytes.length, page, 0, size);
            return length == size ? page : Arrays.copyOf(page, length);
        };
    }
}
