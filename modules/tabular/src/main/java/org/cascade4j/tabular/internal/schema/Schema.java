package org.cascade4j.tabular.internal.schema;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.cascade4j.spi.model.Preprocessor;
import org.cascade4j.tabular.Task;
import org.cascade4j.tabular.internal.read.ColumnKind;
import org.cascade4j.tabular.internal.read.Layout;
import org.cascade4j.tabular.internal.read.ReadOptions;
import org.cascade4j.tabular.internal.read.Source;
import org.cascade4j.tabular.internal.table.TableReader;

/**
 * All that was learned of a table's columns.
 *
 * @param columns every column of the training file, in order, for files that have no names
 * @param named whether that file named them
 * @param leftOut why each column that is neither a feature nor a target is not
 * @param missing spellings of no value, besides the usual ones
 */
public record Schema(
        List<String> columns,
        boolean named,
        List<InputColumn> features,
        List<Target> targets,
        Map<String, String> leftOut,
        List<String> missing) {
    public Schema {
        columns = List.copyOf(columns);
        features = List.copyOf(features);
        targets = List.copyOf(targets);
        leftOut = Collections.unmodifiableMap(new LinkedHashMap<>(leftOut));
        missing = List.copyOf(missing);
        Set<String> known = Set.copyOf(columns);
        if (targets.isEmpty()
                || !features.stream().allMatch(feature -> known.contains(feature.name()))
                || !targets.stream().allMatch(target -> known.containsAll(target.columns()))) {
            throw new IllegalArgumentException("the features and targets are not among the columns");
        }
    }

    /** The schema of a model trained on arrays: numbers x1, x2 and so on, and classes named by their index. */
    public static Schema of(Preprocessor preprocessor) {
        int inputs = preprocessor.columns();
        int targetCount = preprocessor.targets().size() + preprocessor.classes().size();
        List<String> names = Layout.ofPatterns(inputs, targetCount, null).names();
        List<InputColumn> features = new ArrayList<>();
        List<Target> targets = new ArrayList<>();
        for (int input = 0; input < inputs; input++) {
            double mean = preprocessor.inputs().get(input).scale().offset();
            features.add(new NumericColumn(names.get(input), ColumnKind.NUMBER, "", mean, false, List.of()));
        }
        for (int target = 0; target < targetCount; target++) {
            int classes = preprocessor.classes().isEmpty()
                    ? 0
                    : preprocessor.classes().get(target);
            List<String> labels =
                    IntStream.range(0, classes).mapToObj(Integer::toString).toList();
            String name = names.get(inputs + target);
            targets.add(new Target(name, List.of(name), labels, "", false));
        }
        return new Schema(names, false, features, targets, Map.of(), List.of());
    }

    /** Starts reading a file that should have these columns. */
    public TableReader open(Source source, ReadOptions given, Consumer<String> warn) {
        // Without a column of numbers, a first row of data cannot be told from a header.
        boolean headless = !named && features.stream().allMatch(CategoricalColumn.class::isInstance);
        return new TableReader(source, given.following(missing, headless), named ? columns : List.of(), warn);
    }

    public int inputs() {
        return features.stream().mapToInt(InputColumn::width).sum();
    }

    public List<String> inputNames() {
        return features.stream()
                .flatMap(feature -> feature.inputNames().stream())
                .toList();
    }

    /** The number of classes of each target; empty for regression. */
    public List<Integer> classes() {
        return targets.stream()
                .map(target -> target.classes().size())
                .filter(count -> count > 0)
                .toList();
    }

    public Task task() {
        return classes().isEmpty() ? Task.REGRESSION : Task.CLASSIFICATION;
    }

    public List<String> targetColumns() {
        return targets.stream().flatMap(target -> target.columns().stream()).toList();
    }

    /** What was made of each column, in the file's order. */
    public Map<String, String> describe() {
        Map<String, String> uses = new LinkedHashMap<>();
        columns.forEach(name -> uses.put(name, "left out: " + leftOut.get(name)));
        features.forEach(feature -> uses.put(feature.name(), feature.describe()));
        targets.forEach(target -> target.columns()
                .forEach(name ->
                        uses.put(name, target.columns().size() == 1 ? target.describe() : "target, marks one class")));
        return uses;
    }
}
