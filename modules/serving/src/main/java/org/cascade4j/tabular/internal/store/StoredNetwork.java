package org.cascade4j.tabular.internal.store;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.cascade4j.Activation;
import org.cascade4j.Output;
import org.cascade4j.internal.model.network.Embedding;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;

/**
 * A network as files hold it.
 *
 * @param inputs the dense inputs and the entries of the embeddings' vectors together
 * @param weights of each member in turn
 */
record StoredNetwork(
        int inputs,
        List<StoredEmbedding> embeddings,
        List<Integer> layers,
        List<Activation> activations,
        int outputs,
        Output output,
        PackedNumbers weights) {
    record StoredEmbedding(int size, int width) {}

    static StoredNetwork of(Network network) {
        Topology shape = network.topology();
        return new StoredNetwork(
                shape.inputs(),
                shape.embeddings().stream()
                        .map(embedding -> new StoredEmbedding(embedding.size(), embedding.width()))
                        .toList(),
                shape.layers(),
                shape.activations(),
                shape.outputs(),
                network.output(),
                PackedNumbers.of(network.weights()));
    }

    Network toNetwork() {
        List<Embedding> tables = embeddings.stream()
                .map(embedding -> new Embedding(embedding.size, embedding.width))
                .toList();
        return new Network(
                new Topology(inputs, layers, activations, outputs, tables), requireNonNull(output), weights.finite());
    }
}
