package org.cascade4j.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.internal.engine.BatchSample;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Stage;
import org.cascade4j.spi.engine.StagePlan;
import org.junit.jupiter.api.Test;

/** Parts of a stage, which take over each other's arrays and graphs. */
@StandIn.Required
class StageCacheTest {
    private static final Objective OBJECTIVE = new Objective(Output.SOFTMAX, 0);
    private static final BatchSample SAMPLE = new BatchSample(83, 2, List.of(3, 2), OBJECTIVE);
    private static final StagePlan WHOLE = SAMPLE.plan(2, 20, 8);

    private final CudaAccelerator cuda = StandIn.accelerator(false);

    private BatchRows open() {
        return cuda.openBatches(SAMPLE.rows(), OBJECTIVE, new EngineOptions(Precision.FLOAT32, 1));
    }

    private static StagePlan part(int from, int steps) {
        return WHOLE.part(from, steps, WHOLE.members(), WHOLE.batchRows());
    }

    private static List<Object> outcome(BatchRows rows, StagePlan plan) {
        try (Stage stage = rows.startStage(plan, SAMPLE.startingWeights(2), 1)) {
            stage.advance(plan.steps());
            List<Object> seen = new ArrayList<>(stage.check());
            seen.addAll(stage.keptWeights());
            return seen;
        }
    }

    @Test
    void aPartInUsedArraysGivesExactlyWhatItGivesInNewOnes() {
        try (BatchRows used = open();
                BatchRows fresh = open()) {
            List<Object> expected = outcome(fresh, part(3, 6));
            try (Stage earlier = used.startStage(part(0, 3), List.of(SAMPLE.weights(7), SAMPLE.weights(8)), 1)) {
                earlier.advance(2);
                earlier.check();
                earlier.advance(1);
            }
            long allocations = StandIn.get("allocations");
            assertThat(outcome(used, part(3, 6))).containsExactlyElementsOf(expected);
            assertThat(StandIn.get("allocations")).isEqualTo(allocations);
        }
    }

    @Test
    void whatAPartLeavesIsFreedByTheNextStageOrWithTheRows() {
        long before = StandIn.get("usedBytes");
        try (BatchRows rows = open()) {
            long ofRows = StandIn.get("usedBytes");
            outcome(rows, part(0, 3));
            assertThat(StandIn.get("usedBytes")).isGreaterThan(ofRows);
            outcome(rows, SAMPLE.plan(2, 3, 8));
            assertThat(StandIn.get("usedBytes")).isEqualTo(ofRows);
            outcome(rows, part(0, 3));
        }
        assertThat(StandIn.get("usedBytes")).isEqualTo(before);
        assertThat(StandIn.get("graphs")).isZero();
    }
}
