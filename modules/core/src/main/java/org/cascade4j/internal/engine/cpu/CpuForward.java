package org.cascade4j.internal.engine.cpu;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cascade4j.internal.engine.common.Arena;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.spi.engine.Forward;

/** Bulk prediction by the forward half of the whole-network pass. */
public final class CpuForward implements Forward {
    private static final int WIDTH = 256;

    private final Arena arena;
    private final Worker worker;
    private final Matrix tile;
    private final List<Matrix> weights = new ArrayList<>();
    private final List<Worker.Layer[]> layers = new ArrayList<>();
    private final float[] row = new float[WIDTH];

    /** Copies the weights into arrays of the arena, which {@link #close} closes. */
    public CpuForward(Network network, Arena arena) {
        this.arena = arena;
        Topology topology = network.topology();
        int units = topology.hidden() + topology.outputs();
        UnitGroups groups = new UnitGroups(topology);
        worker = new Worker(arena, new Objective(network.output(), 0), topology.outputs(), WIDTH);
        worker.reserve(units);
        tile = new NativeBuffer(arena, (1L + topology.inputs()) * WIDTH).matrix(0, WIDTH);
        Arrays.fill(row, 1);
        tile.block().write(0, row, WIDTH);
        for (int member = 0; member < network.members(); member++) {
            NativeBuffer own = new NativeBuffer(arena, (long) units * topology.units());
            double[] packed = network.member(member).weights();
            for (int group = 0; group < groups.count(); group++) {
                groups.spread(group, packed, own);
            }
            weights.add(own.matrix(0, topology.units()));
            layers.add(Worker.Layer.of(topology, weights.get(member)));
        }
    }

    @Override
    public int width() {
        return WIDTH;
    }

    @Override
    public void sums(float[][] inputs, float[][] sums) {
        for (int input = 0; input < inputs.length; input++) {
            tile.block().write(tile.index(1 + input, 0), inputs[input], WIDTH);
        }
        for (float[] sum : sums) {
            Arrays.fill(sum, 0);
        }
        for (int member = 0; member < weights.size(); member++) {
            Matrix own = worker.forward(tile, weights.get(member), 1 + inputs.length, layers.get(member));
            for (int output = 0; output < sums.length; output++) {
                own.block().read(own.index(output, 0), row, WIDTH);
                FloatMath.addTimes(sums[output], 1f / weights.size(), row);
            }
        }
    }

    @Override
    public void close() {
        arena.close();
    }
}
