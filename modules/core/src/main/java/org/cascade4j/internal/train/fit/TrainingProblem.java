package org.cascade4j.internal.train.fit;

import java.util.List;
import org.cascade4j.Engine;
import org.cascade4j.Precision;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.concurrent.ParallelArrays;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.engine.EngineSession;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.plan.Encoding;
import org.cascade4j.internal.plan.MonotoneDirections;
import org.cascade4j.internal.plan.Plan;
import org.cascade4j.internal.plan.PreprocessedRows;
import org.cascade4j.internal.plan.Splits;
import org.cascade4j.internal.plan.TargetBounds;
import org.cascade4j.internal.train.growth.Checkpoint;
import org.cascade4j.internal.train.growth.GrowthLoop;
import org.cascade4j.internal.train.growth.GrowthProgress;
import org.cascade4j.internal.train.growth.Monitor;
import org.cascade4j.internal.train.growth.WorkCounter;
import org.cascade4j.spi.engine.Workload;
import org.jspecify.annotations.Nullable;

/**
 * A run once its rows are split and its preprocessor is fitted: what an algorithm starts from.
 *
 * @param requested the settings as given, with the engine, the threads and the time limit
 *
 * @param given the splits with their targets as the user gave them
 * @param rehearsedRows how many of the last training rows were made up from the initial model
 * @param splits the same with their targets prepared for training
 * @param features the splits' training rows and then their validation rows
 *
 * @param paused where to go on from
 * @param initial the model to go on growing, widened to this preprocessor
 */
public record TrainingProblem(
        Settings requested,
        Plan plan,
        Splits given,
        int rehearsedRows,
        Splits splits,
        Rows features,
        WorkCounter work,
        Monitor monitor,
        @Nullable Checkpoint paused,
        @Nullable Cascade initial) {
    /**
     * What an algorithm ends with.
     *
     * @param heldOutRows positions among {@link #features}
     * @param heldOutSums the outputs' sums in each of them, from before any training on it
     * @param heldOutModels for each of them, the model that gave those sums
     * @param refitted whether it then trained on the held-out rows too
     */
    @SuppressWarnings("ArrayRecordComponent") // One entry for each row.
    public record Solution(
            Cascade cascade,
            GrowthLoop.Result growth,
            Engine engine,
            int[] heldOutRows,
            List<double[]> heldOutSums,
            List<Cascade> heldOutModels,
            boolean refitted) {}

    public Settings settings() {
        return plan.settings();
    }

    /** Within which training holds the targets. */
    public TargetBounds bounds() {
        return plan.targets().bounds();
    }

    public Encoding encoding() {
        return plan.encoding();
    }

    public Preprocessor preprocessor() {
        return plan.preprocessor();
    }

    /** In which the model must follow its features. */
    public MonotoneDirections directions() {
        return MonotoneDirections.of(splits.train().columns(), preprocessor().encoders());
    }

    /** The network before any hidden unit. */
    public Topology empty() {
        return plan.empty();
    }

    public Objective objective() {
        return plan.objective();
    }

    public void sizeTrained(GrowthProgress progress) {
        monitor.sizeTrained(new Checkpoint(progress, settings(), plan));
    }

    public int threads() {
        return requested.find(Setting.THREADS).orElse(Runtime.getRuntime().availableProcessors());
    }

    /** Chooses the engine for the rows that are here. What was requested for shards does not apply to their sample. */
    public EngineSession engines(Workload.Kind kind) {
        Workload workload = new Workload(
                kind,
                features.size(),
                empty(),
                settings().get(Setting.MAX_UNITS),
                settings().get(Setting.MEMBERS),
                settings().get(Setting.PRECISION));
        return splits.sharded() == null
                ? new EngineSession(requested, workload, networkRows(features), objective(), monitor)
                : new EngineSession(
                        requested.without(Setting.ENGINE).without(Setting.GPUS),
                        workload,
                        networkRows(features),
                        objective(),
                        Monitor.NONE);
    }

    /** The features from one position to another. */
    public Rows features(int from, int to) {
        return new SelectedRows(features, ParallelArrays.ints(to - from, row -> from + row));
    }

    public Rows networkRows(Rows someFeatures) {
        return new PreprocessedRows(someFeatures, preprocessor());
    }

    /** The way to predict that suits the engine that is training. */
    public Predictions predictions(Engine training) {
        return training == Engine.CPU && settings().get(Setting.PRECISION) == Precision.FLOAT32
                ? Predictions.FAST
                : Predictions.EXACT;
    }
}
