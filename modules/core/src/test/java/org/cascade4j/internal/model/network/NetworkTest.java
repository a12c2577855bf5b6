package org.cascade4j.internal.model.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.cascade4j.Activation;
import org.cascade4j.Output;
import org.junit.jupiter.api.Test;

class NetworkTest {
    private static Topology shape(int dense, List<Integer> layers, int outputs) {
        return new Topology(
                dense + 2,
                layers,
                Collections.nCopies(layers.stream().mapToInt(size -> size).sum(), Activation.RELU),
                outputs,
                List.of(new Embedding(3, 2)));
    }

    private final Topology grown = shape(2, List.of(3, 2), 2);
    private final Network twoMembers = new Network(
            grown,
            Output.LINEAR,
            new SplittableRandom(1).doubles(2L * grown.parameters(), -1, 1).toArray());
    private final double[] sums = twoMembers.sums(new double[] {0.4, 0, 1});

    @Test
    void newInputsAndOutputsHaveNoWeight() {
        assertThat(twoMembers.resizedTo(shape(4, List.of(), 3)).sums(new double[] {0.4, 0, 7, 8, 1}))
                .containsExactly(new double[] {sums[0], sums[1], 0}, within(1e-12));
    }

    @Test
    void theLastOnesAreTheOnesDropped() {
        assertThat(twoMembers.resizedTo(shape(1, List.of(), 1)).sums(new double[] {0.4, 1}))
                .containsExactly(new double[] {sums[0]}, within(1e-12));
    }

    @Test
    void offsetsAreAddedToEveryMember() {
        assertThat(twoMembers.plus(new double[] {1, -2}).sums(new double[] {0.4, 0, 1}))
                .containsExactly(new double[] {sums[0] + 1, sums[1] - 2}, within(1e-12));
    }
}
