package org.cascade4j.export.internal.source;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.CellFormat;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.NumericColumn;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.tabular.internal.text.CellParser;
import org.cascade4j.tabular.internal.text.Dates;
import org.cascade4j.tabular.internal.text.Missing;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.internal.text.Times;
import org.cascade4j.tabular.source.ColumnKind;
import org.cascade4j.tabular.source.DecimalMark;
import org.jspecify.annotations.Nullable;

/**
 * How a plain class reads its cells. Numbers, booleans and levels that are words have short readers of their own, which
 * tests hold to the library's. A model with any other column gets the library's readers.
 */
final class JavaCells {
    private static final String CONSTANT = "    private static final ";

    private final Schema schema;
    private final Missing missing;
    private final boolean brief;

    JavaCells(Schema schema) {
        this.schema = schema;
        missing = new Missing(schema.missing(), schema.notMissing());
        brief = schema.features().stream().allMatch(this::hasShortReader);
    }

    private boolean hasShortReader(InputColumn column) {
        if (column instanceof CategoricalColumn category) {
            List<String> levels =
                    category.levels().stream().filter(level -> !level.isEmpty()).toList();
            boolean numbersMayBeMissing = missing.numbers().length > 0
                    && levels.size() < category.levels().size();
            return !numbersMayBeMissing
                    && levels.stream().allMatch(this::isWord)
                    && levels.stream().anyMatch(level -> Double.isNaN(CellParser.truth(level)));
        }
        return (column.kind() == ColumnKind.NUMBER || column.kind() == ColumnKind.BOOLEAN)
                && !column.spelling().fractions()
                && !((NumericColumn) column).unit().equals("%");
    }

    private boolean isWord(String level) {
        return !(Numbers.isNumber(level)
                || level.endsWith("%")
                || Dates.isDate(level)
                || !Double.isNaN(Times.parse(level))
                || missing.isGiven(level));
    }

    /** The statement that reads a column into its variable. */
    String reading(int index, JavaNotation notation) {
        InputColumn column = schema.features().get(index);
        String variable = notation.column(index);
        String cell = "row, " + JavaNotation.string(column.name());
        String mark = column.spelling().decimalMark() == DecimalMark.COMMA ? "','" : "'.'";
        if (column instanceof CategoricalColumn category) {
            return "String " + variable + " = "
                    + (brief
                            ? "level(" + cell + ", " + constant(variable) + ", " + category.matchCase()
                            : constant(variable) + ".levelIn(" + cell)
                    + ");";
        } else if (!brief) {
            return "double " + variable + " = parsed(" + cell + ", " + constant(variable) + ");";
        } else if (column.kind() == ColumnKind.BOOLEAN) {
            return "double " + variable + " = truth(" + cell + ", " + mark + ");";
        }
        return "double " + variable + " = number(" + cell + ", " + JavaNotation.string(((NumericColumn) column).unit())
                + ", " + mark + ");";
    }

    private static String constant(String variable) {
        return "COLUMN_" + variable.toUpperCase(Locale.ROOT);
    }

    /** The declarations of the constants that the readings use. */
    String constants(JavaNotation notation) {
        List<String> lines = new ArrayList<>();
        lines.add(
                brief
                        ? JavaNotation.list(CONSTANT + "List<String> MISSING = ", missing.keys()) + ";"
                        : JavaNotation.list(
                                        JavaNotation.list(CONSTANT + "Missing MISSING = new Missing(", schema.missing())
                                                + ", ",
                                        schema.notMissing())
                                + ");");
        for (int index = 0; index < schema.features().size(); index++) {
            InputColumn column = schema.features().get(index);
            String name = constant(notation.column(index));
            if (column instanceof CategoricalColumn category) {
                lines.add(
                        brief
                                ? JavaNotation.list(CONSTANT + "List<String> " + name + " = ", category.levels()) + ";"
                                : JavaNotation.list(
                                                CONSTANT + "Category " + name + " = new Category(", category.levels())
                                        + ", " + category.matchCase() + ", " + format(column.spelling()) + ");");
            } else if (!brief) {
                lines.add(CONSTANT + "CellParser " + name + " = new CellParser(ColumnKind."
                        + column.kind().name() + ", " + JavaNotation.string(((NumericColumn) column).unit()) + ", "
                        + format(column.spelling()) + ", MISSING);");
            }
        }
        return String.join("\n", lines);
    }

    private static String format(CellFormat format) {
        if (format.equals(CellFormat.UNKNOWN)) {
            return "CellFormat.UNKNOWN";
        }
        return String.join(
                ", ",
                "new CellFormat(" + orNull(format.decimalMark(), mark -> "DecimalMark." + mark.name()),
                orNull(format.dateOrder(), order -> "DateOrder." + order.name()),
                orNull(format.datePattern(), JavaNotation::string),
                Integer.toString(format.centuryStart()),
                orNull(format.zone(), zone -> "ZoneId.of(" + JavaNotation.string(zone.getId()) + ")"),
                format.fractions() + ")");
    }

    private static <T> String orNull(@Nullable T value, Function<T, String> expression) {
        return value == null ? "null" : expression.apply(value);
    }

    /** The start of a conditional expression that makes {@code value} NaN if it stands for no value; often empty. */
    String tokenTest() {
        return missing.numbers().length == 0
                ? ""
                : Arrays.stream(missing.numbers())
                        .mapToObj(token -> "value == " + JavaNotation.literal(token))
                        .collect(Collectors.joining(" || ", "", " ? Double.NaN : "));
    }
}
