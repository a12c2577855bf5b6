package org.cascade4j.internal.train.compact;

import java.util.Comparator;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.cascade4j.Activation;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.train.auto.LayerGrower;
import org.cascade4j.internal.train.auto.StageRunner;
import org.cascade4j.internal.train.growth.Grower;
import org.cascade4j.internal.train.growth.GrowthState;

/**
 * Grows one cascade, in which three kinds of unit compete for the bytes. For each new layer there is a candidate of each activation function,
 * which trains with the whole network, as a unit of Casper's does. The one that leaves least error then meets the threshold rules: every size
 * gets as many of those as its remaining bytes hold, and is judged by its error with them, plus the price of all its bytes.
 */
final class StudentGrower implements Grower {
    private static final int MIN_LAYER = 4;

    /** The first layer has a unit for every so many bytes, within these bounds. Each later one doubles the units. */
    private static final int BYTES_PER_FIRST_UNIT = 1000;

    private static final int MAX_FIRST_LAYER = 16;

    /** The rules that only judge a size learn from so many rows each. */
    private static final int TRIAL_BATCH_ROWS = 16_000;

    private final StudentTrainer trainer;
    private final Settings settings;
    private final ByteBudget budget;
    private final int trends;

    /** The budget is for the network and the rules. The network will be given so many trends as inputs. */
    StudentGrower(StudentTrainer trainer, Settings settings, ByteBudget budget, int trends) {
        this.trainer = trainer;
        this.settings = settings;
        this.budget = budget;
        this.trends = trends;
    }

    @Override
    public GrowthState first(Topology topology, RandomGenerator random) {
        return judged(trainer.train(trainer.constant(), LayerGrower.FIRST_STAGE_SHARE, random));
    }

    @Override
    public GrowthState retrain(Network saved, RandomGenerator random) {
        return judged(trainer.train(saved, 1, random));
    }

    @Override
    public GrowthState next(GrowthState current, RandomGenerator random) {
        int size = nextLayer(current.network().topology());
        return judged(settings.get(Setting.ACTIVATIONS).stream()
                .sorted()
                .map(activation ->
                        trainer.train(LayerGrower.withLayer(current.network(), size, activation, random), 1, random))
                .min(Comparator.comparingDouble(StageRunner.Outcome::validationLoss))
                .orElseThrow());
    }

    @Override
    public boolean isFull(Topology topology) {
        return nextLayer(topology) < Math.min(MIN_LAYER, settings.get(Setting.MAX_UNITS) - topology.hidden());
    }

    private int nextLayer(Topology topology) {
        int first = Math.max(MIN_LAYER, Math.min(budget.bytes() / BYTES_PER_FIRST_UNIT, MAX_FIRST_LAYER));
        int size = Math.min(
                Math.max(first, Math.min(topology.hidden(), LayerGrower.MAX_LAYER)),
                settings.get(Setting.MAX_UNITS) - topology.hidden());
        while (size > 0 && forRules(topology.withLayer(size, Activation.RELU)).bytes() < 0) {
            size--;
        }
        return size;
    }

    /** What a network of this shape leaves. */
    private ByteBudget forRules(Topology topology) {
        return budget.less(CompiledSize.ofNetwork(topology, trainer.preprocessor(), trends));
    }

    private GrowthState judged(StageRunner.Outcome outcome) {
        ByteBudget left = forRules(outcome.network().topology());
        StudentTrainer.Student student = trainer.withRules(outcome.network(), left, TRIAL_BATCH_ROWS);
        int bytes = budget.bytes() - left.bytes() + student.ruleBytes();

        return new GrowthState(
                outcome.network(),
                outcome.trainError(),
                outcome.validationError(),
                student.excessLoss() + budget.price() * bytes,
                null,
                false,
                Map.of());
    }
}
