package org.cascade4j.cuda.internal;

import java.util.ArrayList;
import java.util.List;
import org.cascade4j.internal.model.network.Topology;

/**
 * How a network's parameters lie on the device: a matrix with a row for each hidden unit and output and a column for each
 * unit that it could see, and then the embeddings. Entries that are no connection are zero. The hidden units' columns
 * start at a multiple of four, and so does each row, since cuBLAS is fastest on addresses that are multiples of 16.
 */
final class WeightLayout {
    /** A hidden layer or the outputs: rows of the matrix that have the same columns. */
    record Layer(int start, int size, int columns) {}

    private final Topology topology;
    private final List<Layer> layers = new ArrayList<>();

    WeightLayout(Topology topology) {
        this.topology = topology;
        int start = 0;
        for (int size : topology.layers()) {
            layers.add(new Layer(start, size, column(start)));
            start += size;
        }
    }

    Topology topology() {
        return topology;
    }

    List<Layer> hiddenLayers() {
        return layers;
    }

    Layer outputLayer() {
        return new Layer(topology.hidden(), topology.outputs(), column(topology.hidden()));
    }

    int largestLayer() {
        return layers.stream().mapToInt(Layer::size).max().orElse(0);
    }

    /** The bias and the inputs. */
    int sources() {
        return 1 + topology.inputs();
    }

    /** A hidden unit's column, which is also its line of activations. The outputs' lines follow. */
    int column(int unit) {
        return Sizes.roundUp(sources(), 4) + unit;
    }

    /** The matrix's rows. */
    int units() {
        return topology.hidden() + topology.outputs();
    }

    int pitch() {
        return Sizes.roundUp(column(topology.hidden()), 4);
    }

    long matrixSize() {
        return (long) units() * pitch();
    }

    int embeddingWeights() {
        return topology.parameters() - topology.connections();
    }

    /** The numbers from one member to the next. */
    long size() {
        return matrixSize() + Sizes.roundUp(embeddingWeights(), 4);
    }

    /** The kernels' struct Parameters. */
    Fields fields(long weights) {
        return new Fields().add(weights, size(), topology.hidden(), units(), pitch());
    }

    /** Copies one member's parameters to the device. */
    void upload(Session session, double[] parameters, long address) {
        Packet packet = session.packet();
        packet.extend(size() * session.width());
        for (int index = 0; index < size(); index++) {
            packet.set(0, index, 0);
        }
        forEachParameter((onHost, onDevice) -> packet.set(0, onDevice, parameters[onHost]));
        session.device().upload(packet.bytes(), address);
    }

    /** Copies one member's parameters, or their gradient, from the device. */
    void download(Session session, long address, double[] parameters) {
        Packet packet = session.receive(address, size() * session.width());
        forEachParameter((onHost, onDevice) -> parameters[onHost] = packet.get(onDevice));
    }

    private interface Positions {
        void accept(int onHost, int onDevice);
    }

    private void forEachParameter(Positions action) {
        int[] fanIns = topology.fanIns();
        int sources = sources();
        int gap = column(0) - sources;
        int pitch = pitch();
        int next = 0;
        for (int unit = 0; unit < fanIns.length; unit++) {
            for (int from = 0; from < fanIns[unit]; from++) {
                action.accept(next++, unit * pitch + from + (from < sources ? 0 : gap));
            }
        }
        for (int weight = 0, count = embeddingWeights(); weight < count; weight++) {
            action.accept(next++, fanIns.length * pitch + weight);
        }
    }
}
