package org.cascade4j.internal.train.auto;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Activation;
import org.cascade4j.Engine;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.boosting.RowLoss;
import org.cascade4j.internal.boosting.TargetMatrix;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.engine.EngineSession;
import org.cascade4j.internal.engine.common.MemoryBudget;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.ObliviousTree;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.plan.Splits;
import org.cascade4j.internal.train.fit.Predictions;
import org.cascade4j.internal.train.fit.TrainingProblem;
import org.cascade4j.internal.train.growth.Grower;
import org.cascade4j.internal.train.growth.GrowthLoop;
import org.cascade4j.spi.engine.Workload;
import org.jspecify.annotations.Nullable;

/**
 * The default algorithm. It grows an ensemble of ReLU cascades, boosts trees from a part of their sums, and sets the outputs' weights
 * on the two from held-out rows. The networks and the trees each end by learning from the rows that they held out.
 */
public final class AutoTraining {
    /** Under a time limit, the networks leave this share of the time for the trees. */
    private static final double TREE_TIME = 0.35;

    private final TrainingProblem problem;
    private final Settings settings;
    private final RowLayout layout;
    private final Rows features;
    private final TargetMatrix targets;
    private final TargetMatrix validationTargets;
    private final RowLoss loss;
    private final double[] constant;

    public AutoTraining(TrainingProblem problem, long availableBytes) {
        this.problem = problem;
        settings = problem.settings();
        MemoryBudget.requireRoomForBatches(
                problem.features().size(),
                problem.preprocessor().networkRowWidth(),
                largest(problem.empty(), settings),
                settings,
                availableBytes);
        layout = new RowLayout(problem.splits(), settings.get(Setting.MEMBERS), settings.get(Setting.SEED));
        features = layout.arrange(problem.features());
        TargetCoding coding = problem.preprocessor().targets();
        TargetMatrix inFileOrder = TargetMatrix.of(problem.splits().all(), coding);
        targets = inFileOrder.select(features.size(), layout::rowAt);
        int[] positions = layout.validationPositions();
        validationTargets = targets.select(positions.length, i -> positions[i]);
        loss = new RowLoss(problem.objective(), coding.outputs());
        constant = loss.bestConstant(inFileOrder.select(problem.splits().train().size(), row -> row));
    }

    /** A bound on the network's size: every unit as a layer of its own. */
    private static Topology largest(Topology empty, Settings settings) {
        int units = Math.min(settings.get(Setting.MAX_UNITS), 1024);
        return new Topology(
                empty.inputs(),
                Collections.nCopies(units, 1),
                Collections.nCopies(units, Activation.RELU),
                empty.outputs(),
                empty.embeddings());
    }

    public TrainingProblem.Solution run() {
        EngineSession engines = problem.engines(Workload.Kind.STAGES);

        boolean boosts = settings.get(Setting.RULE_TREES) > 0;
        Networks networks = problem.work().leaving(boosts ? TREE_TIME : 0, () -> grow(savedNetwork(), engines));
        problem.monitor().phase("boost");
        double treesStart = problem.plan().trees().networkShare();
        List<ObliviousTree> saved = savedTrees(networks.validationSums(), treesStart);
        TreeBoosting.Trees trees = boosts ? boostTrees(networks, treesStart, saved, engines) : null;

        problem.monitor().phase("finish");
        double[] treeSums = trees == null ? null : validationSums(saved, trees);
        // On the latest rows a factor above 1 would make up for a trend, which the refitted model then has itself.
        double maxTotal = problem.splits().train().times() == null ? Blend.MAX_TOTAL : 1;
        Blend blend =
                Blend.fit(loss, validationTargets, constant, networks.validationSums(), treeSums, treesStart, maxTotal);
        // Trees that had no time for their refit go with the network that they started from.
        boolean refitted =
                networks.isRefitted() && (trees == null || trees.isRefitted() || treesStart * blend.trees() == 0);
        Cascade cascade = new Cascade(
                problem.preprocessor(),
                blend.network() == 0
                        ? flat()
                        : blend.applyTo(refitted ? networks.refitted() : networks.validated(), constant),
                trees(saved, trees == null ? List.of() : trees.averaged(), blend));
        int[] heldOut = layout.holdsRowsOut()
                ? Arrays.stream(layout.validationPositions()).map(layout::rowAt).toArray()
                : new int[0];
        return new TrainingProblem.Solution(
                cascade,
                networks.growth().withAnyStopOf(problem.work()),
                networks.engine(),
                heldOut,
                blended(blend, networks.validationSums(), treeSums),
                heldOutModels(networks.validated(), saved, trees, blend),
                refitted);
    }

    /**
     * The grown ensemble.
     *
     * @param validationSums [rows, outputs]
     * @param refitted the ensemble after it has learned from the held-out rows too, if it has
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Networks(
            GrowthLoop.Result growth, double[] validationSums, Network refitted, boolean isRefitted, Engine engine) {
        Network validated() {
            return growth.progress().best();
        }
    }

    private Networks grow(@Nullable Network saved, EngineSession engines) {
        Splits.Sharded sharded = problem.splits().sharded();
        problem.monitor().phase("load");
        problem.work().working("loading the rows", 0);
        try (StageRows rows = sharded == null
                ? StageRows.local(problem, engines, layout, features, targets.weights())
                : StageRows.sharded(problem, sharded, largest(problem.empty(), settings))) {
            problem.monitor().phase("grow");
            StageRunner stages = new StageRunner(
                    settings,
                    rows,
                    problem.directions().ofInputs(problem.preprocessor()),
                    problem.work(),
                    problem.threads());
            double constantLoss = loss.mean(validationTargets, row -> constant);
            Grower grower = new LayerGrower(settings, stages, flat(), constantLoss, saved != null);
            GrowthLoop.Result growth = new GrowthLoop(grower, settings, problem.work(), Integer.MAX_VALUE)
                    .run(problem.empty(), saved, problem.paused(), problem::sizeTrained);
            Network network = growth.progress().best();
            double[] sums = validationSums(network, engines.engine());
            Optional<RowRange> refit =
                    rows.refitRows().filter(all -> !problem.work().isInterrupted());
            if (refit.isPresent()) {
                problem.monitor().phase("refit");
                network = stages.refit(
                        network,
                        refit.get(),
                        1 - shareLeft(sums),
                        GrowthLoop.stream(settings, growth.progress().history().size()));
            }
            return new Networks(
                    growth, sums, network, refit.isPresent(), rows.engine().get());
        }
    }

    private Network flat() {
        return Network.constant(problem.empty(), settings.get(Setting.OUTPUT), constant);
    }

    private static List<ObliviousTree> trees(List<ObliviousTree> saved, List<ObliviousTree> grown, Blend blend) {
        return blend.trees() == 0
                ? List.of()
                : Stream.concat(saved.stream(), grown.stream())
                        .map(tree -> tree.times(blend.trees()))
                        .toList();
    }

    /** For each held-out row, the members, trees and target means that have not seen it. */
    private List<Cascade> heldOutModels(
            Network ensemble, List<ObliviousTree> saved, TreeBoosting.@Nullable Trees trees, Blend blend) {
        List<Cascade> models = new ArrayList<>();
        List<RowLayout.Fold> shares = layout.distinctFolds();
        for (int i = 0; i < shares.size(); i++) {
            RowRange rows = shares.get(i).validation();
            List<FeatureEncoder> encoders =
                    problem.encoding().byFold().get(problem.splits().foldOf(layout.rowAt(rows.start())));
            models.addAll(Collections.nCopies(
                    rows.count(),
                    new Cascade(
                            problem.preprocessor().withEncoders(encoders),
                            blend.applyTo(membersOf(ensemble, shares.get(i)), constant),
                            trees(
                                    saved,
                                    trees == null
                                            ? List.of()
                                            : trees.validatedTrees().get(i),
                                    blend))));
        }
        return models;
    }

    private Network membersOf(Network ensemble, RowLayout.Fold share) {
        return Network.ensemble(IntStream.range(0, ensemble.members())
                .filter(member -> layout.folds().get(member).equals(share))
                .mapToObj(ensemble::member)
                .toList());
    }

    /** The loss of the held-out rows' sums, [rows, outputs], over that of the constant. */
    private double shareLeft(double[] sums) {
        return loss.mean(
                        validationTargets,
                        row -> Arrays.copyOfRange(sums, row * constant.length, (row + 1) * constant.length))
                / loss.mean(validationTargets, row -> constant);
    }

    /** A saved model's network was scaled down to be blended with its trees, so it is scaled back to stand alone. */
    private @Nullable Network savedNetwork() {
        Cascade initial = problem.initial();
        if (initial == null || initial.trees().isEmpty()) {
            return initial == null ? null : initial.network();
        }
        return Blend.unscaling(loss, validationTargets, constant, flatSums(initial.network(), validationRows()))
                .applyTo(initial.network(), constant);
    }

    /** A saved model's trees, scaled to complete the share of the network that boosting starts from. */
    private List<ObliviousTree> savedTrees(double[] networkSums, double networkShare) {
        Cascade initial = problem.initial();
        if (initial == null || initial.trees().isEmpty()) {
            return List.of();
        }
        double factor = Blend.unscaling(
                loss,
                validationTargets,
                constant,
                networkSums,
                networkShare,
                treeSums(initial.trees(), validationRows()));
        return initial.trees().stream().map(tree -> tree.times(factor)).toList();
    }

    private Rows validationRows() {
        return new SelectedRows(features, layout.validationPositions());
    }

    /** The constant plus these trees, [rows, outputs]. */
    private double[] treeSums(List<ObliviousTree> trees, Rows rows) {
        return Predictions.EXACT.flatSums(new Cascade(problem.preprocessor(), flat(), trees), rows);
    }

    private double[] flatSums(Network network, Rows rows) {
        return Predictions.EXACT.flatSums(new Cascade(problem.preprocessor(), network, List.of()), rows);
    }

    private TreeBoosting.@Nullable Trees boostTrees(
            Networks networks, double networkShare, List<ObliviousTree> saved, EngineSession engines) {
        Splits.Sharded sharded = problem.splits().sharded();
        TreeBoosting boosting = new TreeBoosting(
                sharded == null
                        ? TreeRows.local(problem, engines, layout, features, targets)
                        : TreeRows.sharded(problem, sharded),
                problem);
        if (!boosting.isPossible()) {
            return null;
        } else if (networkShare > 0) {
            // Refitted trees must not make up for what the refitted network has since learned.
            return boosting.boost(
                    starts(networks.validated(), networkShare, saved),
                    starts(networks.refitted(), networkShare, saved));
        }
        List<StartingSums> starts = Collections.nCopies(
                layout.distinctFolds().size(),
                new StartingSums(
                        constant, saved.isEmpty() ? null : new Cascade(problem.preprocessor(), flat(), saved)));
        return boosting.boost(starts, starts);
    }

    /** For each fold, a share of its own members' sums, and the saved trees. */
    private List<StartingSums> starts(Network ensemble, double share, List<ObliviousTree> saved) {
        return layout.distinctFolds().stream()
                .map(fold -> new Blend(share, 0).applyTo(membersOf(ensemble, fold), constant))
                .map(network -> new StartingSums(constant, new Cascade(problem.preprocessor(), network, saved)))
                .toList();
    }

    /** The sums of each fold's validation rows, from the saved trees and its own: [rows, outputs]. */
    private double[] validationSums(List<ObliviousTree> saved, TreeBoosting.Trees trees) {
        List<RowLayout.Fold> folds = layout.distinctFolds();
        return IntStream.range(0, folds.size())
                .mapToObj(fold -> treeSums(
                        Stream.concat(saved.stream(), trees.validatedTrees().get(fold).stream())
                                .toList(),
                        validationRows(folds.get(fold))))
                .flatMapToDouble(Arrays::stream)
                .toArray();
    }

    private Rows validationRows(RowLayout.Fold fold) {
        RowRange range = fold.validation();
        return new SelectedRows(
                features,
                IntStream.range(range.start(), range.start() + range.count()).toArray());
    }

    /** The sums of each share's validation rows, from the members that have that share: [rows, outputs]. */
    private double[] validationSums(Network ensemble, Engine engine) {
        DoubleStream.Builder sums = DoubleStream.builder();
        for (RowLayout.Fold share : layout.distinctFolds()) {

            Rows rows = validationRows(share);
            Cascade part = new Cascade(problem.preprocessor(), membersOf(ensemble, share), List.of());
            Arrays.stream(problem.predictions(engine).flatSums(part, rows)).forEach(sums);
        }
        return sums.build().toArray();
    }

    private List<double[]> blended(Blend blend, double[] networkSums, double @Nullable [] treeSums) {
        double[] sums = new double[networkSums.length];
        List<double[]> rows = new ArrayList<>();
        for (int row = 0; row < validationTargets.size(); row++) {
            blend.apply(constant, networkSums, treeSums, sums, row);
            rows.add(Arrays.copyOfRange(sums, row * constant.length, (row + 1) * constant.length));
        }
        return rows;
    }
}
