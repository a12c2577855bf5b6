package org.cascade4j.internal.fit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.cascade4j.Engine;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Victory;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.internal.growth.Auto;
import org.cascade4j.internal.growth.Cascor;
import org.cascade4j.internal.growth.Casper;
import org.cascade4j.internal.growth.EngineRows;
import org.cascade4j.internal.growth.Grower;
import org.cascade4j.internal.growth.StageTrainer;
import org.cascade4j.internal.growth.WorkCounter;
import org.cascade4j.spi.engine.Objective;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.engine.WorkerPool;
import org.jspecify.annotations.Nullable;

/** Puts a run's rows on an engine, makes the algorithm that works on them, and frees it all when closed. */
final class TrainingSession implements AutoCloseable {
    private final Settings settings;
    private final Preprocessor preprocessor;
    private final Engine engine;
    private final int threads;
    private final List<Runnable> closers = new ArrayList<>();

    TrainingSession(Settings settings, Preprocessor preprocessor, Engine engine, int threads) {
        this.settings = settings;
        this.preprocessor = preprocessor;
        this.engine = engine;
        this.threads = threads;
    }

    Grower grower(Dataset train, @Nullable Dataset validation, WorkCounter work) {
        return switch (settings.get(Setting.ALGORITHM)) {
            case AUTO -> auto(train, validation, work);
            case CASCOR, SDCC, CASCADE2 ->
                new Cascor(
                        settings,
                        open(train, threads),
                        validation == null ? null : open(validation, threads),
                        settings.get(Setting.VICTORY) == Victory.INDEX
                                ? new PreprocessedRows(train.rows(), preprocessor).targetDeviation()
                                : 0,
                        work);
            case CASPER, ACASPER ->
                new Casper(
                        settings,
                        new StageTrainer(
                                settings, open(train, threads), open(requireNonNull(validation), threads), work));
        };
    }

    /** Whole members share out threads better than tiles do, since their updates run side by side too. */
    private Grower auto(Dataset train, @Nullable Dataset validation, WorkCounter work) {
        int count = settings.get(Setting.MEMBERS);
        int sideBySide = engine == Engine.CPU ? Math.min(threads, count) : 1;
        int each = threads / sideBySide;
        List<Holdout> folds = validation == null ? Folds.of(train, settings) : List.of();
        List<Auto.Member> members = new ArrayList<>();
        for (int member = 0; member < count; member++) {
            members.add(
                    folds.isEmpty()
                            ? new Auto.Member(open(train, each), open(validation == null ? train : validation, each))
                            : new Auto.Member(
                                    open(train.select(folds.get(member).kept()), each),
                                    open(train.select(folds.get(member).held()), each)));
        }
        WorkerPool workerPool = new WorkerPool(sideBySide);
        closers.add(workerPool::close);
        return new Auto(settings, members, workerPool, work);
    }

    private EngineRows open(Dataset dataset, int threadCount) {
        PreprocessedRows rows = new PreprocessedRows(dataset.rows(), preprocessor);
        Objective objective = new Objective(preprocessor.output(), settings.get(Setting.PRIME_OFFSET));
        Passes passes = Engines.open(engine, rows, objective, settings.get(Setting.PRECISION), threadCount);
        closers.add(passes::close);
        return new EngineRows(passes, rows.size(), rows.totalWeight(), rows.targets());
    }

    @Override
    public void close() {
        closers.forEach(Runnable::run);
    }
}
