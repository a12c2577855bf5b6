package org.cascade4j.internal.plan;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.data.Chunk;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.util.Hashes;
import org.jspecify.annotations.Nullable;

/** The hash by which a plan knows its rows: SHA-256 over that of each run of rows, so that threads can share the work. */
final class DataHash {
    /** Checkpoints hold the hash, so this must not change. */
    private static final int RUN_ROWS = 512;

    private DataHash() {}

    /** Of the rows' inputs, targets and weights; empty if there are none. */
    static String of(@Nullable Dataset data) {
        if (data == null || data.size() == 0) {
            return "";
        }
        Rows rows = data.rows();
        int runRows = Math.max(1, Math.min(RUN_ROWS, RUN_ROWS * RUN_ROWS / rows.inputs()));
        return join(Parallel.map((rows.size() - 1) / runRows + 1, run -> {
            int first = run * runRows;
            return of(rows.chunk(IntStream.range(first, first + Math.min(runRows, rows.size() - first))
                    .toArray()));
        }));
    }

    private static String of(Chunk chunk) {
        MessageDigest digest = Hashes.sha256();
        ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * chunk.size()).order(ByteOrder.LITTLE_ENDIAN);
        DoubleBuffer numbers = bytes.asDoubleBuffer();
        for (double[][] columns :
                List.of(chunk.inputColumns(), chunk.targetColumns(), new double[][] {chunk.weights()})) {
            for (double[] column : columns) {
                numbers.put(0, column);
                digest.update(bytes.array());
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    static String join(List<String> hashes) {
        return HexFormat.of()
                .formatHex(Hashes.sha256().digest(String.join(" ", hashes).getBytes(StandardCharsets.UTF_8)));
    }
}
