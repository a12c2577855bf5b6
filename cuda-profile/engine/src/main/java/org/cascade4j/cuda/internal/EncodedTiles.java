package org.cascade4j.cuda.internal;

import static org.cascade4j.cuda.internal.DeviceTable.ROWS;
import static org.cascade4j.cuda.internal.DeviceTable.STRIDE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.cascade4j.internal.data.Chunk;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.EmbeddingIndex;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.ScaledInput;
import org.cascade4j.internal.model.ScaledRows;
import org.cascade4j.internal.model.TargetCoding;

/**
 * Inputs that a kernel makes from their features: scaled, encoded piecewise-linearly, or turned into embeddings' indices. A feature
 * crosses once however many inputs it has. It does so in float64, so the inputs are exactly the host's.
 */
final class EncodedTiles implements TileSource {
    /** These three are table.cu's Encode::Kind. */
    private static final int SCALED = 0;

    private static final int LEVEL = 1;
    private static final int BIN = 2;

    private final Session session;
    private final ScaledRows source;

    /** The features that have an input, rising. */
    private final int[] features;

    private final long lines;
    private final long edges;
    private final Session.Array staged;
    private final Packet packet = new Packet(Double.BYTES);
    private int tiles;

    /** {@link #close} closes the session. */
    EncodedTiles(Session session, ScaledRows source) {
        this.session = session;
        this.source = source;
        Preprocessor preprocessor = source.preprocessor();
        features = IntStream.concat(
                        preprocessor.inputs().stream().mapToInt(ScaledInput::feature),
                        preprocessor.indices().stream().mapToInt(EmbeddingIndex::feature))
                .distinct()
                .sorted()
                .toArray();
        List<Fields> described = new ArrayList<>();
        for (ScaledInput input : preprocessor.inputs()) {
            described.add(line(SCALED, input.feature(), 0, 0)
                    .addDoubles(
                            input.low(),
                            input.high(),
                            input.scale().offset(),
                            input.scale().divisor()));
        }
        DoubleStream.Builder allEdges = DoubleStream.builder();
        int firstEdge = 0;
        for (EmbeddingIndex index : preprocessor.indices()) {
            double[] own = index instanceof EmbeddingIndex.Bins bins ? bins.edges() : new double[0];
            described.add(
                    line(index instanceof EmbeddingIndex.Bins ? BIN : LEVEL, index.feature(), firstEdge, own.length)
                            .addDoubles(0, index.size() - 1, 0, 1));
            Arrays.stream(own).forEach(allEdges);
            firstEdge += own.length;
        }
        session.packet().integers(described.stream().flatMapToLong(line -> Arrays.stream(line.toArray())));
        lines = session.store();
        session.packet().integers(allEdges.build().mapToLong(Double::doubleToRawLongBits));
        edges = session.store();
        staged = session.array();
    }

    /** The whole numbers of the kernel's struct Line. */
    private Fields line(int kind, int feature, int firstEdge, int edgeCount) {
        return new Fields().add(kind, Arrays.binarySearch(features, feature), firstEdge, edgeCount);
    }

    @Override
    public Rows rows() {
        return source.features();
    }

    @Override
    public void start(int count) {
        tiles = count;
        packet.clear().extend((long) count * features.length * ROWS * Double.BYTES);
    }

    @Override
    public Chunk put(int tile, Chunk given) {
        for (int i = 0; i < features.length; i++) {
            packet.set((tile * features.length + i) * ROWS, given.inputColumns()[features[i]]);
        }
        TargetCoding coding = source.preprocessor().targets();
        Chunk coded = new Chunk(new double[0][], new double[coding.outputs()][given.size()], given.weights());
        double[] targets = new double[given.targets()];
        double[] outputs = new double[coding.outputs()];
        for (int row = 0; row < given.size(); row++) {
            given.readTargets(row, targets, targets);
            coding.encode(targets, outputs);
            Chunk.setRow(coded.targetColumns(), row, outputs);
        }
        return coded;
    }

    @Override
    public void upload(long address) {
        if (features.length > 0) {
            session.device()
                    .upload(packet.bytes(), staged.reserve(packet.bytes().position()));
        }
        long lineCount = 1L + source.inputs();
        session.forEach(
                Kernel.ENCODE,
                tiles * lineCount * STRIDE,
                new Fields().add(staged.address(), features.length, lines, lineCount, edges, address));
    }

    @Override
    public void close() {
        session.close();
    }
}
