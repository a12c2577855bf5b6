package org.cascade4j.internal.plan;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.Scale;
import org.cascade4j.internal.model.ScaledInput;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.forecast.Trend;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Moments;

/**
 * The trends that training takes out of the targets, and that the finished network gets back as direct connections.
 *
 * @param shifts empty unless the trends are in the targets' logarithms; then what is added to each before its logarithm is taken
 */
public record Trends(List<Trend> lines, List<Double> shifts) implements Serializable {
    public static final Trends NONE = new Trends(List.of(), List.of());

    /** A saved model's trends for a table that goes on from it. One that starts at the old range's end reaches at least twice as far as the new rows do. */
    static Trends carriedOn(List<Trend> saved, List<Double> shifts, Rows table) {
        List<ColumnStatistics> statistics = saved.isEmpty() ? List.of() : InputStatistics.ofNumbers(table);
        return new Trends(
                saved.stream()
                        .map(line ->
                                lengthened(line, statistics.get(line.column()).moments()))
                        .toList(),
                shifts);
    }

    private static Trend lengthened(Trend line, Moments values) {
        double width = line.to() - line.from();
        // A wild cell moves the mean less than the maximum.
        double further = Math.min(values.max(), values.mean() + 2 * values.deviation()) - line.from();
        return line.origin() == line.from() && 2 * further > width
                ? new Trend(
                        line.column(),
                        line.from(),
                        line.from() + 2 * Math.min(further, width),
                        line.origin(),
                        line.slopes())
                : line;
    }

    private double sum(int target, IntToDoubleFunction columns) {
        double sum = 0;
        for (Trend line : lines) {
            sum += line.at(target, columns.applyAsDouble(line.column()));
        }
        return sum;
    }

    /** A row's target without the trends. */
    double removeFrom(int target, double value, IntToDoubleFunction columns) {
        if (lines.isEmpty()) {
            return value;
        }
        double sum = sum(target, columns);
        return shifts.isEmpty() ? value - sum : (value + shifts.get(target)) * Math.exp(-sum) - shifts.get(target);
    }

    /** Adds the trends to a row's outputs' sums. */
    public void addTo(double[] sums, double[] row, TargetCoding coding) {
        for (int target = 0; !lines.isEmpty() && target < sums.length; target++) {
            sums[target] += sum(target, column -> row[column])
                    / coding.scales().get(target).divisor();
        }
    }

    /** The model with an input for each trend after its own. */
    public Cascade addTo(Cascade model) {
        if (lines.isEmpty()) {
            return model;
        }
        Preprocessor before = model.preprocessor();
        List<ScaledInput> inputs = new ArrayList<>(before.inputs());
        lines.forEach(line -> inputs.add(new ScaledInput(
                Encoding.firstFeatureOf(before.encoders(), line.column()),
                line.from(),
                line.to(),
                new Scale(line.origin(), line.to() - line.from()))));
        Cascade wider = withInputs(model, inputs);
        Topology topology = wider.topology();
        double[] weights = wider.network().weights();
        for (int start = topology.outputOffset(); start < weights.length; start += topology.parameters()) {
            for (int output = 0; output < topology.outputs(); output++) {
                for (int i = 0; i < lines.size(); i++) {
                    Trend line = lines.get(i);
                    weights[
                            start
                                    + output * topology.units()
                                    + 1
                                    + before.inputs().size()
                                    + i] = line.slopes().get(output)
                            * (line.to() - line.from())
                            / model.targets().scales().get(output).divisor();
                }
            }
        }
        return new Cascade(wider.preprocessor(), wider.network().withWeights(weights), model.trees());
    }

    /** A saved model's function without its trends. */
    public static Cascade removedFrom(TrainedModel saved) {
        List<ScaledInput> inputs = saved.cascade().preprocessor().inputs();
        return withInputs(
                saved.cascade(),
                inputs.subList(0, inputs.size() - saved.extrapolation().trends().size()));
    }

    private static Cascade withInputs(Cascade model, List<ScaledInput> inputs) {
        Preprocessor before = model.preprocessor();
        Topology shape = model.topology();
        return new Cascade(
                new Preprocessor(before.columns(), before.encoders(), inputs, before.indices(), before.targets()),
                model.network()
                        .resizedTo(new Topology(
                                inputs.size() + shape.embeddedInputs(),
                                List.of(),
                                List.of(),
                                shape.outputs(),
                                shape.embeddings())),
                model.trees());
    }
}
