package org.cascade4j.internal.train.compact;

import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.cascade4j.Activation;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.plan.Encoding;
import org.cascade4j.internal.plan.FittedPreprocessor;
import org.cascade4j.internal.train.auto.LayerGrower;
import org.cascade4j.internal.train.fit.TrainingProblem;
import org.cascade4j.internal.train.growth.GrowthLoop;
import org.cascade4j.internal.train.growth.Monitor;
import org.cascade4j.internal.train.growth.QuietMonitor;
import org.cascade4j.internal.train.growth.WorkCounter;

/** Makes a small model of a teacher's function: it chooses the levels and inputs, grows a network on them, and refines it. */
final class Distillation {
    /** The rows that are made up for each of the table's, within these bounds. A longer table gives its own, up to the last bound. */
    private static final int ROWS_PER_SOURCE = 60;

    private static final int MIN_ROWS = 2000;
    private static final int USUAL_ROWS = 50_000;
    private static final int MAX_ROWS = 200_000;
    private static final int MAX_CELLS = 8_000_000;

    /** Under a time limit there are at most so many for each second that is left. */
    private static final int ROWS_PER_SECOND = 10_000;

    /** The share of the rows that have an unseen level in one category, for the student to learn what to make of one. */
    private static final double UNSEEN_SHARE = 0.02;

    /** The levels' names and means take at most this share of the bytes, and up to so much more as the categories are all the columns. */
    private static final double LEVEL_SHARE = 0.5;

    private static final double MORE_LEVEL_SHARE = 0.3;

    /** A level's worth is a rough guess, so it need earn only this share of the price. */
    private static final double LEVEL_PRICE = 0.05;

    /** The first network, which only weighs the inputs, has so many bins of each number. Its group lasso makes it do without what it can. */
    private static final int BINS = 8;

    private static final int PROBE_UNITS = 16;
    private static final double PROBE_SPARSITY = 0.06;

    private static final int BATCH_ROWS = 512;

    /** A stage has a step for every so many rows. Where the user has set the steps, they bound the rows. */
    private static final int ROWS_PER_STEP = 160;

    private static final int MIN_STEPS = 150;
    private static final double RATE = 0.025;

    /** The last stage is so many times as long, and under a time limit at most twice as many as there are seconds left. */
    private static final double REFINEMENT = 10;

    /** Under a time limit, growth may take this share of what is left. */
    private static final double GROWTH_TIME = 0.5;

    private final TrainingProblem problem;
    private final List<ColumnSpec> columns;
    private final Settings settings;
    private final Monitor monitor;
    private final RandomGenerator random;

    /** A finished student. */
    record Result(Cascade model, GrowthLoop.Result growth) {}

    /**
     * What a student learns from, and which levels and inputs it has.
     *
     * @param budget what its encoders leave for the network and the rules
     */
    private record Inputs(TransferSet transfer, Encoding encoding, Preprocessor preprocessor, ByteBudget budget) {}

    Distillation(TrainingProblem problem) {
        this.problem = problem;
        columns = problem.splits().train().columns();
        settings = problem.settings();
        monitor = new QuietMonitor(problem.monitor(), "compacting", false);
        random = new SplittableRandom(settings.get(Setting.SEED));
    }

    /** The bytes of a model of one input, which has no level, hidden unit or rule. */
    static int leastBytes(TrainingProblem problem) {
        Preprocessor all = problem.preprocessor();
        List<FeatureEncoder> encoders = LevelPruning.NONE.applyTo(
                all.encoders(), problem.splits().train().columns());
        return bytesBesideNetwork(problem, encoders)
                + (1 + trends(problem))
                        * CompiledSize.ofInput(false, all.targets().outputs())
                + CompiledSize.ofRule(2, all.targets().outputs());
    }

    /** With the rules that stand for extreme targets, which are added at the end. */
    private static int bytesBesideNetwork(TrainingProblem problem, List<FeatureEncoder> encoders) {
        TargetCoding targets = problem.preprocessor().targets();
        return CompiledSize.ofEncoders(problem.splits().train().columns(), encoders, targets)
                + problem.bounds().steps().size() * CompiledSize.ofRule(1, targets.outputs());
    }

    private static int trends(TrainingProblem problem) {
        return problem.plan().targets().trends().lines().size();
    }

    /** It may take this share of the time that is left. */
    Result distil(Teacher teacher, ByteBudget whole, double timeShare) {
        WorkCounter work = problem.work().part(timeShare, monitor);
        Inputs inputs = chooseInputs(teacher, whole, work);

        WorkCounter growing = work.part(GROWTH_TIME, monitor);
        GrowthLoop.Result growth;
        try (StudentTrainer trainer = trainer(inputs, growing)) {
            StudentGrower grower = new StudentGrower(trainer, settings, inputs.budget(), trends(problem));
            growth = new GrowthLoop(grower, settings, growing, Integer.MAX_VALUE)
                    .run(trainer.empty(), null, null, progress -> {});
        }
        try (StudentTrainer trainer = trainer(inputs, work)) {
            return new Result(refined(trainer, growth.progress().best(), inputs.budget(), work), growth);
        }
    }

    /**
     * A student with the same layers, and the encoders of one fold's rows, for a teacher that has not seen those rows. It chooses its own levels and
     * inputs, since the first student's were chosen with their help.
     */
    Cascade repeat(Result student, Teacher teacher, ByteBudget whole, int fold) {
        WorkCounter work = problem.work().part(1, monitor);
        Inputs inputs = chooseInputs(teacher, whole, work);
        Topology shape = student.model().topology();
        try (StudentTrainer trainer = trainer(inputs, work)) {
            Network network = trainer.constant();
            for (int layer : shape.layers()) {
                network = LayerGrower.withLayer(
                        network,
                        layer,
                        shape.activations().get(network.topology().hidden()),
                        random);
            }
            Cascade model = refined(trainer, network, inputs.budget(), work);
            return new Cascade(
                    model.preprocessor().withEncoders(inputs.encoding().byFold().get(fold)),
                    model.network(),
                    model.trees());
        }
    }

    private Inputs chooseInputs(Teacher teacher, ByteBudget whole, WorkCounter work) {
        SyntheticRows rows = syntheticRows(teacher, work);
        Encoding encoding = encoding(teacher, rows, whole);
        TransferSet transfer = transferSet(teacher, rows, encoding);
        ByteBudget budget = whole.less(bytesBesideNetwork(problem, encoding.encoders()));
        return new Inputs(transfer, encoding, preprocessor(transfer, encoding, budget, work), budget);
    }

    private StudentTrainer trainer(Inputs inputs, WorkCounter work) {
        return new StudentTrainer(problem, inputs.transfer(), inputs.preprocessor(), stages(inputs.transfer()), work);
    }

    /** The budget is for the network and the rules. */
    private Cascade refined(StudentTrainer trainer, Network start, ByteBudget budget, WorkCounter work) {
        Network network = work.isInterrupted()
                ? start
                : trainer.train(start, Math.min(REFINEMENT, Math.max(1, 2 * work.secondsLeft())), random)
                        .network();
        ByteBudget forRules =
                budget.less(CompiledSize.ofNetwork(network.topology(), trainer.preprocessor(), trends(problem)));
        return trainer.withRules(network, forRules, USUAL_ROWS).model();
    }

    private SyntheticRows syntheticRows(Teacher teacher, WorkCounter work) {
        work.working("making up rows", 0);
        int sources = teacher.rows().length;
        double wanted = Math.min(Math.max(Math.min((long) ROWS_PER_SOURCE * sources, USUAL_ROWS), sources), MAX_ROWS);
        wanted = Math.min(
                wanted,
                (double) ROWS_PER_STEP * settings.find(Setting.STAGE_STEPS).orElse(Integer.MAX_VALUE));
        double affordable = work.isInterrupted()
                ? 0
                : Math.min(
                        (double) MAX_CELLS / problem.preprocessor().features(), ROWS_PER_SECOND * work.secondsLeft());
        return SyntheticRows.near(
                problem.splits(), teacher.rows(), (int) Math.max(MIN_ROWS, Math.min(wanted, affordable)), random);
    }

    private Encoding encoding(Teacher teacher, SyntheticRows rows, ByteBudget whole) {
        int spare = whole.bytes() - leastBytes(problem);
        double share = LEVEL_SHARE
                + MORE_LEVEL_SHARE
                        * (double) columns.stream()
                                .filter(column -> column.type() == ColumnSpec.Type.CATEGORY)
                                .count()
                        / columns.size();
        return LevelPruning.of(
                        teacher, rows, columns, new ByteBudget((int) (share * spare), LEVEL_PRICE * whole.price()))
                .applyTo(problem.encoding(), columns);
    }

    /** The teacher sees a row's own level where the student sees none, so the student learns the mean over the levels of such rows. */
    private TransferSet transferSet(Teacher teacher, SyntheticRows rows, Encoding encoding) {
        int[] categories = IntStream.range(0, columns.size())
                .filter(column -> columns.get(column).type() == ColumnSpec.Type.CATEGORY
                        || columns.get(column).type() == ColumnSpec.Type.BOOLEAN)
                .toArray();
        return TransferSet.of(
                rows.withUnseenLevels(categories, UNSEEN_SHARE, random).features(encoding.byFold()),
                teacher.sums(rows),
                problem.preprocessor().targets());
    }

    private Preprocessor preprocessor(TransferSet transfer, Encoding encoding, ByteBudget budget, WorkCounter work) {
        int units = Math.min(PROBE_UNITS, settings.get(Setting.MAX_UNITS));
        Preprocessor all = FittedPreprocessor.dense(
                encoding,
                transfer.view(),
                problem.splits().train(),
                problem.preprocessor().targets(),
                settings,
                units == 0 ? 0 : BINS);
        Settings sparse = stages(transfer).with(Setting.SPARSITY, units == 0 ? 0 : PROBE_SPARSITY);
        try (StudentTrainer trainer =
                new StudentTrainer(problem, transfer, all, sparse, work.part(GROWTH_TIME / 2, monitor))) {
            Network start = units == 0
                    ? trainer.constant()
                    : LayerGrower.withLayer(trainer.constant(), units, Activation.RELU, random);
            Cascade probe = new Cascade(all, trainer.train(start, 1, random).network(), List.of());
            return InputPruning.of(
                    probe,
                    transfer,
                    budget.less(trends(problem) * CompiledSize.ofInput(false, transfer.outputs())),
                    settings.get(Setting.MAX_UNITS));
        }
    }

    /** The targets have no noise to follow, so nothing holds the weights back. */
    private Settings stages(TransferSet transfer) {
        int steps = settings.find(Setting.STAGE_STEPS)
                .orElse(Math.max(MIN_STEPS, transfer.rows().size() / ROWS_PER_STEP));
        return Settings.defaults()
                .with(Setting.BATCH_SIZE, BATCH_ROWS)
                .with(Setting.STAGE_STEPS, steps)
                .with(Setting.CHECK_INTERVAL, steps)
                .with(Setting.MAX_EPOCHS, steps)
                .with(Setting.SPARSITY, 0.0)
                .with(Setting.LEARNING_RATE, RATE);
    }
}
