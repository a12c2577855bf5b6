package org.cascade4j.internal.train.growth;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.cascade4j.Activation;
import org.cascade4j.Output;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.junit.jupiter.api.Test;

class InstallOrderTest {
    /** One input, and a unit in each of two layers. */
    private static final Network DEEP =
            new Network(new Topology(1, List.of(1, 1), 1), Output.LINEAR, new double[] {1, 2, 3, 4, 5, 6, 7, 8, 9});

    @Test
    void aUnitThatJoinsAnEarlierLayerMovesInTheNetworkAndNotInTheEngine() {
        InstallOrder before = InstallOrder.of(DEEP.topology());
        Network grown = before.inserted(
                DEEP, 0, new InstallOrder.Unit(new double[] {-1, -2, 0, 0}, Activation.TANH), new double[] {-3});
        assertThat(grown.topology().layers()).containsExactly(2, 1);
        assertThat(grown.topology().activations())
                .containsExactly(Activation.SIGMOID, Activation.TANH, Activation.SIGMOID);
        assertThat(grown.weights()).containsExactly(1, 2, -1, -2, 3, 4, 5, 0, 6, 7, 8, -3, 9);

        InstallOrder order = before.withUnit(0);
        assertThat(order.toEngine(grown.outputWeights())).containsExactly(6, 7, 8, 9, -3);
        assertThat(order.toNetwork(new double[] {6, 7, 8, 9, -3})).isEqualTo(grown.outputWeights());
        assertThat(order.hiddenUnits(grown, 1))
                .extracting(InstallOrder.Unit::weights)
                .containsExactly(new double[] {3, 4, 5}, new double[] {-1, -2});
        assertThat(order.hiddenFrom(1)).containsExactly(3);
        assertThat(before.extendedTo(grown.topology())).isEqualTo(order);
    }
}
