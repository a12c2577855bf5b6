package org.cascade4j.internal.model.schema;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.cascade4j.internal.util.Names;

/**
 * Something to predict.
 *
 * @param columns one, or several that mark the class with a 1 among zeros
 * @param classes empty for a value
 * @param unit what may stand beside a value, or {@link #TIME_UNIT}; often empty
 * @param matchCase whether a label in another letter case is another class
 */
public record Target(
        String name, List<String> columns, List<String> classes, String unit, boolean matchCase, CellFormat spelling)
        implements Serializable {
    /** The unit of a target that is spelled as times or durations, and predicted in seconds. */
    public static final String TIME_UNIT = "h:mm:ss";

    private static final int CLASSES_SHOWN = 6;

    public Target {
        columns = List.copyOf(columns);
        classes = List.copyOf(classes);
        if (columns.isEmpty() || (columns.size() > 1 && columns.size() != classes.size())) {
            throw new IllegalArgumentException("a target has one column, or one for each class");
        }
    }

    /** A target whose spelling is unknown. */
    public Target(String name, List<String> columns, List<String> classes, String unit, boolean matchCase) {
        this(name, columns, classes, unit, matchCase, CellFormat.UNKNOWN);
    }

    /** The length of its part of a prediction. */
    public int width() {
        return Math.max(1, classes.size());
    }

    public String describe() {
        if (classes.isEmpty()) {
            return unit.equals(TIME_UNIT) ? "target, time in seconds" : "target, number";
        }
        return String.format(Locale.ROOT, "target, %,d class%s: ", classes.size(), classes.size() == 1 ? "" : "es")
                + classes.stream().limit(CLASSES_SHOWN).map(Names::quote).collect(Collectors.joining(", "))
                + (classes.size() > CLASSES_SHOWN ? ", ..." : "");
    }
}
