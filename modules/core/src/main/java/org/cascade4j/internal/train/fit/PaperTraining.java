package org.cascade4j.internal.train.fit;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.cascade4j.Algorithm;
import org.cascade4j.Engine;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Victory;
import org.cascade4j.internal.boosting.RowLoss;
import org.cascade4j.internal.boosting.TargetMatrix;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.engine.EngineSession;
import org.cascade4j.internal.engine.common.MemoryBudget;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.plan.PreprocessedRows;
import org.cascade4j.internal.plan.Splits;
import org.cascade4j.internal.train.growth.Cascor;
import org.cascade4j.internal.train.growth.Casper;
import org.cascade4j.internal.train.growth.Checkpoint;
import org.cascade4j.internal.train.growth.EngineRows;
import org.cascade4j.internal.train.growth.Grower;
import org.cascade4j.internal.train.growth.GrowthLoop;
import org.cascade4j.internal.train.growth.GrowthProgress;
import org.cascade4j.internal.train.growth.NetworkRows;
import org.cascade4j.internal.train.growth.StageTrainer;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.engine.Workload;
import org.jspecify.annotations.Nullable;

/** Runs Cascade-Correlation, SDCC, Cascade2, Casper or aCasper by full epochs. */
public final class PaperTraining {
    private final TrainingProblem problem;
    private final Rows train;
    private final @Nullable Rows validation;
    private final boolean caches;
    private final int unitsThatFit;
    private final @Nullable ShardEngines shards;
    private @Nullable Engine engineOfShards;

    public PaperTraining(TrainingProblem problem, long availableBytes) {
        this.problem = problem;
        int trainRows = problem.splits().train().size();
        int rows = problem.features().size();
        train = problem.features(0, trainRows);
        validation = rows == trainRows ? null : problem.features(trainRows, rows);
        Algorithm algorithm = problem.settings().get(Setting.ALGORITHM);
        caches = algorithm != Algorithm.CASPER && algorithm != Algorithm.ACASPER;
        Splits.Sharded sharded = problem.splits().sharded();
        shards = sharded == null ? null : new ShardEngines(problem, sharded);
        int fitting = shards != null
                ? shards.unitsThatFit()
                : MemoryBudget.unitsThatFit(
                        rows, problem.empty(), problem.settings().get(Setting.PRECISION), availableBytes);
        unitsThatFit = caches ? fitting : Integer.MAX_VALUE;
    }

    public TrainingProblem.Solution run() {
        Settings settings = problem.settings();
        EngineSession engine = problem.engines(caches ? Workload.Kind.CANDIDATES : Workload.Kind.WHOLE_NETWORK);
        GrowthLoop.Result result = grow(engine, settings, false, problem.paused(), problem::sizeTrained);
        Network network = result.progress().best();
        List<double[]> heldOut = List.of();
        boolean refitted = false;
        List<Cascade> models = List.of();
        if (validation != null) {
            network = problem.work().stopped() ? orConstant(network, validation) : network;
            heldOut = Predictions.EXACT.sums(cascade(network), validation);
            models = Collections.nCopies(heldOut.size(), cascade(network));
            refitted = problem.splits().heldOut()
                    && problem.splits().train().times() != null
                    && !problem.work().stopped();
            network = refitted ? regrown(engine, network) : network;
        }
        int[] heldOutRows =
                IntStream.range(train.size(), problem.features().size()).toArray();
        return new TrainingProblem.Solution(
                cascade(network),
                result,
                engineOfShards == null ? engine.engine() : engineOfShards,
                heldOutRows,
                heldOut,
                models,
                refitted);
    }

    private Cascade cascade(Network network) {
        return new Cascade(problem.preprocessor(), network, List.of());
    }

    /** Random first weights that were cut short can be far worse than no model. */
    private Network orConstant(Network network, Rows rows) {
        TargetCoding coding = problem.preprocessor().targets();
        RowLoss loss = new RowLoss(problem.objective(), coding.outputs());
        double[] constant = loss.bestConstant(TargetMatrix.of(train, coding));
        TargetMatrix targets = TargetMatrix.of(rows, coding);
        List<double[]> sums = Predictions.EXACT.sums(cascade(network), rows);
        return loss.mean(targets, sums::get) <= loss.mean(targets, row -> constant)
                ? network
                : Network.constant(problem.empty(), network.output(), constant);
    }

    /** The latest rows matter most to the future, so the chosen size is grown again on all the rows. */
    private Network regrown(EngineSession engine, Network chosen) {
        Settings fixedSize = problem.settings()
                .with(Setting.MAX_UNITS, chosen.topology().hidden())
                .with(Setting.UNIT_PATIENCE, 0);
        Network network = grow(engine, fixedSize, true, null, size -> {})
                .progress()
                .current()
                .network();
        return problem.work().stopped() ? chosen : network;
    }

    private GrowthLoop.Result grow(
            EngineSession engine,
            Settings settings,
            boolean withHeldOut,
            @Nullable Checkpoint paused,
            Consumer<GrowthProgress> onSize) {
        Function<Grower, GrowthLoop.Result> loop = grower -> {
            Cascade initial = problem.initial();
            return new GrowthLoop(grower, settings, problem.work(), unitsThatFit)
                    .run(problem.empty(), initial == null ? null : initial.network(), paused, onSize);
        };
        return caches
                ? withCascor(engine, settings, withHeldOut, loop)
                : withCasper(engine, settings, withHeldOut, loop);
    }

    private GrowthLoop.Result withCascor(
            EngineSession engine, Settings settings, boolean withHeldOut, Function<Grower, GrowthLoop.Result> loop) {
        Rows rows = trainingRows(withHeldOut);
        int outputs = problem.empty().outputs();
        try (Passes trainPasses = shards == null
                        ? engine.open(problem.networkRows(rows))
                        : onShards(shards.openPasses(withHeldOut));
                Passes validationPasses = validation == null ? null : engine.open(problem.networkRows(validation))) {
            EngineRows trained =
                    new EngineRows(trainPasses, trainingCount(withHeldOut), trainingWeight(withHeldOut), outputs);
            EngineRows checked = validation == null
                    ? null
                    : new EngineRows(
                            requireNonNull(validationPasses), validation.size(), validation.totalWeight(), outputs);
            return loop.apply(new Cascor(settings, trained, checked, targetDeviation(rows), problem.work()));
        }
    }

    private GrowthLoop.Result withCasper(
            EngineSession engine, Settings settings, boolean withHeldOut, Function<Grower, GrowthLoop.Result> loop) {
        Rows held = requireNonNull(validation);
        int outputs = problem.empty().outputs();
        try (BatchRows trainRows = shards == null
                        ? engine.openBatches(problem.networkRows(trainingRows(withHeldOut)))
                        : onShards(shards.openInOrder(withHeldOut));
                BatchPass trainPass = trainRows.newPass(problem.threads());
                BatchRows validationRows = engine.openBatches(problem.networkRows(held));
                BatchPass validationPass = validationRows.newPass(problem.threads())) {
            NetworkRows trained =
                    new NetworkRows(trainPass, trainingCount(withHeldOut), trainingWeight(withHeldOut), outputs);
            NetworkRows checked = new NetworkRows(validationPass, held.size(), held.totalWeight(), outputs);
            return loop.apply(new Casper(settings, new StageTrainer(settings, trained, checked, problem.work())));
        }
    }

    private <T> T onShards(ShardEngines.Opened<T> opened) {
        engineOfShards = opened.engine();
        return opened.rows();
    }

    /** Of a table in shards, these are only a sample. */
    private Rows trainingRows(boolean withHeldOut) {
        return withHeldOut ? problem.features() : train;
    }

    private int trainingCount(boolean withHeldOut) {
        return withHeldOut
                ? problem.splits().totalLearnableRows()
                : problem.splits().totalTrainRows();
    }

    private double trainingWeight(boolean withHeldOut) {
        if (shards == null) {
            return trainingRows(withHeldOut).totalWeight();
        }
        double[] weights = shards.weights();
        return weights[0] + (withHeldOut ? weights[1] : 0);
    }

    private double targetDeviation(Rows rows) {
        return problem.settings().get(Setting.VICTORY) == Victory.INDEX
                ? new PreprocessedRows(rows, problem.preprocessor()).targetDeviation()
                : 0;
    }
}
