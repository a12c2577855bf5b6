package org.cascade4j.cuda.internal;

import java.util.stream.LongStream;
import org.cascade4j.internal.model.network.Embedding;

/** The inputs of a {@link BatchedNetwork} that are looked up in embeddings, and the sums of their gradient. */
final class BatchedEmbeddings {
    private final Session session;
    private final WeightLayout layout;
    private final ChunkShape shape;
    private final int lines;
    private final long lookups;
    private final long exponents;
    private final long sums;

    BatchedEmbeddings(Session session, WeightLayout layout, ChunkShape shape, boolean training) {
        this.session = session;
        this.layout = layout;
        this.shape = shape;
        lines = layout.topology().embeddedInputs();
        LongStream.Builder table = LongStream.builder();
        long indexLine = firstLine();
        long offset = 0;
        for (Embedding embedding : layout.topology().embeddings()) {
            for (int dimension = 0; dimension < embedding.width(); dimension++) {
                table.add(indexLine).add(embedding.width()).add(offset + dimension);
            }
            indexLine++;
            offset += embedding.weights();
        }
        session.packet().integers(table.build());
        lookups = session.store();
        exponents = session.allocate((long) shape.members() * Long.BYTES);
        sums = session.zeroBytes(training ? (long) shape.members() * layout.embeddingWeights() * Long.BYTES : 0);
    }

    int lines() {
        return lines;
    }

    int firstLine() {
        return layout.sources() - lines;
    }

    /** The kernels' struct Lookups. */
    Fields lookups() {
        return new Fields().add(firstLine(), lookups);
    }

    /** The kernels' struct FixedPoint. */
    Fields sums() {
        return new Fields().add(exponents, sums, layout.embeddingWeights());
    }

    /** Adds the looked-up inputs' deltas to the sums of the weights that they came from. */
    void scatter(Fields chunk, long deltas) {
        session.device().zero(exponents, (long) shape.members() * Long.BYTES);
        Fields fields = new Fields().add(chunk).add(deltas).add(sums());
        session.launch(
                Kernel.LARGEST_DELTA,
                shape.members() * Sizes.parts(shape.rows(), Device.THREADS),
                Device.THREADS * Long.BYTES,
                new Fields().add(fields).add(lines));
        session.forEach(Kernel.SCATTER, lines * shape.cells(), fields.add(lookups()));
    }
}
