package org.cascade4j.internal.preprocess;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Loss;
import org.cascade4j.Output;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Warning;
import org.cascade4j.spi.data.ColumnSpec;
import org.cascade4j.spi.data.Dataset;
import org.cascade4j.spi.data.Moments;
import org.cascade4j.spi.data.Quantiles;
import org.cascade4j.spi.engine.Rows;
import org.cascade4j.spi.model.Scale;
import org.cascade4j.spi.model.TargetCoding;
import org.cascade4j.spi.model.TargetCoding.Link;
import org.cascade4j.spi.network.Vectors;

/** Checks the targets against the loss, takes the exposure out of them, and fits their {@link TargetCoding}. */
public final class TargetPreparation {
    /** Sigmoid outputs never reach ±0.5, so a regression target's range is mapped to this width. */
    private static final double SIGMOID_SPAN = 0.8;

    /** A normal distribution's deviation over its median absolute deviation. */
    private static final double DEVIATION_PER_MAD = 1.4826;

    /** A target is extreme if it is this many times as far from the median as the bulk of them are wide. */
    private static final double EXTREME_WIDTHS = 10;

    private static final double TAIL_SHARE = 0.01;
    private static final int SAMPLE_ROWS = 200_000;

    private final Settings settings;
    private final Loss loss;
    private final int exposureColumn;
    private final List<Integer> classes;
    private final List<Moments> moments = new ArrayList<>();
    private final double[] low;
    private final double[] high;
    private final List<Scale> scales = new ArrayList<>();
    private final Link link;
    private final double meanExposureWeight;

    /** The settings must have their output filled in. */
    public TargetPreparation(Splits splits, Settings settings, boolean clipsExtremes, Consumer<Warning> warn) {
        Dataset train = splits.train();
        this.settings = settings;
        loss = settings.find(Setting.LOSS).orElse(Loss.SQUARED);
        classes = train.classes();
        exposureColumn = train.columns().indexOf(ColumnSpec.EXPOSURE);
        low = Vectors.filled(train.rows().targets(), Double.NEGATIVE_INFINITY);
        high = Vectors.filled(low.length, Double.POSITIVE_INFINITY);
        link = checkedLink(splits.all());
        if (classes.isEmpty() && (link == Link.IDENTITY && loss.equals(Loss.SQUARED))) {
            findExtremes(
                    train.rows(), clipsExtremes && settings.find(Setting.LOSS).isEmpty(), warn);
        }
        Rows prepared = transform().apply(train).rows();
        meanExposureWeight =
                exposureColumn < 0 ? 1 : prepared.totalWeight() / train.rows().totalWeight();
        double[][] targets = transformed(prepared);
        for (double[] values : targets) {
            Moments each = new Moments();
            for (int row = 0; row < values.length; row++) {
                each.add(values[row], prepared.weight(row));
            }
            if (!each.varies()) {
                throw new InvalidInputException("a target has only one " + (classes.isEmpty() ? "value" : "class")
                        + " in the training rows, so there is nothing to learn");
            }
            moments.add(each);
            if (classes.isEmpty()) {
                scales.add(scale(values, prepared, each));
            }
        }
    }

    private Link checkedLink(Rows rows) {
        boolean logTarget = settings.get(Setting.LOG_TARGET);
        if ((logTarget || !loss.equals(Loss.SQUARED))
                && (!classes.isEmpty() || settings.get(Setting.OUTPUT) != Output.LINEAR)) {
            throw new InvalidInputException(
                    (logTarget ? "log_target" : "the loss " + loss) + " is for regression with linear outputs");
        } else if (logTarget && loss.hasLogLink()) {
            throw new InvalidInputException(
                    "the loss " + loss + " already works on a logarithmic scale, so it cannot go with log_target");
        } else if (exposureColumn >= 0 && !loss.hasLogLink()) {
            throw new InvalidInputException("an exposure needs a loss for counts or amounts")
                    .withHint("loss", "chooses poisson or tweedie");
        } else if (!logTarget && !loss.hasLogLink()) {
            return Link.IDENTITY;
        }
        double[] columns = new double[rows.inputs()];
        double[] targets = new double[rows.targets()];
        boolean zeros = false;
        for (int row = 0; row < rows.size(); row++) {
            rows.read(row, columns, targets);
            double min = Arrays.stream(targets).min().orElseThrow();
            if (min < 0) {
                throw new InvalidInputException("a row has the target " + min + ", and "
                        + (logTarget ? "log_target" : "the loss " + loss) + " needs targets of 0 or more");
            } else if (exposureColumn >= 0 && !(columns[exposureColumn] > 0)) {
                throw new InvalidInputException(
                        "a row has the exposure " + columns[exposureColumn] + ", which must be above 0");
            }
            zeros |= min == 0;
        }
        return !logTarget ? Link.LOG_MEAN : zeros ? Link.LOG1P : Link.LOG;
    }

    /** Under squared error one wild target can outweigh all the other rows. */
    private void findExtremes(Rows train, boolean clip, Consumer<Warning> warn) {
        double[][] all = train.targetColumns();
        for (int target = 0; target < all.length; target++) {
            double[] values = all[target];
            int count = Math.min(values.length, SAMPLE_ROWS);
            double[] sorted = IntStream.range(0, count)
                    .mapToDouble(i -> values[(int) ((long) i * values.length / count)])
                    .sorted()
                    .toArray();
            int tail = Math.min(Math.max(2, (int) (TAIL_SHARE * count)), count / 4);
            double reach = EXTREME_WIDTHS * (sorted[count - 1 - tail] - sorted[tail]);
            double median = sorted[count / 2];
            double[] extremes = Arrays.stream(values)
                    .filter(value -> Math.abs(value - median) > reach)
                    .toArray();
            if (reach > 0 && extremes.length > 0) {
                DoubleSummaryStatistics rest = Arrays.stream(values)
                        .filter(value -> Math.abs(value - median) <= reach)
                        .summaryStatistics();
                low[target] = clip ? rest.getMin() : low[target];
                high[target] = clip ? rest.getMax() : high[target];
                warn.accept(
                        new Warning(String.format(
                                        Locale.ROOT,
                                        "%,d of the targets %s extreme, such as %.6g where the others go from %.6g to %.6g%s",
                                        extremes.length,
                                        extremes.length == 1 ? "is" : "are",
                                        extremes[0],
                                        rest.getMin(),
                                        rest.getMax(),
                                        clip ? ", and training holds them within that range" : ""))
                                .withHint(
                                        "loss",
                                        "takes huber to resist outliers, tweedie for a long tail, or squared to keep them as they are"));
            }
        }
    }

    private double[][] transformed(Rows prepared) {
        double[][] targets = prepared.targetColumns();
        if (link == Link.LOG || link == Link.LOG1P) {
            for (double[] values : targets) {
                Arrays.setAll(values, row -> Math.log(values[row] + link.shift()));
            }
        }
        return targets;
    }

    private Scale scale(double[] values, Rows rows, Moments target) {
        boolean standardise = settings.get(Setting.STANDARDISE);
        if (link == Link.LOG_MEAN) {
            return new Scale(Math.log(target.mean()), 1);
        } else if (settings.get(Setting.OUTPUT) == Output.SIGMOID) {
            return !standardise && target.min() >= -0.5 && target.max() <= 0.5
                    ? Scale.NONE
                    : new Scale((target.min() + target.max()) / 2, (target.max() - target.min()) / SIGMOID_SPAN);
        } else if (!standardise) {
            return Scale.NONE;
        } else if (loss.equals(Loss.SQUARED)) {
            return Scale.standard(target);
        }
        double median = Quantiles.weighted(values, rows::weight, 0.5);
        double[] distances =
                Arrays.stream(values).map(value -> Math.abs(value - median)).toArray();
        double spread = DEVIATION_PER_MAD * Quantiles.weighted(distances, rows::weight, 0.5);
        return new Scale(median, spread > 0 ? spread : target.deviation());
    }

    /** The mean weight of a training row, once prepared. */
    public double meanWeight(int rows) {
        return moments.get(0).weight() / rows;
    }

    /** What the exposure multiplies the rows' weights by, on average. */
    public double meanExposureWeight() {
        return meanExposureWeight;
    }

    /** Refuses targets that a saved model's coding cannot take. */
    public void requireFit(TargetCoding coding) {
        if (link == Link.LOG1P && coding.link() == Link.LOG) {
            throw new InvalidInputException(
                    "a row has the target 0, and the initial model learned the logarithm of targets above 0");
        }
    }

    TargetCoding coding(int exposureFeature) {
        return new TargetCoding(scales, classes, settings.get(Setting.OUTPUT), link, exposureFeature);
    }

    /** What prepares the rows' targets and weights. */
    public TargetTransform transform() {
        return new TargetTransform(
                low, high, exposureColumn, loss.kind() == Loss.Kind.TWEEDIE ? 2 - loss.parameter() : 1);
    }
}
