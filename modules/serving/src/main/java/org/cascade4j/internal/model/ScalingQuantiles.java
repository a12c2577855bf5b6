package org.cascade4j.internal.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.internal.util.Vectors;

/** Estimates each column's distribution from a preprocessor, whose scales hold the training means and deviations. */
final class ScalingQuantiles {
    private static final Scale UNSCALED = new Scale(0, 1);

    private ScalingQuantiles() {}

    /** Evenly spaced quantiles, [columns, count]. A column of which nothing is known is missing throughout. */
    static double[][] of(Preprocessor preprocessor, int count) {
        List<List<ScaledInput>> inputsByFeature = Stream.<List<ScaledInput>>generate(ArrayList::new)
                .limit(preprocessor.features())
                .toList();
        preprocessor
                .inputs()
                .forEach(input -> inputsByFeature.get(input.feature()).add(input));
        double[][] quantiles = new double[preprocessor.columns()][];
        Arrays.setAll(quantiles, column -> Vectors.filled(count, Double.NaN));
        int feature = 0;
        for (FeatureEncoder encoder : preprocessor.encoders()) {
            List<List<ScaledInput>> inputs = inputsByFeature.subList(feature, feature + encoder.width());
            double[] values = quantiles[encoder.column()];
            if (encoder instanceof FeatureEncoder.Imputed number) {
                Arrays.setAll(values, rank -> quantile(number, inputs.get(0), (rank + 0.5) / count));
            } else if (encoder instanceof FeatureEncoder.MissingIndicator) {
                // The number's quantiles count a missing cell as the mean, so those take the middle ones' place.
                int missing = (int) Math.round(count * share(inputs.get(0), 0));
                Arrays.fill(values, (count - missing) / 2, (count + missing) / 2, Double.NaN);
            } else if (encoder instanceof OneHot category) {
                fillLevels(category.levels(), inputs, values);
            }
            feature += encoder.width();
        }
        return quantiles;
    }

    private static double quantile(FeatureEncoder.Imputed number, List<ScaledInput> inputs, double probability) {
        if (inputs.size() > 1) {
            // The mean of a bin's ramp tells what share of the rows lies above that bin.
            List<ScaledInput> bins = inputs.subList(1, inputs.size());
            return bins.stream()
                    .filter(bin -> probability < (bin.high() - bin.scale().offset()) / (bin.high() - bin.low()))
                    .findFirst()
                    .map(ScaledInput::low)
                    .orElse(bins.get(bins.size() - 1).high());
        } else if (inputs.isEmpty() || inputs.get(0).scale().equals(UNSCALED)) {
            return number.fill();
        }
        Scale scale = inputs.get(0).scale();
        if (scale.divisor() == 1 && scale.offset() > 0 && scale.offset() < 1) {
            return probability > 1 - scale.offset() ? 1 : 0;
        }
        // The uniform distribution with this mean and deviation.
        return scale.offset() + scale.divisor() * Math.sqrt(12) * (probability - 0.5);
    }

    private static void fillLevels(int[] levels, List<List<ScaledInput>> inputs, double[] values) {
        double[] shares = IntStream.range(0, levels.length)
                .mapToDouble(level -> share(inputs.get(level), 1.0 / levels.length))
                .toArray();
        double passed = 0;
        for (int level = 0, rank = 0; level < levels.length; level++) {
            passed += shares[level];
            while (rank < values.length && rank + 0.5 < passed * values.length) {
                values[rank++] = levels[level];
            }
        }
    }

    /** The share of the training rows in which an indicator is 1, if its scale tells. */
    private static double share(List<ScaledInput> inputs, double otherwise) {
        return inputs.isEmpty() || inputs.get(0).scale().equals(UNSCALED)
                ? otherwise
                : Math.max(0, Math.min(inputs.get(0).scale().offset(), 1));
    }
}
