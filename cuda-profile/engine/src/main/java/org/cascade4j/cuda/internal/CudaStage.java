package org.cascade4j.cuda.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.Stage;
import org.cascade4j.spi.engine.StagePlan;

/**
 * A stage that stays on the device. A step of all members is one call to the driver, and only a check's sums come back.
 * All memory is taken at the start.
 */
final class CudaStage implements Stage {
    /**
     * All of a plan that is built into a stage's arrays and graphs.
     *
     * @param batchRows of the member that has the most
     * @param totalSteps of the whole stage, of which the plan may be a part
     */
    record Shape(
            Topology topology,
            List<RowRange> validation,
            int batchRows,
            int totalSteps,
            double dropout,
            StagePlan.Rates update) {
        static Shape of(StagePlan plan) {
            int mostRows = plan.members().stream()
                    .mapToInt(member -> member.train().count())
                    .max()
                    .orElseThrow();
            return new Shape(
                    plan.topology(),
                    plan.members().stream().map(StagePlan.Member::validation).toList(),
                    Math.min(plan.batchRows(), mostRows),
                    plan.window().total(),
                    plan.dropout(),
                    plan.update());
        }

        /** Whether they differ at most in their rows, as the members of one stage may. */
        boolean isOfSameStage(Shape other) {
            return equals(
                    new Shape(other.topology, validation, batchRows, other.totalSteps, other.dropout, other.update));
        }
    }

    private final Session session;
    private final WeightLayout layout;
    private final int members;

    private final long weights;
    private final long kept;
    private final double[] keptLosses;
    private final StepTable table;
    private final BatchedNetwork training;
    private final BatchedNetwork validation;
    private final DeviceMuon update;
    private final Graph step;
    private final Graph validate;
    private int plannedSteps;
    private int stepsTaken;

    /** It is ready once it has been {@link #start}ed. The session's arrays are its own, and {@link #close} closes it. */
    CudaStage(Session session, DeviceTable rows, int ringRows, Objective objective, StagePlan plan) {
        this.session = session;
        layout = new WeightLayout(plan.topology());
        members = plan.members().size();
        weights = session.allocate(members * memberBytes());
        kept = session.allocate(members * memberBytes());
        keptLosses = new double[members];

        table = new StepTable(session, plan, ringRows);
        Ranges batches = table.batches();
        BatchedNetwork.Masks masks =
                new BatchedNetwork.Masks(new DropoutMasks(session).at(plan.dropout()), table.dropoutOffsets());
        training = new BatchedNetwork(session, rows, layout, members, batches.longest(), true);
        update = new DeviceMuon(session, layout, members, plan.update());
        step = new Graph(session.device(), () -> {
            table.next();
            training.run(weights, batches, masks, objective, Residual.UNCHANGED);
            update.step(weights, training.gradient(), table.rates());
        });

        List<RowRange> folds =
                plan.members().stream().map(StagePlan.Member::validation).toList();
        Ranges.write(session.packet(), folds, ringRows);
        Ranges heldOut = new Ranges(
                session.store(),
                ringRows,
                Math.max(1, folds.stream().mapToInt(RowRange::count).max().orElseThrow()));
        validation = new BatchedNetwork(session, rows, layout, members, heldOut.longest(), false);
        validate = new Graph(
                session.device(),
                () -> validation.run(weights, heldOut, BatchedNetwork.Masks.NONE, objective, Residual.UNCHANGED));
    }

    /** Starts afresh, in the same arrays and graphs, on any plan of the shape that it was made for. */
    void start(StagePlan plan, List<double[]> start) {
        for (int member = 0; member < members; member++) {
            layout.upload(session, start.get(member), weights + member * memberBytes());
        }
        session.device().copy(weights, kept, members * memberBytes());
        Arrays.fill(keptLosses, Double.POSITIVE_INFINITY);
        update.clear();
        training.clearTallies();
        table.start(plan);
        plannedSteps = plan.steps();
        stepsTaken = 0;
    }

    /** The most memory that a stage takes, whatever its batches and validation rows are among so many rows. */
    static long bytes(Topology topology, int members, int rows, int width, long chunkBytes) {
        WeightLayout layout = new WeightLayout(topology);
        return (2L * members * layout.size() + DeviceMuon.numbers(layout, members) + Dropout.PERIOD) * width
                + StepTable.bytes(members, topology.hidden())
                + BatchedNetwork.bytes(layout, members, rows, true, width, chunkBytes)
                + BatchedNetwork.bytes(layout, members, rows, false, width, chunkBytes);
    }

    private long memberBytes() {
        return layout.size() * session.width();
    }

    @Override
    public void advance(int steps) {
        Objects.checkFromIndexSize(stepsTaken, steps, plannedSteps);
        session.device().exclusively(() -> {
            for (int taken = 0; taken < steps; taken++) {
                table.require(stepsTaken++, 1);
                step.run();
            }
        });
    }

    @Override
    public List<Check> check() {
        validate.run();
        List<Tally> trained = training.takeTallies();
        List<Tally> validated = validation.takeTallies();
        List<Check> checks = new ArrayList<>();
        for (int member = 0; member < members; member++) {
            Check check = new Check(
                    trained.get(member).errors(), validated.get(member).errors());
            if (check.validation().loss() <= keptLosses[member]) {
                keptLosses[member] = check.validation().loss();
                session.device().copy(weights + member * memberBytes(), kept + member * memberBytes(), memberBytes());
            }
            checks.add(check);
        }
        table.topUp(stepsTaken);
        return checks;
    }

    @Override
    public List<double[]> keptWeights() {
        List<double[]> all = new ArrayList<>();
        for (int member = 0; member < members; member++) {
            double[] own = new double[layout.topology().parameters()];
            layout.download(session, kept + member * memberBytes(), own);
            all.add(own);
        }
        return all;
    }

    @Override
    public void close() {
        step.close();
        validate.close();
        session.close();
    }
}
