package org.cascade4j.internal.fit;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.List;
import java.util.stream.Stream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spi.engine.Rows;
import org.cascade4j.spi.network.Vectors;

/** One look at every row: it refuses values that are not finite, and gathers each column's moments and a hash. */
record ColumnStatistics(List<Moments> inputs, List<Moments> targets) {
    /** The name says which rows these are, for messages. */
    static ColumnStatistics of(Rows rows, String name, MessageDigest digest) {
        ColumnStatistics statistics = new ColumnStatistics(
                Stream.generate(Moments::new).limit(rows.inputs()).toList(),
                Stream.generate(Moments::new).limit(rows.targets()).toList());
        double[] inputs = new double[rows.inputs()];
        double[] targets = new double[rows.targets()];
        ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * (inputs.length + targets.length + 1))
                .order(ByteOrder.LITTLE_ENDIAN);
        DoubleBuffer numbers = bytes.asDoubleBuffer();
        digest.update((name + " " + rows.size() + " " + inputs.length + " " + targets.length)
                .getBytes(StandardCharsets.UTF_8));
        for (int row = 0; row < rows.size(); row++) {
            rows.read(row, inputs, targets);
            double weight = rows.weight(row);
            if (!Vectors.allFinite(inputs) || !Vectors.allFinite(targets)) {
                throw new InvalidInputException(name + " row " + row + " has a value that is not finite");
            }
            add(statistics.inputs, inputs, weight);
            add(statistics.targets, targets, weight);
            numbers.clear().put(inputs).put(targets).put(weight);
            digest.update(bytes.array());
        }
        return statistics;
    }

    private static void add(List<Moments> columns, double[] values, double weight) {
        for (int column = 0; column < values.length; column++) {
            columns.get(column).add(values[column], weight);
        }
    }
}
