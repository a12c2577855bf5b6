package org.cascade4j.internal.engine;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.cascade4j.Activation;
import org.cascade4j.Output;
import org.cascade4j.internal.data.ArrayRows;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Embedding;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.StagePlan;

/** Seeded random rows with levels, and a ReLU network with embeddings for them. */
public record BatchSample(Rows rows, Topology topology, Objective objective) {
    /** With a table of one level, and a vector of one number. */
    private static final List<Embedding> EMBEDDINGS =
            List.of(new Embedding(7, 3), new Embedding(1, 2), new Embedding(40, 1));

    public BatchSample(int count, int dense, List<Integer> layers, Objective objective) {
        this(count, network(dense, EMBEDDINGS, layers, 3), objective);
    }

    public BatchSample(int count, Topology topology, Objective objective) {
        this(randomRows(count, topology, objective), topology, objective);
    }

    public static Topology network(int dense, List<Embedding> embeddings, List<Integer> layers, int outputs) {
        int inputs = dense + embeddings.stream().mapToInt(Embedding::width).sum();
        Topology topology = new Topology(inputs, List.of(), List.of(), outputs, embeddings);
        for (int size : layers) {
            topology = topology.withLayer(size, Activation.RELU);
        }
        return topology;
    }

    private static Rows randomRows(int count, Topology topology, Objective objective) {
        Rows generated = new GeneratedRows(count, topology);
        Rows other = new Sample(count, 1, topology.outputs(), objective).rows();
        double[][] x = new double[count][generated.inputs()];
        double[][] t = new double[count][topology.outputs()];
        for (int row = 0; row < count; row++) {
            generated.read(row, x[row], t[row]);
            other.read(row, new double[1], t[row]);
        }
        return new ArrayRows(
                x, t, IntStream.range(0, count).mapToDouble(other::weight).toArray());
    }

    public double[] weights(int member) {
        return Vectors.uniform(topology.parameters(), 1.5 / Math.sqrt(topology.units()), new SplittableRandom(member));
    }

    public List<double[]> startingWeights(int members) {
        return IntStream.range(0, members).mapToObj(this::weights).toList();
    }

    /** One unit's window runs past the end of the sequence. */
    Dropout dropout() {
        return new Dropout(
                0.25,
                IntStream.range(0, topology.hidden())
                        .mapToObj(unit -> Dropout.PERIOD - 5 - 1013 * unit % 60_000)
                        .toList());
    }

    /** The members hold out folds of unequal sizes, of which the third is empty, and train on the rest of the ring. */
    public StagePlan plan(int members, int steps, int batchRows) {
        int size = rows.size();
        List<StagePlan.Member> shares = IntStream.range(0, members)
                .mapToObj(member -> {
                    RowRange held = new RowRange(member * size / members, member == 2 ? 0 : size / (4 + member));
                    return new StagePlan.Member(
                            new RowRange(held.start() + held.count(), size - held.count()), held, 100L * member);
                })
                .toList();
        return new StagePlan(topology, shares, steps, batchRows, 0.25, new StagePlan.Rates(0.3, 0.7, 1.3, 0.2, 0.05));
    }

    /** The loss, one row and one unit at a time, which shares no code with any engine. */
    double loss(double[] weights, RowRange range, Dropout dropout) {
        float[] sequence = dropout.sequence(Dropout.PERIOD);
        int[] fanIns = topology.fanIns();
        double[] x = new double[rows.inputs()];
        double[] t = new double[rows.targets()];
        double total = 0;
        for (int position = 0; position < range.count(); position++) {
            int row = range.row(position, rows.size());
            rows.read(row, x, t);
            double[] units = sources(weights, x);
            for (int unit = 0, offset = 0; unit < fanIns.length; offset += fanIns[unit++]) {
                double value = 0;
                for (int from = 0; from < fanIns[unit]; from++) {
                    value += weights[offset + from] * units[from];
                }
                if (unit < topology.hidden()) {
                    if (Math.abs(value) < 1e-6) {
                        throw new IllegalStateException("a unit's sum is so near 0 that float32 may switch it");
                    }
                    value = Math.max(value, 0);
                    if (dropout.rate() > 0) {
                        value *= sequence[(dropout.offsets().get(unit) + position) % Dropout.PERIOD] * dropout.scale();
                    }
                }
                units[1 + topology.inputs() + unit] = value;
            }
            total += rows.weight(row) * loss(Arrays.copyOfRange(units, topology.units(), units.length), t);
        }
        return total;
    }

    private double[] sources(double[] weights, double[] x) {
        double[] units = new double[topology.units() + topology.outputs()];
        int column = topology.denseInputs();
        units[0] = 1;
        System.arraycopy(x, 0, units, 1, column);
        int next = 1 + column;
        int table = topology.connections();
        for (Embedding embedding : topology.embeddings()) {
            System.arraycopy(weights, table + embedding.width() * (int) x[column++], units, next, embedding.width());
            next += embedding.width();
            table += embedding.weights();
        }
        return units;
    }

    private double loss(double[] z, double[] t) {
        double logSum = Math.log(Arrays.stream(z).map(Math::exp).sum());
        Output output = objective.output();
        return IntStream.range(0, z.length)
                .mapToDouble(o -> switch (output) {
                    case LINEAR -> objective.loss(z[o], t[o]);
                    case SIGMOID -> Math.pow(Math.tanh(z[o] / 2) / 2 - t[o], 2) / 2;
                    case LOGISTIC -> Math.log1p(Math.exp(z[o])) - t[o] * z[o];
                    case SOFTMAX -> t[o] * (logSum - z[o]);
                })
                .sum();
    }
}
