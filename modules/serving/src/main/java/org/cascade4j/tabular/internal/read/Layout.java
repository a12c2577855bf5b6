package org.cascade4j.tabular.internal.read;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.cascade4j.Warning;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.text.Texts;
import org.cascade4j.tabular.source.FileFormat;
import org.jspecify.annotations.Nullable;

/**
 * What a source says of its table, apart from the cells.
 *
 * @param format null for rows that come from no file
 * @param names one for each column; a LIBSVM reader adds to them as it goes
 * @param named whether the names mean the same in another table, rather than standing for positions
 * @param declarations by column
 * @param targets the columns that the format marks as targets
 * @param parts the file's own split, whose columns are also ready for a network as they are
 */
public record Layout(
        @Nullable FileFormat format,
        List<String> names,
        boolean named,
        Map<Integer, Declaration> declarations,
        List<Integer> targets,
        @Nullable Parts parts) {

    /** The training rows come first, then the validation rows, then the test rows. */
    public record Parts(int train, int validation, int test) {}

    static Layout unnamed(FileFormat format, int width) {
        List<String> names = IntStream.range(0, width).mapToObj(Layout::nameAt).toList();
        return new Layout(format, names, false, Map.of(), List.of(), null);
    }

    public static Layout named(@Nullable FileFormat format, List<String> names) {
        return new Layout(format, names, true, Map.of(), List.of(), null);
    }

    /** The inputs and then the targets, named as those of arrays are. */
    public static Layout ofPatterns(int inputs, int targets, @Nullable Parts parts) {
        List<String> names = Schema.arrayNames(inputs, targets);
        List<Integer> last = IntStream.range(inputs, inputs + targets).boxed().toList();
        return new Layout(parts == null ? FileFormat.FANN : FileFormat.PROBEN1, names, false, Map.of(), last, parts);
    }

    /** Formats that hold only numbers declare their inputs so. A target's kind is still judged from its cells. */
    public Declaration declaration(int column) {
        boolean onlyNumbers = isSparse() || format == FileFormat.NPY || !targets.isEmpty();
        return declarations.getOrDefault(
                column, onlyNumbers && !targets.contains(column) ? Declaration.NUMBER : Declaration.NONE);
    }

    /** Whether a row gives only its cells that are not zero. */
    public boolean isSparse() {
        return format == FileFormat.LIBSVM;
    }

    /** What {@link Row#line} counts, for a message. */
    public String rowNoun() {
        boolean binary = format == FileFormat.NPY || format == FileFormat.PARQUET || format == FileFormat.XLSX;
        return format == null || binary ? "row" : "line";
    }

    /** The name of a column that has none. */
    public static String nameAt(int column) {
        return "column_" + (column + 1);
    }

    /** The names made tidy, with blank ones filled in and repeated ones numbered. */
    static List<String> distinct(List<String> written, String source, Consumer<Warning> warn) {
        Limits.checkColumns(written.size(), source);
        Set<String> names = new LinkedHashSet<>();
        Map<String, Integer> uses = new HashMap<>();
        for (String text : written) {
            String base = Texts.tidy(text).isEmpty() ? nameAt(names.size()) : Texts.tidy(text);
            String name = base;
            while (!names.add(name)) {
                name = base + " (" + (uses.merge(base, 1, Integer::sum) + 1) + ")";
            }
            if (!name.equals(base)) {
                warn.accept(new Warning(
                        source + " names two columns " + Names.quote(base) + "; the later is " + Names.quote(name)));
            }
        }
        return List.copyOf(names);
    }
}
