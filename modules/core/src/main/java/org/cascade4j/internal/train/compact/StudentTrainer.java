package org.cascade4j.internal.train.compact;

import java.util.List;
import java.util.random.RandomGenerator;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Warning;
import org.cascade4j.internal.boosting.BinnedFeatures;
import org.cascade4j.internal.boosting.GradientBooster;
import org.cascade4j.internal.boosting.HostTreePass;
import org.cascade4j.internal.boosting.Regularisation;
import org.cascade4j.internal.boosting.RowLoss;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.engine.EngineListener;
import org.cascade4j.internal.engine.EngineSession;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.plan.MonotoneDirections;
import org.cascade4j.internal.plan.TreePlan;
import org.cascade4j.internal.train.auto.LayerGrower;
import org.cascade4j.internal.train.auto.StageRows;
import org.cascade4j.internal.train.auto.StageRunner;
import org.cascade4j.internal.train.fit.BFloat16Rounding;
import org.cascade4j.internal.train.fit.TrainingProblem;
import org.cascade4j.internal.train.growth.WorkCounter;
import org.cascade4j.spi.engine.TreePass;
import org.cascade4j.spi.engine.Workload;
import org.jspecify.annotations.Nullable;

/** A transfer set on an engine, on which networks of one preprocessor are trained, and then given rules. */
final class StudentTrainer implements AutoCloseable {
    private static final int MAX_DEPTH = 5;
    private static final int MIN_DEPTH = 2;

    /** Rules are made shallower until so many of them fit. */
    private static final int WANTED_RULES = 30;

    /** The targets have no noise, so a rule takes a long step and sees every feature. */
    private static final double RULE_RATE = 0.4;

    private static final Regularisation NO_NOISE = new Regularisation(1, 1, 1, 0);

    private static final int RULES_PER_CHECK = 5;
    private static final int PATIENCE = 15;

    private final TrainingProblem problem;
    private final TransferSet transfer;
    private final Preprocessor preprocessor;
    private final MonotoneDirections directions;
    private final EngineSession engines;
    private final StageRows rows;
    private final StageRunner stages;
    private final WorkCounter work;
    private @Nullable BinnedFeatures binned;

    /** A network with its rules, and what they lose beyond their teacher. */
    record Student(Cascade model, double excessLoss) {
        int ruleBytes() {
            return model.trees().stream()
                    .mapToInt(rule -> CompiledSize.ofRule(rule.features().length, rule.outputs()))
                    .sum();
        }
    }

    /** The settings are those of auto's stages. The rows are all here, so they go to one device, and what was asked for shards does not apply. */
    StudentTrainer(
            TrainingProblem problem,
            TransferSet transfer,
            Preprocessor preprocessor,
            Settings settings,
            WorkCounter work) {
        this.problem = problem;
        this.transfer = transfer;
        this.preprocessor = preprocessor;
        this.work = work;
        directions = MonotoneDirections.of(problem.splits().train().columns(), preprocessor.encoders());
        Rows inputs = transfer.networkRows(preprocessor);
        Settings oneDevice = problem.requested().without(Setting.GPUS);
        engines = new EngineSession(
                problem.splits().sharded() == null ? oneDevice : oneDevice.without(Setting.ENGINE),
                new Workload(
                        Workload.Kind.STAGES,
                        inputs.size(),
                        empty(),
                        problem.settings().get(Setting.MAX_UNITS),
                        1,
                        problem.settings().get(Setting.PRECISION)),
                inputs,
                transfer.objective(),
                new EngineListener() {
                    @Override
                    public void warn(Warning warning) {
                        problem.monitor().warn(warning);
                    }
                });
        rows = StageRows.single(engines, inputs, transfer.train(), transfer.validation());
        stages = new StageRunner(settings, rows, directions.ofInputs(preprocessor), work, problem.threads());
    }

    Preprocessor preprocessor() {
        return preprocessor;
    }

    Topology empty() {
        return new Topology(preprocessor.inputs().size(), List.of(), transfer.outputs());
    }

    Network constant() {
        return Network.constant(
                empty(),
                preprocessor.targets().output(),
                new RowLoss(transfer.objective(), transfer.outputs()).bestConstant(transfer.targets()));
    }

    /** Trains the whole network for this many times a stage's steps. */
    StageRunner.Outcome train(Network network, double stepShare, RandomGenerator random) {
        return stages.grow(
                network, stepShare, network.topology().hidden() == 0 ? LayerGrower.FIRST_STAGE_RATE : 1, random);
    }

    /**
     * Rounds the network's weights, boosts rules on what it then leaves, and keeps them while they earn their bytes. They are the quickest way to a
     * fair model, so a time limit bounds them only through the rows.
     *
     * @param batchRows the most rows that a rule learns from
     */
    Student withRules(Network network, ByteBudget budget, int batchRows) {
        Cascade model = BFloat16Rounding.of(new Cascade(preprocessor, network, List.of()));
        double[] sums = problem.predictions(engines.engine()).flatSums(model, transfer.rows());
        Student best = new Student(model, transfer.excessLoss(sums));
        int depth = MAX_DEPTH;
        while (depth > MIN_DEPTH && budget.bytes() < WANTED_RULES * CompiledSize.ofRule(depth, transfer.outputs())) {
            depth--;
        }
        int size = CompiledSize.ofRule(depth, transfer.outputs());
        int limit =
                Math.min(problem.settings().find(Setting.RULE_TREES).orElse(Integer.MAX_VALUE), budget.bytes() / size);
        if (limit <= 0 || best.excessLoss() < budget.price() * size || binned().count() == 0) {
            return best;
        }
        try (WorkerPool pool = new WorkerPool(problem.threads());
                TreePass pass = engines.openTrees(
                        binned().with(transfer.targets(), sums, transfer.objective()),
                        some -> new HostTreePass(some, pool))) {
            GradientBooster booster = new GradientBooster(
                    binned().binning(),
                    pass,
                    pool,
                    transfer.outputs(),
                    transfer.train(),
                    new GradientBooster.Options(depth, RULE_RATE, batchRows, NO_NOISE, 0));
            for (int count = 1, kept = 0;
                    count <= limit && count - kept <= PATIENCE && !work.isInterrupted();
                    count++) {
                booster.grow();
                work.working("boosting rules", (double) count / limit);
                if (count % RULES_PER_CHECK == 0 || count == limit) {
                    double excess = booster.loss(transfer.validation())
                                    / transfer.validation().count()
                            - transfer.leastLoss();
                    if (excess < best.excessLoss() - budget.price() * size * (count - kept)) {
                        best = new Student(new Cascade(model.preprocessor(), model.network(), booster.trees()), excess);
                        kept = count;
                    }
                }
            }
        }
        return best;
    }

    private BinnedFeatures binned() {
        if (binned == null) {
            int[] maxBins = TreePlan.maxBins(
                    preprocessor.encoders(),
                    feature -> feature != preprocessor.targets().exposureFeature());
            binned = BinnedFeatures.of(transfer.view(), feature -> maxBins[feature], directions::ofFeature);
        }
        return binned;
    }

    @Override
    public void close() {
        rows.close();
    }
}
