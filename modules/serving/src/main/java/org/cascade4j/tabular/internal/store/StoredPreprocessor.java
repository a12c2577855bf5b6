package org.cascade4j.tabular.internal.store;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.Output;
import org.cascade4j.internal.model.EmbeddingIndex;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.Scale;
import org.cascade4j.internal.model.ScaledInput;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.schema.Schema;
import org.jspecify.annotations.Nullable;

/** A {@link Preprocessor} as files hold it. The numbers of columns and classes are the schema's. */
record StoredPreprocessor(
        List<StoredEncoder> encoders,
        DenseInputs inputs,
        List<Index> indices,
        List<StoredScale> targetScales,
        TargetCoding.Link link,
        List<Double> targetShifts,
        int exposureFeature) {
    /** Each array has an entry for each input. */
    record DenseInputs(
            PackedNumbers features,
            PackedNumbers lows,
            PackedNumbers highs,
            PackedNumbers offsets,
            PackedNumbers divisors) {
        static DenseInputs of(List<ScaledInput> inputs) {
            return new DenseInputs(
                    PackedNumbers.of(inputs, ScaledInput::feature),
                    PackedNumbers.of(inputs, ScaledInput::low),
                    PackedNumbers.of(inputs, ScaledInput::high),
                    PackedNumbers.of(inputs, input -> input.scale().offset()),
                    PackedNumbers.of(inputs, input -> input.scale().divisor()));
        }

        List<ScaledInput> toInputs() {
            double[] feature = features.finite();
            double[] low = lows.doubles(feature.length);
            double[] high = highs.doubles(feature.length);
            double[] offset = offsets.doubles(feature.length);
            double[] divisor = divisors.doubles(feature.length);
            return IntStream.range(0, feature.length)
                    .mapToObj(i -> new ScaledInput((int) feature[i], low[i], high[i], new Scale(offset[i], divisor[i])))
                    .toList();
        }
    }

    /** Without edges, the feature is itself the index. */
    record Index(int feature, int size, @Nullable PackedNumbers edges) {
        static Index of(EmbeddingIndex index) {
            return new Index(
                    index.feature(),
                    index.size(),
                    index instanceof EmbeddingIndex.Bins bins ? PackedNumbers.of(bins.edges()) : null);
        }

        EmbeddingIndex toIndex() {
            return edges == null
                    ? new EmbeddingIndex.Level(feature, size)
                    : new EmbeddingIndex.Bins(feature, edges.doubles(size - 1));
        }
    }

    static StoredPreprocessor of(Preprocessor preprocessor) {
        TargetCoding targets = preprocessor.targets();
        return new StoredPreprocessor(
                preprocessor.encoders().stream().map(StoredEncoder::of).toList(),
                DenseInputs.of(preprocessor.inputs()),
                preprocessor.indices().stream().map(Index::of).toList(),
                targets.scales().stream().map(StoredScale::of).toList(),
                targets.link(),
                targets.shifts(),
                targets.exposureFeature());
    }

    Preprocessor toPreprocessor(Schema schema, Output output) {
        return new Preprocessor(
                schema.features().size(),
                encoders.stream().map(StoredEncoder::toEncoder).toList(),
                inputs.toInputs(),
                indices.stream().map(Index::toIndex).toList(),
                new TargetCoding(
                        targetScales.stream().map(StoredScale::toScale).toList(),
                        schema.classes(),
                        output,
                        requireNonNull(link),
                        targetShifts,
                        exposureFeature));
    }
}
