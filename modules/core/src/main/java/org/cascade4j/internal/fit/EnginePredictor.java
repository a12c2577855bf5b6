package org.cascade4j.internal.fit;

import java.nio.FloatBuffer;
import java.util.Arrays;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Output;
import org.cascade4j.internal.engine.cpu.FloatMath;
import org.cascade4j.spi.engine.Forward;

/** A {@link Preprocessor} on whole float32 tiles, on either side of an engine's {@link Forward}. For one thread. */
public final class EnginePredictor {
    private final Forward forward;
    private final Preprocessor preprocessor;
    private final int[] sources;
    private final float[][] columns;
    private final float[][] inputs;
    private final float[][] sums;
    private final float[][] predictions;
    private final float[] work;

    /** A tile of columns or of predictions, row by row. */
    private final float[] flat;

    public EnginePredictor(Forward forward, Preprocessor preprocessor) {
        this.forward = forward;
        this.preprocessor = preprocessor;
        int width = forward.width();
        sources = preprocessor.sources();
        columns = new float[preprocessor.columns()][width];
        inputs = new float[preprocessor.inputs().size()][width];
        sums = new float[preprocessor.outputs()][width];
        predictions = new float[sources.length][width];
        work = new float[width];
        flat = new float[width * Math.max(columns.length, predictions.length)];
    }

    /** Reads all the rows of one buffer, and writes their predictions to the other. */
    public void predict(FloatBuffer rows, FloatBuffer results) {
        while (rows.hasRemaining()) {
            int count = Math.min(forward.width(), rows.remaining() / columns.length);
            rows.get(flat, 0, count * columns.length);
            for (int column = 0; column < columns.length; column++) {
                gather(flat, column, columns.length, columns[column], count);
            }
            encode();
            forward.sums(inputs, sums);
            decode();
            for (int entry = 0; entry < predictions.length; entry++) {
                scatter(predictions[entry], flat, entry, predictions.length, count);
            }
            results.put(flat, 0, count * predictions.length);
        }
    }

    private void encode() {
        // Zero times a number is zero, unless the number is not finite.
        Arrays.fill(work, 0);
        for (float[] column : columns) {
            FloatMath.addTimes(work, 0, column);
        }
        for (float probe : work) {
            if (probe != 0) {
                throw new InvalidInputException("a feature is not finite in float32");
            }
        }
        for (int index = 0; index < inputs.length; index++) {
            ScaledInput input = preprocessor.inputs().get(index);
            input.encode(columns[input.column()], inputs[index]);
        }
    }

    private void decode() {
        for (int entry = 0; entry < sources.length; entry++) {
            if (preprocessor.classes().isEmpty()) {
                Scale scale = preprocessor.targets().get(entry);
                FloatMath.sigmoid(sums[entry], preprocessor.output() == Output.SIGMOID ? work.length : 0);
                Arrays.fill(predictions[entry], (float) scale.offset());
                FloatMath.addTimes(predictions[entry], (float) scale.divisor(), sums[entry]);
            } else {
                Arrays.fill(predictions[entry], 0);
                if (sources[entry] != Preprocessor.NO_OUTPUT) {
                    FloatMath.addTimes(predictions[entry], (float) preprocessor.logitFactor(), sums[sources[entry]]);
                }
            }
        }
        int from = 0;
        for (int count : preprocessor.classes()) {
            FloatMath.softmax(predictions, from, from + count, work);
            from += count;
        }
    }

    private static void gather(float[] from, int first, int stride, float[] into, int count) {
        for (int i = 0, at = first; i < count; i++, at += stride) {
            into[i] = from[at];
        }
    }

    private static void scatter(float[] from, float[] into, int first, int stride, int count) {
        for (int i = 0, at = first; i < count; i++, at += stride) {
            into[at] = from[i];
        }
    }
}
