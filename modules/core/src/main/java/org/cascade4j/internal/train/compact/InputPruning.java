package org.cascade4j.internal.train.compact;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.ScaledInput;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.util.Vectors;

/** Chooses a student's inputs, among its features and their bins, by what a first small network loses without each. */
final class InputPruning {
    /** An input is priced as if so many hidden units saw it, or one for every so many bytes if that is fewer. */
    private static final int USUAL_UNITS = 32;

    private static final int BYTES_PER_UNIT = 400;

    /** The inputs and their weights take at most this share of the bytes. */
    private static final double SHARE = 0.4;

    /** An input must also beat the hidden units that its bytes would buy. The first of those remove the probe's loss at about this many times the budget's mean rate. */
    private static final double UNITS_GAIN = 4;

    private InputPruning() {}

    /** The preprocessor with those of the probe's inputs that are worth their bytes, and at least one. */
    static Preprocessor of(Cascade probe, TransferSet transfer, ByteBudget budget, int maxUnits) {
        Preprocessor all = probe.preprocessor();
        Probe probed = new Probe(probe, transfer);
        double[] worth = probed.lossWithoutEach();

        double price = Math.max(budget.price(), UNITS_GAIN * probed.loss() / budget.bytes());
        BitSet indicators = CompiledSize.indicators(all.encoders());
        int units = Math.min(maxUnits, Math.min(USUAL_UNITS, budget.bytes() / BYTES_PER_UNIT));
        List<Integer> offered = IntStream.range(0, worth.length).boxed().toList();
        List<Integer> chosen = new ByteBudget(budget.bytes(), units == 0 ? budget.price() : price)
                .share(units == 0 ? 1 - SHARE / 2 : SHARE)
                .choose(
                        offered,
                        input -> CompiledSize.ofInput(
                                indicators.get(all.inputs().get(input).feature()), units + transfer.outputs()),
                        input -> worth[input]);
        List<ScaledInput> inputs = (chosen.isEmpty() ? List.of(Vectors.argMax(worth, 0, worth.length)) : chosen)
                .stream().sorted().map(all.inputs()::get).toList();
        return new Preprocessor(all.columns(), all.encoders(), inputs, List.of(), all.targets());
    }

    /** The first network on the validation rows. */
    private static final class Probe {
        private final Network network;
        private final TransferSet transfer;
        private final double[][] tile;

        Probe(Cascade model, TransferSet transfer) {
            this.transfer = transfer;
            network = model.network();
            tile = network.newTile(transfer.validation().count());
            List<ScaledInput> inputs = model.preprocessor().inputs();
            for (int i = 0; i < inputs.size(); i++) {
                inputs.get(i)
                        .encode(transfer.rows().inputColumns()[inputs.get(i).feature()], tile[1 + i]);
            }
        }

        double loss() {
            double[][] sums = network.sums(tile, new int[0][]);
            double[] flat = new double[tile[0].length * sums.length];
            Arrays.setAll(flat, at -> sums[at % sums.length][at / sums.length]);
            return transfer.excessLoss(flat);
        }

        /** What is added to it when an input is held at its mean. */
        double[] lossWithoutEach() {
            double whole = loss();
            double[] worth = new double[network.topology().inputs()];
            for (int i = 0; i < worth.length; i++) {
                double[] own = tile[1 + i];
                tile[1 + i] =
                        Vectors.filled(own.length, Arrays.stream(own).average().orElseThrow());
                worth[i] = loss() - whole;
                tile[1 + i] = own;
            }
            return worth;
        }
    }
}
