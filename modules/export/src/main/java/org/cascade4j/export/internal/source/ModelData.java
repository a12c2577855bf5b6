package org.cascade4j.export.internal.source;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.cascade4j.Output;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.ConformalIntervals;
import org.cascade4j.internal.model.EmbeddingIndex;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.ObliviousTree;
import org.cascade4j.internal.model.OneHot;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.ScaledInput;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.forecast.BacktestErrors;
import org.cascade4j.internal.model.forecast.DistributionShift;
import org.cascade4j.internal.model.forecast.Forecaster;
import org.cascade4j.internal.model.forecast.Regressor;
import org.cascade4j.internal.model.forecast.SeriesLayout;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.CellFormat;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.NumericColumn;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.model.schema.SparseColumn;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.internal.util.Names;

/** Writes a model in the order in which the static initialiser of Model.java.txt reads it. */
final class ModelData {
    private final DataOutputStream out;

    private interface Writer<T> {
        void write(T item) throws IOException;
    }

    private ModelData(DataOutputStream out) {
        this.out = out;
    }

    static byte[] compressed(TrainedModel model) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(bytes)))) {
            ModelData data = new ModelData(out);
            Cascade cascade = model.cascade();
            data.schema(model.schema());
            data.preprocessor(cascade.preprocessor());
            data.network(cascade.network());
            data.list(cascade.trees(), data::tree);
            data.targets(cascade.targets());
            data.list(model.intervals(), data::intervals);
            data.list(model.extrapolation().shifts(), data::shift);
            data.list(model.extrapolation().forecasters(), data::forecaster);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return bytes.toByteArray();
    }

    private void schema(Schema schema) throws IOException {
        list(schema.missing(), this::text);
        list(schema.notMissing(), this::text);
        list(schema.inputColumns(), this::text);
        list(
                schema.features().stream()
                        .filter(input -> !(input instanceof SparseColumn sparse && sparse.score() > 0))
                        .toList(),
                this::column);
        list(schema.targets().stream().map(Target::name).toList(), this::text);
        list(schema.targets(), target -> list(target.classes(), this::text));
    }

    private void column(InputColumn column) throws IOException {
        text(column.kind().name());
        if (column instanceof SparseColumn sparse) {
            text(sparse.weights().format().name());
            numbers(sparse.weights().keys());
            numbers(sparse.weights().weights());
            numbers(sparse.weights().offsets());
            return;
        }
        CellFormat spelling = column.spelling();
        text(Objects.toString(spelling.decimalMark(), ""));
        text(Objects.toString(spelling.dateOrder(), ""));
        text(Objects.toString(spelling.datePattern(), ""));
        text(Objects.toString(spelling.zone(), ""));
        out.writeInt(spelling.centuryStart());
        out.writeBoolean(spelling.fractions());
        if (column instanceof CategoricalColumn category) {
            list(category.levels(), this::text);
            out.writeBoolean(category.matchCase());
        } else {
            text(((NumericColumn) column).unit());
        }
    }

    private void preprocessor(Preprocessor preprocessor) throws IOException {
        out.writeInt(preprocessor.features());
        list(preprocessor.encoders(), this::encoder);
        list(preprocessor.inputs(), this::input);
        list(preprocessor.indices(), this::index);
    }

    private void encoder(FeatureEncoder encoder) throws IOException {
        out.writeInt(encoder.column());
        if (encoder instanceof FeatureEncoder.Imputed imputed) {
            text("imputed");
            out.writeDouble(imputed.fill());
        } else if (encoder instanceof FeatureEncoder.MissingIndicator) {
            text("missing");
        } else if (encoder instanceof FeatureEncoder.Cyclic cyclic) {
            text("cyclic");
            out.writeDouble(cyclic.period());
        } else if (encoder instanceof FeatureEncoder.Phase phase) {
            text("phase");
            out.writeDouble(phase.period());
        } else if (encoder instanceof FeatureEncoder.UnseenLevel unseen) {
            text("unseen");
            out.writeInt(unseen.levels());
        } else if (encoder instanceof OneHot oneHot) {
            text("one-hot");
            numbers(oneHot.levels());
        } else {
            text("table");
            table((LevelTable) encoder);
        }
    }

    /** The keys are written as their differences, which compress far better. */
    private void table(LevelTable table) throws IOException {
        long[] keys = table.keys();
        out.writeInt(table.columns().length == 1 ? -1 : table.columns()[1]);
        out.writeLong(LevelTable.PAIR_FACTOR);
        numbers(IntStream.range(0, keys.length)
                .mapToDouble(i -> (double) (keys[i] - (i == 0 ? 0 : keys[i - 1])))
                .toArray());
        numbers(table.values());
    }

    private void input(ScaledInput input) throws IOException {
        out.writeInt(input.feature());
        out.writeDouble(input.low());
        out.writeDouble(input.high());
        out.writeDouble(input.scale().offset());
        out.writeDouble(input.scale().divisor());
    }

    private void index(EmbeddingIndex index) throws IOException {
        out.writeInt(index.feature());
        out.writeInt(index.size());
        numbers(index instanceof EmbeddingIndex.Bins bins ? bins.edges() : new double[0]);
    }

    private void network(Network network) throws IOException {
        list(network.topology().activations(), function -> text(Names.of(function)));
        out.writeInt(network.topology().units());
        out.writeInt(network.topology().outputs());
        list(IntStream.range(0, network.members()).mapToObj(network::member).toList(), member -> {
            list(member.embeddingVectors(), vectors -> list(vectors, this::numbers));
            list(member.weightsByUnit(), this::numbers);
        });
    }

    private void tree(ObliviousTree tree) throws IOException {
        numbers(tree.features());
        numbers(tree.thresholds());
        numbers(tree.weights());
    }

    private void targets(TargetCoding targets) throws IOException {
        list(targets.scales(), scale -> numbers(new double[] {scale.offset(), scale.divisor()}));
        out.writeBoolean(targets.output() == Output.SIGMOID);
        out.writeBoolean(targets.link() != TargetCoding.Link.IDENTITY);
        out.writeDouble(TargetCoding.MAX_LOGARITHM);
        numbers(targets.shifts().stream().mapToDouble(Double::doubleValue).toArray());
        out.writeInt(targets.exposureFeature());
        numbers(targets.sources());
        out.writeDouble(targets.logitFactor());
    }

    private void intervals(ConformalIntervals intervals) throws IOException {
        out.writeDouble(intervals.baseLogScale());
        list(intervals.trees(), this::tree);
        numbers(intervals.scores());
        out.writeDouble(intervals.floor());
        out.writeDouble(intervals.ceiling());
    }

    private void shift(DistributionShift shift) throws IOException {
        out.writeInt(shift.column());
        out.writeDouble(shift.after());
        out.writeDouble(shift.step());
        list(shift.errors(), this::errors);
        list(shift.levelPowers(), out::writeDouble);
    }

    private void errors(BacktestErrors errors) throws IOException {
        out.writeDouble(errors.power());
        numbers(errors.sizes());
    }

    /** Without the series' histories, which a forecast does not need. */
    private void forecaster(Forecaster forecaster) throws IOException {
        SeriesLayout layout = forecaster.layout();
        out.writeInt(layout.timeColumn());
        list(layout.keyColumns(), out::writeInt);
        out.writeDouble(layout.spacing());
        out.writeDouble(layout.end());
        out.writeBoolean(layout.dated());
        out.writeBoolean(forecaster.scale().logarithmic());
        out.writeDouble(forecaster.scale().shift());
        out.writeBoolean(forecaster.scale().nonNegative());
        list(forecaster.regressors(), this::regressor);
        out.writeInt(forecaster.span());
        out.writeDouble(forecaster.weight());
        errors(forecaster.errors());
        out.writeDouble(forecaster.errorFactor());
        list(List.copyOf(forecaster.series().entrySet()), entry -> {
            list(entry.getKey(), out::writeDouble);
            out.writeInt(entry.getValue().last());
            out.writeDouble(entry.getValue().level());
            out.writeDouble(entry.getValue().slope());
            out.writeDouble(entry.getValue().dampedSlope());
            out.writeDouble(entry.getValue().noise());
            numbers(entry.getValue().seasons());
        });
    }

    private void regressor(Regressor term) throws IOException {
        out.writeInt(term.column());
        text(term.form().name());
        out.writeDouble(term.low());
        out.writeDouble(term.high());
        out.writeDouble(term.centre());
        out.writeDouble(term.coefficient());
    }

    private <T> void list(List<T> items, Writer<T> writer) throws IOException {
        out.writeInt(items.size());
        for (T item : items) {
            writer.write(item);
        }
    }

    private void text(String text) throws IOException {
        out.writeInt(text.length());
        out.writeChars(text);
    }

    private void numbers(int[] numbers) throws IOException {
        numbers(Arrays.stream(numbers).asDoubleStream().toArray());
    }

    private void numbers(float[] numbers) throws IOException {
        numbers(IntStream.range(0, numbers.length).mapToDouble(i -> numbers[i]).toArray());
    }

    /** As float32 where that loses nothing. */
    private void numbers(double[] numbers) throws IOException {
        boolean narrow = Arrays.stream(numbers).allMatch(number -> number == (float) number);
        out.writeInt(numbers.length);
        out.writeBoolean(narrow);
        for (double number : numbers) {
            if (narrow) {
                out.writeFloat((float) number);
            } else {
                out.writeDouble(number);
            }
        }
    }
}
