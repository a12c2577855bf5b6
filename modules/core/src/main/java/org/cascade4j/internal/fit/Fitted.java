package org.cascade4j.internal.fit;

import java.util.List;
import org.cascade4j.GrowthStep;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.cascade4j.spi.network.Network;
import org.cascade4j.spi.network.Topology;

/**
 * All that training produced.
 *
 * @param settings those that shaped the weights, with the ones that the data decided filled in
 * @param epochs of the whole run, which may have gone past the size that was kept
 */
public record Fitted(
        Network network,
        Preprocessor preprocessor,
        Settings settings,
        List<GrowthStep> history,
        StopReason stopReason,
        long epochs,
        long connectionCrossings,
        Provenance provenance) {
    public Fitted {
        history = List.copyOf(history);
        Topology topology = network.topology();
        if (topology.inputs() != preprocessor.inputs().size() || topology.outputs() != preprocessor.outputs()) {
            throw new IllegalArgumentException("the network and its scaling differ in size");
        }
    }

    public Topology topology() {
        return network.topology();
    }

    public Predictor predictor(int rows) {
        return new Predictor(network, preprocessor, rows);
    }

    /** See {@link Preprocessor#decode}. */
    public double[] predict(double[] inputs) {
        double[] scaled = new double[preprocessor.inputs().size()];
        preprocessor.encodeInputs(inputs, scaled);
        return preprocessor.decode(network.sums(scaled));
    }
}
