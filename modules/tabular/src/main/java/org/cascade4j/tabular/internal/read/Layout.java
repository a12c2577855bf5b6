package org.cascade4j.tabular.internal.read;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.internal.text.Texts;
import org.jspecify.annotations.Nullable;

/**
 * What a file says of its table, apart from the cells.
 *
 * @param names one for each column; a LIBSVM reader adds to them as it goes
 * @param named whether the names mean the same in another file, rather than standing for positions
 * @param kinds of the columns whose kind the file declares
 * @param targets the columns that the format marks as targets
 * @param parts the file's own split, whose columns are also ready for a network as they are
 */
public record Layout(
        Format format,
        List<String> names,
        boolean named,
        Map<Integer, ColumnKind> kinds,
        List<Integer> targets,
        @Nullable Parts parts) {

    /** The training rows come first, then the validation rows, then the test rows. */
    public record Parts(int train, int validation, int test) {}

    static Layout unnamed(Format format, int width) {
        List<String> names = IntStream.range(0, width).mapToObj(Layout::nameAt).toList();
        return new Layout(format, names, false, Map.of(), List.of(), null);
    }

    /** Inputs x1, x2 and so on, and then the targets y, or y1, y2 and so on. */
    public static Layout ofPatterns(int inputs, int targets, @Nullable Parts parts) {
        List<String> names = Stream.concat(
                        IntStream.rangeClosed(1, inputs).mapToObj(i -> "x" + i),
                        IntStream.rangeClosed(1, targets).mapToObj(i -> targets == 1 ? "y" : "y" + i))
                .toList();
        List<Integer> last = IntStream.range(inputs, inputs + targets).boxed().toList();
        return new Layout(parts == null ? Format.FANN : Format.PROBEN1, names, false, Map.of(), last, parts);
    }

    /** The name of a column that has none. */
    static String nameAt(int column) {
        return "column_" + (column + 1);
    }

    /** The names made tidy, with blank ones filled in and repeated ones numbered. */
    static List<String> distinct(List<String> written, String file, Consumer<String> warn) {
        Set<String> names = new LinkedHashSet<>();
        Map<String, Integer> uses = new HashMap<>();
        for (String text : written) {
            String base = Texts.tidy(text).isEmpty() ? nameAt(names.size()) : Texts.tidy(text);
            String name = base;
            while (!names.add(name)) {
                name = base + " (" + (uses.merge(base, 1, Integer::sum) + 1) + ")";
            }
            if (!name.equals(base)) {
                warn.accept(file + " names two columns " + Names.quote(base) + "; the later is " + Names.quote(name));
            }
        }
        return List.copyOf(names);
    }
}
