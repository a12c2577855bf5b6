package org.cascade4j.internal.train.growth;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.cascade4j.Algorithm;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Loss;
import org.cascade4j.Output;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Victory;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.train.optimise.UpdateRule;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.spi.engine.ErrorSums;
import org.jspecify.annotations.Nullable;

/**
 * Cascade-Correlation (Fahlman and Lebiere 1990), its sibling/descendant form (Baluja and Fahlman 1994) and Cascade2,
 * which differ only in their {@link CandidatePool}.
 *
 * <p>The residual is centred once for each unit, which gives the score of the 1994 paper's equation 1, over Q, with no
 * need for a candidate's mean. Softmax and logistic outputs, RPROP and validation rows are beyond the papers.
 */
public final class Cascor implements Grower {
    private static final String STEPS = "steps";
    private static final String SLOPES = "slopes";
    /** The output weights of the last epoch, before its update: the residual is theirs. */
    private static final String MEASURED = "measured_weights";
    /** The layers of an {@link InstallOrder} that is not the network's own. The other arrays are in that order too. */
    private static final String LAYERS = "installed_layers";

    /** An output phase that multiplies the error by this much has diverged, even if it is still finite. */
    private static final double RUNAWAY = 1e6;

    private final Settings settings;
    private final EngineRows train;
    private final @Nullable EngineRows validation;
    private final double targetDeviation;
    private final WorkCounter work;
    /** The layers of the units that the engines have, in their order. */
    private List<Integer> cached = List.of();

    /** The deviation is the sample deviation of all training targets together. */
    public Cascor(
            Settings settings,
            EngineRows train,
            @Nullable EngineRows validation,
            double targetDeviation,
            WorkCounter work) {
        this.settings = settings;
        this.train = train;
        this.validation = validation;
        this.targetDeviation = targetDeviation;
        this.work = work;
    }

    @Override
    public GrowthState first(Topology topology, RandomGenerator random) {
        double[] weights = Vectors.uniform(topology.connections(), settings.get(Setting.WEIGHT_RANGE), random);
        Network network = new Network(topology, settings.get(Setting.OUTPUT), weights);
        return trainOutputs(
                network, InstallOrder.of(topology), new double[weights.length], new double[weights.length], null);
    }

    @Override
    public GrowthState retrain(Network saved, RandomGenerator random) {
        InstallOrder order = new InstallOrder(1 + saved.topology().inputs(), cached).extendedTo(saved.topology());
        cacheUnits(saved, order);
        int weights = saved.outputWeights().length;
        return trainOutputs(saved, order, new double[weights], new double[weights], null);
    }

    @Override
    public GrowthState next(GrowthState current, RandomGenerator random) {
        Network network = current.network();
        InstallOrder order = orderOf(current);
        cacheUnits(network, order);
        train.passes().keepResidual(current.carried(MEASURED), settings.get(Setting.ALGORITHM) == Algorithm.CASCADE2);
        CandidatePool pool = new CandidatePool(train, network.topology(), order, settings, random);
        trainCandidates(pool);
        network = pool.addBestTo(network);
        order = order.withUnit(pool.bestLayer());
        cacheUnits(network, order);
        work.check(
                order.units() - order.hiddenFrom(pool.bestLayer()).length,
                train.rows() + (validation == null ? 0 : validation.rows()));

        double[] zeros = new double[network.topology().outputs()];
        GrowthState grown = trainOutputs(
                network,
                order,
                Vectors.appendColumn(current.carried(STEPS), zeros),
                Vectors.appendColumn(current.carried(SLOPES), zeros),
                pool.bestScore());
        return order.equals(InstallOrder.of(network.topology()))
                ? grown
                : grown.carrying(
                        LAYERS,
                        order.layers().stream().mapToDouble(layer -> layer).toArray());
    }

    private static InstallOrder orderOf(GrowthState state) {
        InstallOrder own = InstallOrder.of(state.network().topology());
        if (!state.carry().containsKey(LAYERS)) {
            return own;
        }
        List<Integer> layers = Arrays.stream(state.carried(LAYERS))
                .mapToObj(layer -> (int) layer)
                .toList();
        if (!layers.stream().sorted().toList().equals(own.layers())) {
            throw new InvalidInputException("the checkpoint is damaged: " + LAYERS + " does not fit its network");
        }
        return new InstallOrder(own.firstHidden(), layers);
    }

    private void trainCandidates(CandidatePool pool) {
        work.epoch(pool.connections(), train.rows());
        Stagnation stagnation = new Stagnation(settings.get(Setting.CANDIDATE_CHANGE), settings);
        boolean done = work.stopped();
        while (!done) {
            double score = pool.epoch();
            work.epoch(2 * pool.connections(), train.rows());
            done = stagnation.reached(score) || work.stopped();
        }
    }

    private GrowthState trainOutputs(
            Network network, InstallOrder order, double[] steps, double[] slopes, @Nullable Double unitScore) {
        double[] weights = order.toEngine(network.outputWeights());
        double[] measured = new double[weights.length];
        double[] gradient = new double[weights.length];
        double epsilon = settings.get(Setting.OUTPUT_EPSILON) / train.weight();
        UpdateRule rule = UpdateRules.of(settings, epsilon, settings.get(Setting.OUTPUT_DECAY), steps, slopes);
        Stagnation stagnation = new Stagnation(settings.get(Setting.OUTPUT_CHANGE), settings);
        Predicate<ErrorSums> victoryTest = victoryTest();

        boolean squared = settings.find(Setting.LOSS).orElse(Loss.SQUARED).equals(Loss.SQUARED);
        double firstError = Double.NaN;
        boolean victory = false;
        boolean done = false;
        while (!done) {
            ErrorSums errors = EngineRows.finite(train.passes().outputs(weights, gradient));
            work.epoch(2L * weights.length, train.rows());
            System.arraycopy(weights, 0, measured, 0, weights.length);
            firstError = Double.isNaN(firstError) ? train.meanError(errors) : firstError;
            victory = victoryTest.test(errors);
            if (!victory) {
                rule.step(weights, gradient);
            }
            done = victory || stagnation.reached(squared ? errors.squared() : errors.loss()) || work.stopped();
        }

        ErrorSums trained = measure(train, weights);
        double trainError = train.meanError(trained);
        if (trainError > RUNAWAY * Math.max(firstError, 1) || !Vectors.allFinite(weights)) {
            throw EngineRows.diverged();
        }
        Network result = network.withOutputWeights(order.toNetwork(weights));
        Map<String, double[]> carry = Map.of(STEPS, steps, SLOPES, slopes, MEASURED, measured);
        int hidden = network.topology().hidden();
        if (validation == null) {
            work.record(hidden, train.meanLoss(trained), null, unitScore);
            return new GrowthState(result, trainError, null, null, null, victory, carry);
        }
        ErrorSums checked = measure(validation, weights);
        work.record(hidden, train.meanLoss(trained), validation.meanLoss(checked), unitScore);
        return new GrowthState(
                result,
                trainError,
                validation.meanError(checked),
                validation.criterion(checked, settings),
                null,
                victory,
                carry);
    }

    private Predicate<ErrorSums> victoryTest() {
        double score = settings.get(Setting.SCORE_THRESHOLD);
        double index = settings.get(Setting.INDEX_THRESHOLD);
        return switch (settings.get(Setting.VICTORY)) {
            case NONE -> errors -> false;
            case BITS -> errors -> errors.worst() <= score;
            case INDEX -> errors -> Math.sqrt(train.meanError(errors)) <= index * targetDeviation;
        };
    }

    static boolean continuousTargets(Settings settings) {
        Victory victory = settings.get(Setting.VICTORY);
        return victory == Victory.INDEX || (victory == Victory.NONE && settings.get(Setting.OUTPUT) == Output.LINEAR);
    }

    private ErrorSums measure(EngineRows rows, double[] outputWeights) {
        work.check(outputWeights.length, rows.rows());
        return rows.passes().outputs(outputWeights, null);
    }

    /** Installs the units that the engines lack: the newest, or all of them after a pause. */
    private void cacheUnits(Network network, InstallOrder order) {
        for (InstallOrder.Unit unit : order.hiddenUnits(network, cached.size())) {
            if (!Vectors.allFinite(unit.weights())) {
                throw EngineRows.diverged();
            }
            train.passes().install(unit.weights(), unit.activation());
            if (validation != null) {
                validation.passes().install(unit.weights(), unit.activation());
            }
        }
        cached = order.layers();
    }
}
