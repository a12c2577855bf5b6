package org.cascade4j.internal.train.compact;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.Algorithm;
import org.cascade4j.GrowthStep;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.boosting.RowLoss;
import org.cascade4j.internal.boosting.TargetMatrix;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.plan.AutoDefaults;
import org.cascade4j.internal.plan.FeatureRows;
import org.cascade4j.internal.plan.Plan;
import org.cascade4j.internal.plan.TreePlan;
import org.cascade4j.internal.train.auto.AutoTraining;
import org.cascade4j.internal.train.fit.SoftTargets;
import org.cascade4j.internal.train.fit.TrainingProblem;
import org.cascade4j.internal.train.fit.WarmStart;
import org.cascade4j.internal.train.growth.GrowthLoop;
import org.cascade4j.internal.train.growth.Monitor;

/**
 * Trains auto as a teacher, and distils it into one cascade that keeps to a budget of bytes. The held-out rows are predicted by a second such
 * student, whose teacher has not seen them.
 */
public final class CompactTraining {
    /** Bytes are spent only at a rate at which the whole budget would remove this share of the teacher's loss. */
    private static final double MIN_GAIN = 0.03;

    /** A teacher that errs less than this share of a constant's loss counts as erring that much, as rounded weights come no nearer. */
    private static final double MIN_TEACHER_LOSS = 1e-4;

    /** Under a time limit, the teacher may take this share of the time, and then the student this share of the rest. */
    private static final double TEACHER_TIME = 0.5;

    private static final double STUDENT_TIME = 0.7;

    private final TrainingProblem problem;
    private final long availableBytes;

    public CompactTraining(TrainingProblem problem, long availableBytes) {
        this.problem = problem;
        this.availableBytes = availableBytes;
    }

    /**
     * The problem as the teacher has it. The bounds on the units and the rules are the student's alone. The run's checkpoints hold the teacher
     * under the run's own plan, so a resumed run goes on with the teacher, and then makes its student.
     */
    private static TrainingProblem forTeacher(TrainingProblem problem) {
        Settings settings = problem.settings()
                .without(Setting.MAX_UNITS)
                .without(Setting.RULE_TREES)
                .with(Setting.ALGORITHM, Algorithm.AUTO);
        // A checkpoint's settings all count as set, and a resumed teacher must fill in the same ones.
        for (Setting<?> setting :
                List.of(Setting.UNIT_PATIENCE, Setting.MAX_EPOCHS, Setting.SPARSITY, Setting.LEARNING_RATE)) {
            settings = settings.without(setting).equals(settings) ? settings.without(setting) : settings;
        }
        Cascade initial = problem.initial();
        settings = initial == null ? settings : WarmStart.withRoomToGrow(settings, initial);
        settings = AutoDefaults.fill(
                settings,
                problem.splits(),
                problem.preprocessor(),
                problem.requested().get(Setting.GPUS));
        Plan plan = problem.plan();
        Monitor monitor = new TeacherMonitor(problem);
        return new TrainingProblem(
                problem.requested(),
                new Plan(
                        plan.dataSha256(),
                        plan.columns(),
                        settings,
                        plan.split(),
                        plan.targets(),
                        plan.meanExposureWeight(),
                        plan.encoding(),
                        plan.preprocessor(),
                        plan.empty(),
                        TreePlan.of(problem.splits(), settings)),
                problem.given(),
                problem.rehearsedRows(),
                problem.splits(),
                problem.features(),
                problem.work().part(TEACHER_TIME, monitor),
                monitor,
                problem.paused(),
                initial);
    }

    public TrainingProblem.Solution run() {
        int bytes = problem.settings().get(Setting.MAX_BYTES);
        int least = Distillation.leastBytes(problem);
        if (bytes < least) {
            throw new InvalidInputException(
                    "max_bytes is " + bytes + ", and a model of these columns and targets needs at least " + least
                            + " for its code and its columns");
        }

        TrainingProblem teaching = forTeacher(problem);
        TrainingProblem.Solution taught = new AutoTraining(teaching, availableBytes).run();
        problem.monitor().phase("distil");
        int[] learned = IntStream.range(0, problem.splits().learnableRows()).toArray();
        Distillation distillation = new Distillation(problem);
        ByteBudget budget = new ByteBudget(bytes, MIN_GAIN * teacherLoss(taught) / bytes);
        Distillation.Result student =
                distillation.distil(teacher(taught, taught.cascade(), learned), budget, STUDENT_TIME);
        GrowthStep last = student.growth().progress().latest();
        problem.work().add(0, last.epochs(), last.connectionCrossings());
        GrowthLoop.Result growth = student.growth().withAnyStopOf(teaching.work());
        if (taught.heldOutRows().length == 0 || problem.work().isInterrupted()) {
            return new TrainingProblem.Solution(
                    student.model(), growth, taught.engine(), new int[0], List.of(), List.of(), false);
        }
        problem.monitor().phase("validate");
        Cascade firstFold = taught.heldOutModels().get(0);
        int fold = problem.splits().foldOf(taught.heldOutRows()[0]);
        int[] heldOut = Arrays.stream(taught.heldOutRows())
                .takeWhile(row -> problem.splits().foldOf(row) == fold)
                .toArray();
        BitSet held = new BitSet();
        Arrays.stream(heldOut).forEach(held::set);
        int[] unheld = Arrays.stream(learned).filter(row -> !held.get(row)).toArray();
        Cascade validated = distillation.repeat(student, teacher(taught, firstFold, unheld), budget, fold);
        List<double[]> sums = problem.predictions(taught.engine())
                .sums(
                        validated,
                        new FeatureRows(
                                new SelectedRows(problem.splits().all(), heldOut),
                                validated.preprocessor().encoders()));
        return new TrainingProblem.Solution(
                student.model(),
                growth,
                taught.engine(),
                heldOut,
                sums,
                Collections.nCopies(heldOut.length, validated),
                taught.refitted());
    }

    private Teacher teacher(TrainingProblem.Solution taught, Cascade model, int[] rows) {
        return new Teacher(model, problem.encoding().byFold(), problem.predictions(taught.engine()), rows);
    }

    /** On the held-out rows, by the loss that the student learns by. */
    private double teacherLoss(TrainingProblem.Solution taught) {
        TargetCoding coding = problem.preprocessor().targets();
        boolean validated = taught.heldOutRows().length > 0;
        TargetMatrix targets = TargetMatrix.of(
                validated
                        ? new SelectedRows(problem.splits().all(), taught.heldOutRows())
                        : problem.splits().all(),
                coding);
        RowLoss loss = new RowLoss(
                coding.classes().isEmpty() ? SoftTargets.objective(coding) : problem.objective(), coding.outputs());
        double[] constant = loss.bestConstant(targets);
        return Math.max(
                MIN_TEACHER_LOSS * loss.mean(targets, row -> constant),
                validated ? loss.mean(targets, taught.heldOutSums()::get) : 0);
    }
}
