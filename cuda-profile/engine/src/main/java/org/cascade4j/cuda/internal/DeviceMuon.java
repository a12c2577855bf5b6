package org.cascade4j.cuda.internal;

import java.util.stream.LongStream;
import org.cascade4j.cuda.internal.WeightLayout.Layer;
import org.cascade4j.internal.engine.common.Muon;
import org.cascade4j.spi.engine.StagePlan;

/** {@link Muon} for every member, with its state on the device. Its launches do not grow with members or layers. */
final class DeviceMuon {
    /** As in update.cu's ShrinkInputs. */
    private static final int INPUTS_PER_BLOCK = 8;

    private final Session session;
    private final WeightLayout layout;
    private final int members;
    private final StagePlan.Rates options;
    private final DeviceOrthogonaliser orthogonaliser;
    private final long momentum;
    private final long squares;
    private final long units;

    DeviceMuon(Session session, WeightLayout layout, int members, StagePlan.Rates options) {
        this.session = session;
        this.layout = layout;
        this.members = members;
        this.options = options;
        orthogonaliser = new DeviceOrthogonaliser(
                session, members * layout.hiddenLayers().size(), layout.largestLayer(), layout.pitch());
        momentum = session.zeros(members * layout.size());
        squares = session.zeros(members * layout.size());
        LongStream.Builder table = LongStream.builder();
        long firstRow = 0;
        for (Layer layer : layout.hiddenLayers()) {
            double length = Muon.STEP_SIZE * Math.sqrt(Math.max(layer.size(), layout.sources() + layer.start()));
            for (int unit = 0; unit < layer.size(); unit++) {
                table.add(firstRow + unit).add(layer.columns()).add(Double.doubleToRawLongBits(length));
            }
            firstRow += layout.largestLayer();
        }
        session.packet().integers(table.build());
        units = session.store();
    }

    static long numbers(WeightLayout layout, int members) {
        return 2L * members * layout.size()
                + DeviceOrthogonaliser.numbers(
                        members * layout.hiddenLayers().size(), layout.largestLayer(), layout.pitch());
    }

    /** The correction of Adam's rate for its moments' start at zero, at a step counted from 0. */
    static double correction(int step) {
        return Math.sqrt(1 - StrictMath.pow(Muon.SQUARES_MOMENTUM, step + 1.0))
                / (1 - StrictMath.pow(Muon.MOMENTUM, step + 1.0));
    }

    /** Forgets the steps so far. */
    void clear() {
        session.device().zero(momentum, members * layout.size() * session.width());
        session.device().zero(squares, members * layout.size() * session.width());
    }

    /** Queues a step. The rates are the address of update.cu's struct Rates. */
    void step(long weights, long gradient, long rates) {
        session.forEach(
                Kernel.MOMENTUM,
                members * layout.size(),
                layout.fields(weights)
                        .add(directions(orthogonaliser.matrices()))
                        .add(rates, gradient, momentum, squares)
                        .addDoubles(Muon.MOMENTUM, Muon.SQUARES_MOMENTUM, Muon.EPSILON)
                        .addDoubles(options.outputRate(), options.embeddingRate(), options.embeddingDecay()));
        int hidden = layout.topology().hidden();
        if (hidden > 0) {
            orthogonaliser.normalise();
            session.forEach(
                    Kernel.STEP_LAYERS,
                    (long) members * hidden * layout.pitch(),
                    layout.fields(weights)
                            .add(directions(orthogonaliser.iterate()))
                            .add(rates));
        }
        int inputs = layout.topology().inputs();
        session.launch(
                Kernel.SHRINK_INPUTS,
                members * Sizes.parts(inputs, INPUTS_PER_BLOCK),
                Device.THREADS * session.width(),
                layout.fields(weights).add(rates, inputs).addDoubles(options.sparsity(), Muon.EPSILON));
    }

    /** The kernels' struct Directions. */
    private Fields directions(long first) {
        return new Fields()
                .add(first, (long) layout.hiddenLayers().size() * layout.largestLayer() * layout.pitch(), units);
    }
}
