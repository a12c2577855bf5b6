package org.cascade4j.cuda.internal;

import java.util.List;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.spi.engine.BinnedRows;
import org.cascade4j.spi.engine.TreePass;

/** {@link BinnedRows} on the device, with their sums over the trees so far. The session is in float64. */
final class DeviceBins {
    /** The most blocks of a kernel whose blocks each leave a total for the host to add. */
    private static final int MAX_TOTALS = 1024;

    /** The most that crosses in one copy, which bounds the host's staging buffer. */
    private static final int COPY_BYTES = 1 << 22;

    private final Session session;
    private final int rows;
    private final int outputs;
    private final Fields objective;
    private final Fields fields;
    private final long sums;
    private final long losses;

    /** Writes some numbers of an array to the start of a packet. */
    private interface Writer {
        void write(Packet packet, int from, int count);
    }

    DeviceBins(Session session, BinnedRows binned) {
        this.session = session;
        rows = binned.size();
        outputs = binned.outputs();
        objective = Codes.of(binned.objective(), false);
        int[][][] first = binned.blocks().get(0);
        double[] start = binned.start();
        sums = upload(
                start.length,
                Double.BYTES,
                (packet, from, count) -> packet.bytes().asDoubleBuffer().put(start, from, count));
        fields = new Fields()
                .add(upload(binned.blocks()), first.length, first[0].length, rows, outputs)
                .add(upload(binned.targets()), sums, upload(binned.weights()));
        losses = session.allocate((long) MAX_TOTALS * Double.BYTES);
    }

    private long upload(float[] values) {
        return upload(
                values.length,
                Float.BYTES,
                (packet, from, count) -> packet.bytes().asFloatBuffer().put(values, from, count));
    }

    /** The last block is padded to the length of the others. */
    private long upload(List<int[][][]> blocks) {
        int groups = blocks.get(0)[0].length;
        int lines = blocks.get(0).length * groups;
        int lineBytes = BinnedRows.BLOCK_ROWS * Integer.BYTES;
        return upload(Math.multiplyExact(blocks.size(), lines), lineBytes, (packet, from, count) -> {
            for (int line = from; line < from + count; line++) {
                packet.bytes()
                        .asIntBuffer()
                        .put(
                                (line - from) * BinnedRows.BLOCK_ROWS,
                                blocks.get(line / lines)[line % lines / groups][line % groups]);
            }
        });
    }

    /** Returns the address of so many items of so many bytes each. */
    private long upload(int items, int itemBytes, Writer writer) {
        long address = session.allocate((long) items * itemBytes);
        for (long from = 0; from < items; from += COPY_BYTES / itemBytes) {
            int count = (int) Math.min(items - from, COPY_BYTES / itemBytes);
            Packet packet = session.packet();
            packet.sized((long) count * itemBytes).rewind();
            writer.write(packet, (int) from, count);
            session.device().upload(packet.bytes().position(count * itemBytes), address + from * itemBytes);
        }
        return address;
    }

    int outputs() {
        return outputs;
    }

    /** The kernels' struct Objective. */
    Fields objective() {
        return objective;
    }

    /** The kernels' structs Bins and RowRange. */
    Fields fields(RowRange range) {
        return new Fields().add(fields).add(range.row(0, rows), range.count(), rows);
    }

    /** The kernels' struct Tests. */
    static Fields tests(int view, List<TreePass.Split> tests) {
        long[] splits = new long[2 * TreePass.MAX_DEPTH];
        for (int level = 0; level < tests.size(); level++) {
            splits[2 * level] = tests.get(level).slot();
            splits[2 * level + 1] = tests.get(level).bin();
        }
        return new Fields().add(view, tests.size()).add(splits);
    }

    /** The blocks that share a range's rows and each leave a total. */
    static int totalBlocks(RowRange range) {
        return (int) Math.max(1, Math.min(Sizes.parts(range.count(), Device.THREADS), MAX_TOTALS));
    }

    void add(TreePass.Tree tree) {
        session.packet().floats(tree.weights());
        session.forEach(
                Kernel.ADD_TREE,
                rows,
                new Fields().add(fields).add(tests(tree.view(), tree.tests())).add(session.send()));
    }

    double loss(RowRange range) {
        int blocks = totalBlocks(range);
        session.launch(
                Kernel.TREE_LOSS,
                blocks,
                Device.THREADS * Double.BYTES,
                fields(range).add(objective).add(losses));
        Packet totals = session.receive(losses, (long) blocks * Double.BYTES);
        double loss = 0;
        for (int block = 0; block < blocks; block++) {
            loss += totals.get(block);
        }
        return loss;
    }

    double[] sums(RowRange range) {
        double[] copied = new double[range.count() * outputs];
        for (int done = 0; done < copied.length; ) {
            int from = range.row(done / outputs, rows) * outputs + done % outputs;
            int count = Math.min(Math.min(copied.length - done, rows * outputs - from), COPY_BYTES / Double.BYTES);
            session.receive(session.at(sums, from), (long) count * Double.BYTES)
                    .bytes()
                    .asDoubleBuffer()
                    .get(copied, done, count);
            done += count;
        }
        return copied;
    }
}
