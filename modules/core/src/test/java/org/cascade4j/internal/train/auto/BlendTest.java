package org.cascade4j.internal.train.auto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.cascade4j.Output;
import org.cascade4j.internal.boosting.RowLoss;
import org.cascade4j.internal.boosting.TargetMatrix;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.junit.jupiter.api.Test;

class BlendTest {
    private static final int ROWS = 4000;
    private static final double[] CONSTANT = {5};

    private final SplittableRandom random = new SplittableRandom(1);
    private final double[] network =
            DoubleStream.generate(() -> random.nextGaussian(5, 1)).limit(ROWS).toArray();
    private final double[] trees =
            DoubleStream.generate(() -> random.nextGaussian(5, 1)).limit(ROWS).toArray();

    private Blend fitted(double networkFactor, double treeFactor, double maxTotal) {
        return fitted(networkFactor, treeFactor, 0, maxTotal);
    }

    private Blend fitted(double networkFactor, double treeFactor, double treesStart, double maxTotal) {
        TargetMatrix targets = new TargetMatrix(new float[ROWS], new float[ROWS]);
        Arrays.fill(targets.weights(), 1);
        IntStream.range(0, ROWS)
                .forEach(row -> targets.targets()[row] =
                        (float) (5 + networkFactor * (network[row] - 5) + treeFactor * (trees[row] - 5)));
        return Blend.fit(
                new RowLoss(new Objective(Output.LINEAR, 0), 1),
                targets,
                CONSTANT,
                network,
                trees,
                treesStart,
                maxTotal);
    }

    @Test
    void itFindsEachPartsFactor() {
        Blend blend = fitted(0.7, 0.3, Blend.MAX_TOTAL);
        assertThat(blend.network()).isCloseTo(0.7, within(0.02));
        assertThat(blend.trees()).isCloseTo(0.3, within(0.02));
    }

    @Test
    void treesBringThePartOfTheNetworkThatTheyStartedFrom() {
        Blend blend = fitted(0.5 + 0.5 * 0.4, 0.5, 0.4, 1);
        assertThat(blend.network()).isCloseTo(0.7, within(0.02));
        assertThat(blend.trees()).isCloseTo(0.5, within(0.02));
        assertThat(fitted(0.4, 1, 0.4, 1)).isEqualTo(new Blend(0.4, 1));
    }

    @Test
    void aPartThatAddsLittleIsDropped() {
        assertThat(fitted(0.98, 0.02, Blend.MAX_TOTAL).trees()).isZero();
    }

    @Test
    void partsThatMisleadLeaveTheConstant() {
        assertThat(fitted(-1, -1, Blend.MAX_TOTAL)).isEqualTo(new Blend(0, 0));
    }

    @Test
    void theFactorsKeepWithinTheirTotal() {
        Blend blend = fitted(2, 2, 1);
        assertThat(blend.network() + blend.trees()).isCloseTo(1, within(1e-12));
    }

    @Test
    void aNetworkTakesOnItsFactorAndTheRestOfTheConstant() {
        Network line = new Network(new Topology(1, List.of(), 1), Output.LINEAR, new double[] {1, 2});
        assertThat(new Blend(0.25, 0.5).applyTo(line, CONSTANT).sums(new double[] {3}))
                .containsExactly(5 + 0.25 * (7 - 5));
    }
}
