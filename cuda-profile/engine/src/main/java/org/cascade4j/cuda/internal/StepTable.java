package org.cascade4j.cuda.internal;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.spi.engine.StagePlan;

/**
 * The rates, batches and dropout offsets of a stage's coming steps, on the device, so that a step needs nothing from the
 * host. Each step begins by copying its own to a fixed place.
 */
final class StepTable {
    /** The most steps that are held. */
    private static final int WINDOW = 8192;

    private static final int RATES_BYTES = 2 * Double.BYTES;
    private static final int RANGE_BYTES = 2 * Long.BYTES;

    private final Session session;
    private final int ringRows;
    private final int stepBytes;
    private final long steps;
    private final long cursor;
    private final long current;

    private StagePlan plan;
    private List<List<RowRange>> batches;
    /** The first step that is not on the device. */
    private int end;

    /** It has room for any part of the plan's whole stage. */
    StepTable(Session session, StagePlan plan, int ringRows) {
        this.session = session;
        this.plan = plan;
        this.ringRows = ringRows;
        batches = batchesOf(plan);
        stepBytes = stepBytes(batches.size(), plan.topology().hidden());
        steps = session.allocate((long) Math.min(WINDOW, plan.window().total()) * stepBytes);
        cursor = session.allocate(Long.BYTES);
        current = session.allocate(stepBytes);
    }

    private static List<List<RowRange>> batchesOf(StagePlan plan) {
        return IntStream.range(0, plan.members().size()).mapToObj(plan::batches).toList();
    }

    /** Goes to the first step of a plan of the same {@link CudaStage.Shape}. */
    void start(StagePlan next) {
        if (!next.equals(plan)) {
            plan = next;
            batches = batchesOf(next);
        }
        end = 0;
        topUp(0);
    }

    private static int stepBytes(int members, int hidden) {
        return Sizes.roundUp(RATES_BYTES + members * (RANGE_BYTES + hidden * Short.BYTES), Packet.ALIGNMENT);
    }

    static long bytes(int members, int hidden) {
        return (long) WINDOW * stepBytes(members, hidden);
    }

    /** Puts the steps from the next one on on the device, unless this many of them, or all that are left, are there. */
    void require(int next, int count) {
        if (end >= Math.min((long) next + count, plan.steps())) {
            return;
        }
        end = (int) Math.min((long) next + WINDOW, plan.steps());
        Packet packet = session.packet();
        for (int step = next; step < end; step++) {
            write(packet, step);
        }
        session.device().upload(packet.bytes(), steps);
        session.device().zero(cursor, Long.BYTES);
    }

    /** For a moment when the host waits for the device anyway. */
    void topUp(int next) {
        require(next, WINDOW / 2);
    }

    private void write(Packet packet, int step) {
        packet.integers(
                DoubleStream.of(plan.rate(step), DeviceMuon.correction(step)).mapToLong(Double::doubleToRawLongBits));
        Ranges.write(packet, batches.stream().map(own -> own.get(step)).toList(), ringRows);
        int hidden = plan.topology().hidden();
        int[] offsets = new int[batches.size() * hidden];
        for (int member = 0; member < batches.size(); member++) {
            int at = member * hidden;
            for (int offset : plan.dropout(member, step).offsets()) {
                offsets[at++] = offset;
            }
        }
        packet.shorts(offsets);
    }

    /** Queues the move to the next step. */
    void next() {
        session.launch(Kernel.NEXT_STEP, 1, 0, new Fields().add(steps, stepBytes / Long.BYTES, cursor, current));
    }

    long rates() {
        return current;
    }

    Ranges batches() {
        int longest = batches.stream()
                .flatMap(List::stream)
                .mapToInt(RowRange::count)
                .max()
                .orElse(1);
        return new Ranges(current + RATES_BYTES, ringRows, longest);
    }

    long dropoutOffsets() {
        return current + RATES_BYTES + (long) batches.size() * RANGE_BYTES;
    }
}
