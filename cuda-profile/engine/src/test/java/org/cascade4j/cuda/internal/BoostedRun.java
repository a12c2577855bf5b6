package org.cascade4j.cuda.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.cascade4j.Engine;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Warning;
import org.cascade4j.internal.boosting.BinnedFeatures;
import org.cascade4j.internal.boosting.GradientBooster;
import org.cascade4j.internal.boosting.HostTreePass;
import org.cascade4j.internal.boosting.Regularisation;
import org.cascade4j.internal.boosting.TargetMatrix;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.ArrayRows;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.engine.EngineListener;
import org.cascade4j.internal.engine.EngineSession;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.spi.engine.TreePass;
import org.cascade4j.spi.engine.Workload;

/** An engine session that boosts trees, on a table that is just large enough for a GPU to take them. */
final class BoostedRun implements EngineListener {
    private static final int SIZE = 62_500;
    private static final int FEATURES = 32;
    private static final Objective SQUARED = new Objective(Output.LINEAR, 0);
    private static final TargetMatrix TARGETS = new TargetMatrix(new float[SIZE], new float[SIZE]);

    /** The target is made of steps. */
    static final Rows ROWS = rows();

    /** On one thread, since any other would wait for this class to be initialised. */
    private static final BinnedFeatures BINNED = Parallel.on(1, () -> BinnedFeatures.of(ROWS, feature -> 8));

    final List<String> warnings = new ArrayList<>();
    final EngineSession session;

    BoostedRun(Engine engine) {
        Workload job =
                new Workload(Workload.Kind.STAGES, SIZE, new Topology(FEATURES, List.of(), 1), 0, 1, Precision.FLOAT32);
        session = new EngineSession(Settings.defaults().with(Setting.ENGINE, engine), job, ROWS, SQUARED, this);
    }

    private static Rows rows() {
        SplittableRandom random = new SplittableRandom(1);
        double[][] inputs = new double[SIZE][];
        double[][] targets = new double[SIZE][1];
        for (int row = 0; row < SIZE; row++) {
            inputs[row] = random.ints(FEATURES, 0, 8).asDoubleStream().toArray();
            for (int feature = 0; feature < FEATURES; feature += 2) {
                targets[row][0] += inputs[row][feature] > 3 && inputs[row][feature + 1] < 5 ? 1 : 0;
            }
            TARGETS.targets()[row] = (float) targets[row][0];
        }
        Arrays.fill(TARGETS.weights(), 1);
        return new ArrayRows(inputs, targets, null);
    }

    TreePass open() {
        return session.openTrees(
                BINNED.with(TARGETS, new double[SIZE], SQUARED), rows -> new HostTreePass(rows, WorkerPool.CALLER));
    }

    /** The rows' sums after four trees. */
    static double[] boost(TreePass pass) {
        try (pass) {
            RowRange all = new RowRange(0, SIZE);
            GradientBooster booster = new GradientBooster(
                    BINNED.binning(),
                    pass,
                    WorkerPool.CALLER,
                    1,
                    all,
                    new GradientBooster.Options(3, 0.5, 5000, Regularisation.ALONE, 1));
            while (booster.trees().size() < 4) {
                booster.grow();
            }
            return booster.sums(all);
        }
    }

    @Override
    public void warn(Warning warning) {
        warnings.add(warning.message());
    }
}
