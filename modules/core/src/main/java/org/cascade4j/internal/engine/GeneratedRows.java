package org.cascade4j.internal.engine;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.network.Topology;

/** Random rows that suit a network, each made from its number when it is read. One target is 1, and the rest are 0. */
public record GeneratedRows(int size, Topology topology) implements Rows {
    @Override
    public int inputs() {
        return topology.denseInputs() + topology.embeddings().size();
    }

    @Override
    public int targets() {
        return topology.outputs();
    }

    @Override
    public void read(int row, double[] inputs, double[] targets) {
        SplittableRandom random = new SplittableRandom(row);
        int dense = topology.denseInputs();
        Arrays.setAll(
                inputs,
                i -> i < dense
                        ? random.nextDouble(-1, 1)
                        : random.nextInt(topology.embeddings().get(i - dense).size()));
        Arrays.fill(targets, 0);
        targets[random.nextInt(targets.length)] = 1;
    }

    @Override
    public double weight(int row) {
        return 1;
    }
}
