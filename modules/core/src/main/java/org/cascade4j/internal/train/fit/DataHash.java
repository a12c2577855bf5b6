package org.cascade4j.internal.train.fit;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.plan.Splits;
import org.cascade4j.internal.util.Hashes;

/** The hash by which a checkpoint knows its data. */
public final class DataHash {
    private DataHash() {}

    /** Of the first {@code trainRows} as the training rows, and of any others as the validation rows. */
    private static String of(Rows rows, int trainRows) {
        MessageDigest digest = Hashes.sha256();
        add(rows, 0, trainRows, "training", digest);
        if (rows.size() > trainRows) {
            add(rows, trainRows, rows.size(), "validation", digest);
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    /** Of all the rows of the splits, wherever they are. */
    public static String of(Splits splits) {
        Splits.Sharded sharded = splits.sharded();
        if (sharded == null) {
            return of(splits.all(), splits.train().size());
        }
        String each = String.join(" ", sharded.shards().collect((shard, own) -> of(own)));
        return HexFormat.of().formatHex(Hashes.sha256().digest(each.getBytes(StandardCharsets.UTF_8)));
    }

    private static void add(Rows rows, int from, int to, String name, MessageDigest digest) {
        double[] inputs = new double[rows.inputs()];
        double[] targets = new double[rows.targets()];
        ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * (inputs.length + targets.length + 1))
                .order(ByteOrder.LITTLE_ENDIAN);
        DoubleBuffer numbers = bytes.asDoubleBuffer();
        digest.update((name + " " + (to - from) + " " + inputs.length + " " + targets.length)
                .getBytes(StandardCharsets.UTF_8));
        for (int row = from; row < to; row++) {
            rows.read(row, inputs, targets);
            numbers.clear().put(inputs).put(targets).put(rows.weight(row));
            digest.update(bytes.array());
        }
    }
}
