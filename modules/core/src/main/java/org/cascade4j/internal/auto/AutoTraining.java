package org.cascade4j.internal.auto;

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
import org.cascade4j.internal.engine.EngineSession;
import org.cascade4j.internal.fit.Predictions;
import org.cascade4j.internal.fit.TrainingProblem;
import org.cascade4j.internal.growth.Grower;
import org.cascade4j.internal.growth.GrowthLoop;
import org.cascade4j.internal.preprocess.Splits;
import org.cascade4j.spi.data.SelectedRows;
import org.cascade4j.spi.engine.MemoryBudget;
import org.cascade4j.spi.engine.RowRange;
import org.cascade4j.spi.engine.Rows;
import org.cascade4j.spi.engine.Workload;
import org.cascade4j.spi.model.Cascade;
import org.cascade4j.spi.model.FeatureEncoder;
import org.cascade4j.spi.model.Preprocessor;
import org.cascade4j.spi.model.RuleTree;
import org.cascade4j.spi.model.TargetCoding;
import org.cascade4j.spi.network.Network;
import org.cascade4j.spi.network.Topology;
import org.cascade4j.spi.rules.RowLoss;
import org.cascade4j.spi.rules.TargetMatrix;
import org.jspecify.annotations.Nullable;

/**
 * The default algorithm. It recruits frozen rule units, grows an ensemble of ReLU cascades, sets the outputs' weights
 * on the two from held-out rows, and then learns from any rows that no member has seen.
 */
public final class AutoTraining {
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

    /** Fills in the settings that depend on the table. */
    public static Settings withDefaults(Settings given, Splits splits, Preprocessor preprocessor, int gpus) {
        int rows = splits.totalTrainRows();
        Splits.Whole whole = splits.whole();
        int inputs = preprocessor.inputs().size();
        int cardsSharingRows = AutoDefaults.members(given, rows, inputs) < gpus ? gpus : 1;
        Settings settings = AutoDefaults.fill(
                given,
                rows,
                inputs,
                cardsSharingRows * (whole == null ? 1 : whole.shards().count()));
        int shares = splits.validation() == null ? Math.min(settings.get(Setting.MEMBERS), splits.foldCount()) : 1;
        // With no row held out, nothing would stop rule units from learning the table by heart.
        boolean validated = splits.validation() != null || splits.foldCount() > 1;
        return settings.withDefault(
                Setting.RULE_TREES,
                validated && settings.get(Setting.MAX_UNITS) > 0
                        ? RuleRecruitment.affordableTrees(
                                rows,
                                (int) Arrays.stream(RuleRecruitment.maxBins(preprocessor))
                                        .filter(bins -> bins > 0)
                                        .count(),
                                preprocessor.targets().outputs(),
                                shares)
                        : 0);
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

        Splits.Whole whole = problem.splits().whole();
        // An engine that cannot run is refused before the rule units take their time.
        EngineSession engines = problem.engines(Workload.Kind.STAGES);
        Start start = start();
        RuleRecruitment.Recruits rules = recruitRules(start.rules());
        problem.work().working("loading the rows", 0);
        try (StageRows rows = whole == null
                ? StageRows.local(problem, engines, layout, features, targets.weights())
                : StageRows.sharded(problem, whole, largest(problem.empty(), settings))) {
            StageRunner stages = new StageRunner(settings, rows, problem.work(), problem.threads());
            Network flat = Network.constant(problem.empty(), settings.get(Setting.OUTPUT), constant);
            Grower grower = new LayerGrower(
                    settings, stages, flat, loss.mean(validationTargets, row -> constant), start.network() != null);
            GrowthLoop.Result growth = new GrowthLoop(grower, settings, problem.work(), Integer.MAX_VALUE)
                    .run(problem.empty(), start.network(), problem.paused(), problem::sizeTrained);
            Network network = growth.progress().best();

            Engine engine = engines.engine();
            double[] networkSums = validationSums(network, engine);
            double[] ruleSums = rules == null ? null : rules.flatValidationSums();
            // On the latest rows a factor above 1 would make up for a trend, which the refitted model then has itself.
            double maxTotal = problem.splits().train().times() == null ? Blend.MAX_TOTAL : 1;
            Blend blend = Blend.fit(loss, validationTargets, constant, networkSums, ruleSums, maxTotal);
            List<Cascade> heldOutModels = heldOutModels(network, start, rules, blend);
            Optional<RowRange> refit =
                    rows.refitRows().filter(all -> !problem.work().isInterrupted());
            if (blend.network() == 0) {
                network = flat;
            } else if (refit.isPresent()) {
                network = stages.refit(
                        network,
                        refit.get(),
                        GrowthLoop.stream(settings, growth.progress().history().size()));
            }
            Cascade cascade = new Cascade(
                    problem.preprocessor(),
                    blend.applyTo(network, constant),
                    trees(start, rules == null ? List.of() : rules.averaged(), blend));
            int[] heldOut = layout.holdsRowsOut()
                    ? Arrays.stream(layout.validationPositions())
                            .map(layout::rowAt)
                            .toArray()
                    : new int[0];
            return new TrainingProblem.Solution(
                    cascade,
                    growth,
                    rows.engine().get(),
                    heldOut,
                    blended(blend, networkSums, ruleSums),
                    heldOutModels,
                    refit.isPresent());
        }
    }

    private static List<RuleTree> trees(Start start, List<RuleTree> grown, Blend blend) {
        return blend.rules() == 0
                ? List.of()
                : Stream.concat(start.rules().stream(), grown.stream())
                        .map(tree -> tree.times(blend.rules()))
                        .toList();
    }

    /** For each held-out row, the members, trees and target means that have not seen it. */
    private List<Cascade> heldOutModels(
            Network ensemble, Start start, RuleRecruitment.@Nullable Recruits rules, Blend blend) {
        List<Cascade> models = new ArrayList<>();
        List<RowLayout.Share> shares = layout.distinctShares();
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
                                    start,
                                    rules == null
                                            ? List.of()
                                            : rules.validatedTrees().get(i),
                                    blend))));
        }
        return models;
    }

    private Network membersOf(Network ensemble, RowLayout.Share share) {
        return Network.ensemble(IntStream.range(0, ensemble.members())
                .filter(member -> layout.shares().get(member).equals(share))
                .mapToObj(ensemble::member)
                .toList());
    }

    /** The held-out loss of rule units alone, over that of the constant. */
    double shareLeftByRules() {
        RuleRecruitment.Recruits rules = recruitRules(List.of());
        if (rules == null) {
            return 0;
        }
        double[] sums = rules.flatValidationSums();
        return loss.mean(
                        validationTargets,
                        row -> Arrays.copyOfRange(sums, row * constant.length, (row + 1) * constant.length))
                / loss.mean(validationTargets, row -> constant);
    }

    /** What growth starts from: nothing, or a saved model's network and rule units. */
    private record Start(@Nullable Network network, List<RuleTree> rules) {}

    /** A saved model's two parts were each scaled down to be blended, so each is scaled back to stand alone. */
    private Start start() {
        Cascade initial = problem.initial();
        if (initial == null || initial.rules().isEmpty()) {
            return new Start(initial == null ? null : initial.network(), List.of());
        }
        Rows rows = new SelectedRows(features, layout.validationPositions());
        Blend network =
                Blend.unscaling(loss, validationTargets, constant, flatSums(initial.network(), List.of(), rows));
        Blend rules = Blend.unscaling(loss, validationTargets, constant, ruleSums(initial.rules(), rows));
        return new Start(
                network.applyTo(initial.network(), constant),
                initial.rules().stream()
                        .map(tree -> tree.times(rules.network()))
                        .toList());
    }

    /** The constant plus these rules, [rows, outputs]. */
    private double[] ruleSums(List<RuleTree> rules, Rows rows) {
        if (!rules.isEmpty()) {
            return flatSums(Network.constant(problem.empty(), settings.get(Setting.OUTPUT), constant), rules, rows);
        }
        double[] sums = new double[rows.size() * constant.length];
        Arrays.setAll(sums, i -> constant[i % constant.length]);
        return sums;
    }

    private double[] flatSums(Network network, List<RuleTree> rules, Rows rows) {
        return Predictions.EXACT.flatSums(new Cascade(problem.preprocessor(), network, rules), rows);
    }

    private RuleRecruitment.@Nullable Recruits recruitRules(List<RuleTree> saved) {
        if (settings.get(Setting.RULE_TREES) == 0) {
            return null;
        }
        double[] start = ruleSums(saved, features);

        RuleRecruitment recruitment = new RuleRecruitment(
                features,
                RuleRecruitment.maxBins(problem.preprocessor()),
                targets,
                problem.objective(),
                start,
                settings,
                problem.work());
        if (!recruitment.isPossible()) {
            return null;
        }
        RuleRecruitment.Recruits recruits = recruitment.recruit(layout.distinctShares(), problem.threads());
        return layout.refitRows().map(all -> recruitment.refit(recruits, all)).orElse(recruits);
    }

    /** The sums of each share's validation rows, from the members that have that share: [rows, outputs]. */
    private double[] validationSums(Network ensemble, Engine engine) {
        DoubleStream.Builder sums = DoubleStream.builder();
        for (RowLayout.Share share : layout.distinctShares()) {

            RowRange range = share.validation();
            Rows rows = new SelectedRows(
                    features,
                    IntStream.range(range.start(), range.start() + range.count())
                            .toArray());
            Cascade part = new Cascade(problem.preprocessor(), membersOf(ensemble, share), List.of());
            Arrays.stream(problem.predictions(engine).flatSums(part, rows)).forEach(sums);
        }
        return sums.build().toArray();
    }

    private List<double[]> blended(Blend blend, double[] networkSums, double @Nullable [] ruleSums) {
        double[] sums = new double[networkSums.length];
        List<double[]> rows = new ArrayList<>();
        for (int row = 0; row < validationTargets.size(); row++) {
            blend.apply(constant, networkSums, ruleSums, sums, row);
            rows.add(Arrays.copyOfRange(sums, row * constant.length, (row + 1) * constant.length));
        }
        return rows;
    }
}
