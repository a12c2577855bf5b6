package org.cascade4j.parquet.internal;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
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
            case LZ4 -> Codec::olderLz4;
            case GZIP ->
                (bytes, size) -> {
                    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
                        // One byte more reaches the end, where the checksum is tested.
                        return in.readNBytes(size + 1);
                    }
                };
            default ->
                throw new InvalidInputException(source + " is compressed with " + Names.of(codec)
                        + ", which is not read; write it with snappy, zstd, gzip or lz4");
        };
    }

    private static Codec of(Decompressor decompressor) {
        return (bytes, size) -> {
            byte[] page = new byte[size];
            int length = decompressor.decompress(bytes, 0, bytes.length, page, 0, size);
            return length == size ? page : Arrays.copyOf(page, length);
        };
    }

    /** Hadoop puts each block's two sizes before it. Older releases of Arrow wrote one bare block under the same name. */
    private static byte[] olderLz4(byte[] compressed, int size) throws IOException {
        byte[] page = new byte[size];
        int length = 0;
        ByteBuffer blocks = ByteBuffer.wrap(compressed);
        while (blocks.remaining() >= 2 * Integer.BYTES) {
            int whole = blocks.getInt();
            int packed = blocks.getInt();
            if (whole < 0 || whole > size - length || packed < 0 || packed > blocks.remaining()) {
                break;
            }
            length += new Lz4Decompressor().decompress(compressed, blocks.position(), packed, page, length, whole);
            blocks.position(blocks.position() + packed);
        }
        return length == size ? page : of(new Lz4Decompressor()).decompress(compressed, size);
    }
}
