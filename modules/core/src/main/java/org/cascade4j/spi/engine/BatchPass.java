package org.cascade4j.spi.engine;

import java.util.function.ObjIntConsumer;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.engine.common.NewtonSchulz;
import org.cascade4j.internal.model.network.Topology;
import org.jspecify.annotations.Nullable;

/** The whole-network pass over a range of {@link BatchRows}. One thread at a time may call an instance. */
public interface BatchPass extends AutoCloseable {
    /**
     * A plain sum over the rows, which does not depend on the number of threads.
     *
     * @param weights all {@link Topology#parameters}, embeddings included
     * @param gradient the same layout, overwritten; or null to measure only
     * @param rows at least one, and at most all
     * @param dropout a row's place in its sequence is the row's position in the range
     */
    ErrorSums run(Topology topology, double[] weights, double @Nullable [] gradient, RowRange rows, Dropout dropout);

    /** Brings the singular values of a row-major matrix of norm 1 near to 1, by {@link NewtonSchulz}. */
    void orthogonalise(double[] matrix, int rows);

    /** One of the independent parts of an update. It orthogonalises by the function that it is given. */
    interface UpdatePart {
        void run(int part, ObjIntConsumer<double[]> orthogonalise);
    }

    /** Runs the numbered parts of an update, side by side where the pass has threads of its own. */
    default void update(int parts, UpdatePart work) {
        for (int part = 0; part < parts; part++) {
            work.run(part, this::orthogonalise);
        }
    }

    @Override
    void close();
}
