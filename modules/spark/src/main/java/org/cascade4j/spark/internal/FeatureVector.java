package org.cascade4j.spark.internal;

import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.cascade4j.InvalidInputException;
import org.cascade4j.tabular.internal.display.Words;
import org.jspecify.annotations.Nullable;

/**
 * A column of vectors, as a {@code VectorAssembler} makes, whose entries are a table's columns.
 *
 * @param names of the entries; empty for one that is not read
 */
public record FeatureVector(String column, List<String> names) implements Serializable {
    public static boolean isVector(StructType schema, String column) {
        return List.of(schema.fieldNames()).contains(column)
                && schema.apply(column).dataType().sameType(SQLDataTypes.VectorType());
    }

    /**
     * The entries have the names that the assembler noted, or else are named by position. One that is named as another column
     * of the rows is that column again, such as the label, and is not read.
     */
    public static FeatureVector of(Dataset<Row> rows, String column) {
        List<String> noted = notedNames(rows.schema().apply(column));
        int size = noted.isEmpty() ? firstSize(rows, column) : noted.size();
        Set<String> others = new HashSet<>(List.of(rows.columns()));
        return new FeatureVector(
                column,
                IntStream.range(0, size)
                        .mapToObj(index -> noted.isEmpty() ? column + "_" + index : noted.get(index))
                        .map(name -> others.contains(name) ? "" : name)
                        .toList());
    }

    /** For rows to be scored: by the names that they note, if those have all of training's, and otherwise by position. */
    public static FeatureVector of(StructField field, List<String> trained) {
        List<String> noted = notedNames(field);
        Set<String> known = new HashSet<>(noted);
        boolean byName = !noted.isEmpty() && trained.stream().allMatch(name -> name.isEmpty() || known.contains(name));
        return new FeatureVector(field.name(), byName ? noted : trained);
    }

    private static List<Attribute> attributes(StructField field) {
        AttributeGroup group = AttributeGroup.fromStructField(field);
        return group.attributes().isDefined() ? List.of(group.attributes().get()) : List.of();
    }

    /** None unless every entry has a name of its own. */
    private static List<String> notedNames(StructField field) {
        List<Attribute> attributes = attributes(field);
        List<String> names = attributes.stream()
                .filter(entry -> entry.name().isDefined())
                .map(entry -> entry.name().get())
                .distinct()
                .toList();
        return names.size() == attributes.size() ? names : List.of();
    }

    private static int firstSize(Dataset<Row> rows, String column) {
        Dataset<Row> vectors = DataFrameTable.byPosition(
                        rows, List.of(rows.schema().fieldIndex(column)))
                .na()
                .drop();
        return SparkJobs.run(() -> vectors.takeAsList(1)).stream()
                .mapToInt(row -> ((Vector) row.get(0)).size())
                .sum();
    }

    /** The entries that an indexer has marked as codes. */
    public List<String> nominal(StructType schema) {
        List<Attribute> attributes = attributes(schema.apply(column));
        return IntStream.range(0, attributes.size())
                .filter(index -> attributes.get(index).isNominal())
                .mapToObj(names::get)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** All are missing if the vector is. */
    double[] entries(@Nullable Vector vector) {
        if (vector != null && vector.size() != names.size()) {
            throw new InvalidInputException(Words.quote(column) + " has a vector of " + vector.size()
                    + " entries, where " + names.size() + " are expected");
        }
        return vector == null
                ? DoubleStream.generate(() -> Double.NaN).limit(names.size()).toArray()
                : vector.toArray();
    }
}
