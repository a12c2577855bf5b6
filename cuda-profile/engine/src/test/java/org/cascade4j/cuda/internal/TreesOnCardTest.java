package org.cascade4j.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cascade4j.internal.engine.NumericAssertions.assertClose;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.cascade4j.Algorithm;
import org.cascade4j.Engine;
import org.cascade4j.Output;
import org.cascade4j.Setting;
import org.cascade4j.internal.boosting.HostTreePass;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.engine.TreeSample;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.TreePass;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.ValueSource;

/** When a run boosts its trees on the card, what that asks of the driver, and what it does about a card that lets it down. */
@StandIn.Required
class TreesOnCardTest {
    private static final Objective SQUARED = new Objective(Output.LINEAR, 0);
    private static final double[] ON_HOST = BoostedRun.boost(new BoostedRun(Engine.CPU).open());

    @Test
    void autoBoostsALargeTableOnTheCard() {
        RecordedRun run = new RecordedRun(Algorithm.AUTO, Engine.CUDA)
                .with(Setting.RULE_TREES, 2)
                .with(Setting.MAX_UNITS, 0)
                .with(Setting.MEMBERS, 1)
                .with(Setting.BINS, 0)
                .with(Setting.STAGE_STEPS, 1);
        // Each counted row adds its two derivatives to four bins, and the check of the card counts far fewer rows.
        assertThat(StandIn.count("sharedAtomics", () -> run.run(BoostedRun.ROWS, null)))
                .isGreaterThan(2 * 40_000 * 8);
        assertThat(run.warnings).isEmpty();
    }

    @Test
    void aSmallTableAndAnotherEngineKeepTheirTreesOnTheHost() {
        try (TreePass small = new BoostedRun(Engine.CUDA)
                        .session.openTrees(
                                new TreeSample(5000, 1, SQUARED).rows(),
                                rows -> new HostTreePass(rows, WorkerPool.CALLER));
                TreePass onCpu = new BoostedRun(Engine.CPU).open()) {
            assertThat(List.of(small, onCpu)).hasOnlyElementsOfType(HostTreePass.class);
        }
    }

    @Test
    void aLevelWaitsOnceAndWhatCrossesDoesNotGrowWithTheRows() {
        assertThat(inSecondLevel("synchronisations", 9000)).isOne();
        assertThat(inSecondLevel("copiedBytes", 9000)).isEqualTo(inSecondLevel("copiedBytes", 300));
    }

    private static long inSecondLevel(String count, int rows) {
        TreeSample sample = new TreeSample(rows, 1, SQUARED);
        int[] groups = {0, 2};
        TreePass.Level second =
                new TreePass.Level(groups, 1, 1, sample.tree(0, 1).tests(), true);
        long[][] histograms = new long[groups.length][second.length()];
        try (TreePass pass = StandIn.accelerator(false).openTrees(sample.rows())) {
            pass.differentiate(new TreePass.Batch(new RowRange(0, rows), 0, 0, 1, 0, 1));
            pass.histograms(new TreePass.Level(groups, 1, 1, List.of(), true), histograms);
            return StandIn.count(count, () -> pass.histograms(second, histograms));
        }
    }

    @Test
    void aCardThatCountsWronglyIsNotGivenTheTrees() throws IOException {
        BoostedRun run = new BoostedRun(Engine.CUDA);
        Object[] barrier = PlantedFaultTest.barriers().stream()
                .map(Arguments::get)
                .filter(place -> place[0].equals("trees.cu"))
                .findFirst()
                .orElseThrow();
        StandIn.removeBarrier("trees.cu", (int) barrier[1]);
        assertStaysOnHost(run, "failed their check: its histograms of level 1 differ from the CPU's on 4096 rows");
    }

    @Test
    void aCardThatFailsDuringTheCheckIsNotGivenTheTrees() {
        BoostedRun run = new BoostedRun(Engine.CUDA);
        StandIn.set("callsUntilFailure", 20);
        assertStaysOnHost(run, "CUDA error 999");
    }

    @Test
    void rowsThatDoNotFitStayOnTheHost() {
        BoostedRun run = new BoostedRun(Engine.CUDA);
        StandIn.set("memory", StandIn.get("usedBytes") + 2_000_000);
        assertStaysOnHost(run, "ran out of memory, so trees are boosted on the CPU");
    }

    private static void assertStaysOnHost(BoostedRun run, String warning) {
        long used = StandIn.get("usedBytes");
        for (int booster = 0; booster < 2; booster++) {
            assertThat(BoostedRun.boost(run.open())).isEqualTo(ON_HOST);
        }
        assertThat(run.warnings).singleElement().asString().contains(warning);
        assertThat(run.session.engine()).isEqualTo(Engine.CUDA);
        assertThat(StandIn.get("usedBytes")).isEqualTo(used);
    }

    /** The first tree takes memory for its derivatives, its first and third levels, its leaves, and its weights. */
    @ParameterizedTest
    @ValueSource(ints = {0, 2, 4, 5, 6})
    void runningOutOfMemoryWithinATreeLosesNothing(int callsBefore) {
        BoostedRun run = new BoostedRun(Engine.CUDA);
        long used = StandIn.get("usedBytes");
        TreePass pass = run.open();
        AtomicInteger calls = new AtomicInteger();
        TreePass squeezed = (TreePass) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {TreePass.class}, (proxy, method, arguments) -> {
                    if (calls.getAndIncrement() == callsBefore) {
                        StandIn.set("memory", 0);
                    }
                    try {
                        return method.invoke(pass, arguments);
                    } catch (InvocationTargetException failure) {
                        throw failure.getCause();
                    }
                });
        assertClose(BoostedRun.boost(squeezed), ON_HOST, 1e-6);
        assertThat(run.warnings).singleElement().asString().contains("ran out of memory");
        assertThat(StandIn.get("usedBytes")).isEqualTo(used);
    }

    @Test
    void theHostGoesOnFromTheTreesThatTheCardHasAdded() {
        BoostedRun run = new BoostedRun(Engine.CUDA);
        RowRange rows = new RowRange(100, 50);
        try (TreePass pass = run.open();
                TreePass host = new BoostedRun(Engine.CPU).open()) {
            TreePass.Tree tree = new TreePass.Tree(0, List.of(new TreePass.Split(5, 3)), new float[] {1, 2});
            pass.add(tree);
            host.add(tree);
            StandIn.set("memory", 0);
            TreePass.Batch batch = new TreePass.Batch(rows, 0, 0, 1, 0, 1);
            assertThat(pass.differentiate(batch)).isEqualTo(host.differentiate(batch));
            assertThat(pass.sums(rows)).isEqualTo(host.sums(rows)).contains(1, 2);
        }
        assertThat(run.warnings).hasSize(1);
    }
}
