package org.cascade4j.internal.engine.predict;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.cascade4j.Engine;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Output;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.internal.engine.cpu.FloatMath;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.Forest;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.Scale;
import org.cascade4j.internal.model.ScaledInput;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.spi.engine.Forward;

/** A model's work on one tile of rows, on either side of an engine's {@link Forward}. For one thread. */
final class EngineTile implements AutoCloseable {
    private final Cascade cascade;
    private final Preprocessor preprocessor;

    /** One for the whole ensemble; or one for each member, whose embeddings make inputs of its own. */
    private final List<Forward> forwards = new ArrayList<>();

    private final int width;
    private final Forest forest;
    private final float[][] floatFeatures;
    private final double[][] features;
    private final float[][] inputs;
    private final float[][] memberSums;
    private final float[][] sums;
    private final float[][] predictions;
    private final float[] work;

    /** A tile of features or of predictions, row by row. */
    private final float[] flat;

    EngineTile(Cascade cascade, Engine engine, int rows) {
        this.cascade = cascade;
        preprocessor = cascade.preprocessor();
        Network network = cascade.network();
        try {
            for (int member = 0; member < (preprocessor.indices().isEmpty() ? 1 : network.members()); member++) {
                forwards.add(Engines.forward(
                        engine,
                        preprocessor.indices().isEmpty()
                                ? network
                                : network.member(member).withoutEmbeddings(),
                        rows));
            }
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
        width = forwards.get(0).width();
        forest = new Forest(cascade.trees(), preprocessor.features(), width);
        floatFeatures = new float[preprocessor.features()][width];
        features = new double[floatFeatures.length][width];
        inputs = new float[network.topology().inputs()][width];
        sums = new float[network.topology().outputs()][width];
        memberSums = new float[sums.length][width];
        predictions = new float[cascade.targets().predictions()][width];
        work = new float[width];
        flat = new float[width * Math.max(features.length, predictions.length)];
    }

    int width() {
        return width;
    }

    void load(FloatBuffer rows, int count) {
        boolean exactToo = !cascade.trees().isEmpty() || !preprocessor.indices().isEmpty() || hasLink();
        rows.get(flat, 0, count * features.length);
        // Zero times a number is zero, unless the number is not finite.
        Arrays.fill(work, 0);
        for (int feature = 0; feature < features.length; feature++) {
            float[] values = floatFeatures[feature];
            for (int row = 0, at = feature; row < count; row++, at += features.length) {
                values[row] = flat[at];
            }
            FloatMath.addTimes(work, 0, values);
            if (exactToo) {
                Arrays.setAll(features[feature], row -> values[row]);
            }
        }
        for (float probe : work) {
            requireFinite(probe == 0);
        }
        for (int i = 0; i < preprocessor.inputs().size(); i++) {
            ScaledInput input = preprocessor.inputs().get(i);
            input.encode(floatFeatures[input.feature()], inputs[i]);
        }
    }

    void load(ObjIntConsumer<double[]> reader, int count) {
        double[] values = new double[features.length];
        for (int row = 0; row < count; row++) {
            reader.accept(values, row);
            requireFinite(Vectors.allFinite(values));
            for (int feature = 0; feature < values.length; feature++) {
                features[feature][row] = values[feature];
            }
        }
        double[] scaled = new double[width];
        for (int i = 0; i < preprocessor.inputs().size(); i++) {
            ScaledInput input = preprocessor.inputs().get(i);
            input.encode(features[input.feature()], scaled);
            for (int row = 0; row < count; row++) {
                inputs[i][row] = (float) scaled[row];
                requireFinite(Float.isFinite(inputs[i][row]));
            }
        }
    }

    private static void requireFinite(boolean finite) {
        if (!finite) {
            throw new InvalidInputException("a feature is not finite in float32");
        }
    }

    private boolean hasLink() {
        return cascade.targets().link() != TargetCoding.Link.IDENTITY;
    }

    /** The outputs' sums for the rows loaded, [outputs, width]. */
    float[][] sums() {
        if (preprocessor.indices().isEmpty()) {
            forwards.get(0).sums(inputs, sums);
        } else {
            sumMembers();
        }
        if (!cascade.trees().isEmpty()) {
            double[][] ruleSums = new double[sums.length][width];
            forest.addTo(features, ruleSums);
            for (int output = 0; output < sums.length; output++) {
                for (int row = 0; row < width; row++) {
                    sums[output][row] += (float) ruleSums[output][row];
                }
            }
        }
        return sums;
    }

    private void sumMembers() {
        int[][] indices = preprocessor.indices().stream()
                .map(index -> Arrays.stream(features[index.feature()])
                        .mapToInt(index::of)
                        .toArray())
                .toArray(int[][]::new);
        double[][] embedded = new double[cascade.topology().embeddedInputs()][width];
        Arrays.stream(sums).forEach(line -> Arrays.fill(line, 0));
        for (int member = 0; member < forwards.size(); member++) {
            cascade.network().lookUp(member, indices, embedded, 0);
            for (int line = 0; line < embedded.length; line++) {
                for (int row = 0; row < width; row++) {
                    inputs[preprocessor.inputs().size() + line][row] = (float) embedded[line][row];
                }
            }
            forwards.get(member).sums(inputs, memberSums);
            for (int output = 0; output < sums.length; output++) {
                FloatMath.addTimes(sums[output], 1f / forwards.size(), memberSums[output]);
            }
        }
    }

    void writePredictions(FloatBuffer results, int count) {
        sums();
        TargetCoding targets = cascade.targets();
        if (hasLink()) {
            decodeExactly(targets, count);
        } else {
            decode(targets);
        }
        for (int entry = 0; entry < predictions.length; entry++) {
            for (int row = 0, at = entry; row < count; row++, at += predictions.length) {
                flat[at] = predictions[entry][row];
            }
        }
        results.put(flat, 0, count * predictions.length);
    }

    private void decodeExactly(TargetCoding targets, int count) {
        double[] own = new double[sums.length];
        for (int row = 0; row < count; row++) {
            for (int output = 0; output < own.length; output++) {
                own[output] = sums[output][row];
            }
            double[] values = targets.decode(
                    own,
                    targets.exposureFeature() == TargetCoding.NO_EXPOSURE
                            ? 1
                            : features[targets.exposureFeature()][row]);
            for (int entry = 0; entry < values.length; entry++) {
                predictions[entry][row] = (float) values[entry];
            }
        }
    }

    /** {@link TargetCoding#decode} on the whole tile, in loops that vectorise. */
    private void decode(TargetCoding targets) {
        int[] sources = targets.sources();
        for (int entry = 0; entry < sources.length; entry++) {
            if (targets.classes().isEmpty()) {
                Scale scale = targets.scales().get(entry);
                FloatMath.sigmoid(sums[entry], targets.output() == Output.SIGMOID ? width : 0);
                Arrays.fill(predictions[entry], (float) scale.offset());
                FloatMath.addTimes(predictions[entry], (float) scale.divisor(), sums[entry]);
            } else {
                Arrays.fill(predictions[entry], 0);
                if (sources[entry] != TargetCoding.NO_OUTPUT) {
                    FloatMath.addTimes(predictions[entry], (float) targets.logitFactor(), sums[sources[entry]]);
                }
            }
        }
        int from = 0;
        for (int count : targets.classes()) {
            FloatMath.softmax(predictions, from, from + count, work);
            from += count;
        }
    }

    @Override
    public void close() {
        forwards.forEach(Forward::close);
    }
}
