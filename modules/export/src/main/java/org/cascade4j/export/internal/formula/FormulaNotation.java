package org.cascade4j.export.internal.formula;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.cascade4j.export.internal.code.Identifiers;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.util.Names;

/** The notation of a printed formula. It notes what has been used, so that the formula can explain just that. */
final class FormulaNotation implements Notation {
    private static final int MIN_DIGITS = 6;
    private static final int MAX_DIGITS = 17;
    private static final Set<String> KEYWORDS = Set.of("pi", "in", "default", "levels");
    private static final Pattern BARE = Pattern.compile("[\\p{L}_][\\p{L}\\p{Nd}_]*");
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");

    private final List<InputColumn> columns;
    private final Identifiers variables = new Identifiers(KEYWORDS::contains);

    private final Map<Integer, Double> fills = new HashMap<>();
    private final Map<Integer, String> defaults = new HashMap<>();
    private final Set<Integer> withUnseen = new HashSet<>();
    private final Set<String> legend = new LinkedHashSet<>();

    FormulaNotation(Schema schema) {
        columns = schema.features();
        columns.forEach(column -> variables.add(column.name()));
        schema.targets().forEach(target -> variables.add(target.name()));
    }

    /** A column's name, in backquotes unless it is one word. */
    static String name(String name) {
        return BARE.matcher(name).matches() && !KEYWORDS.contains(name) ? name : quoted(name, "`");
    }

    static String level(String level) {
        return quoted(level, "\"");
    }

    private static String quoted(String text, String quote) {
        String escaped = text.replace("\\", "\\\\").replace(quote, "\\" + quote);
        return quote
                + INVISIBLE
                        .matcher(escaped)
                        .replaceAll(found -> found.group()
                                .chars()
                                .mapToObj(unit -> String.format(Locale.ROOT, "\\\\u%04x", unit))
                                .collect(Collectors.joining()))
                + quote;
    }

    /** What stands for a column's missing value, if the formula has used one. */
    Optional<String> defaultOf(int column) {
        return Optional.ofNullable(defaults.get(column));
    }

    boolean usesUnseen(int column) {
        return withUnseen.contains(column);
    }

    /** A line for each symbol that has been used and that a reader may not know. */
    Set<String> legend() {
        return legend;
    }

    @Override
    public String variable(String wanted) {
        return name(variables.add(wanted.replaceAll("[^\\p{L}\\p{Nd}]+", "_")));
    }

    @Override
    public String target(String name) {
        return name(name);
    }

    @Override
    public String number(double value, double tolerance) {
        BigDecimal number = BigDecimal.valueOf(value);
        if (tolerance > 0 && value != 0) {
            double digits = Math.ceil(Math.log10(Math.abs(value) / tolerance));
            number = number.round(new MathContext((int) Math.max(MIN_DIGITS, Math.min(digits, MAX_DIGITS))));
        }
        number = number.stripTrailingZeros();
        return Math.abs(value) < 1e-6 || Math.abs(value) > 1e15
                ? number.toString().toLowerCase(Locale.ROOT)
                : number.toPlainString();
    }

    @Override
    public String pi() {
        return "pi";
    }

    @Override
    public String call(Operation operation, List<String> arguments) {
        String meaning =
                switch (operation) {
                    case CLAMP -> "clamp(x, low, high) is x, held between low and high.";
                    case GAUSSIAN -> "gaussian(z) is exp(-z * z).";
                    case MOD -> "mod(x, period) is x - period * floor(x / period).";
                    case PICK -> "pick(i, a, b, ...) is a tree's leaf: a if i is 0, b if i is 1, and so on.";
                    case RELU -> "relu(z) is max(z, 0).";
                    case SIGMOID -> "sigmoid(z) is 1 / (1 + exp(-z)).";
                    case COS, EXP, MAX, SIN, TANH -> "";
                };
        if (!meaning.isEmpty()) {
            legend.add(meaning);
        }
        return Names.of(operation) + "(" + String.join(", ", arguments) + ")";
    }

    @Override
    public String column(int column) {
        return name(columns.get(column).name());
    }

    /** A column's first fill is its default. A model that was trained further may have another. */
    @Override
    public String filled(int column, double fill, double tolerance) {
        if (fills.computeIfAbsent(column, any -> fill) != fill) {
            return ifMissing(column, number(fill, tolerance), column(column));
        }
        defaults.putIfAbsent(column, number(fill, tolerance));
        return column(column);
    }

    @Override
    public String ifMissing(int column, String then, String otherwise) {
        return "if(missing(" + column(column) + "), " + then + ", " + otherwise + ")";
    }

    @Override
    public String isMissing(int column) {
        return indicator("missing(" + column(column) + ")");
    }

    @Override
    public String isAmong(int column, List<String> levels) {
        if (levels.contains(CategoricalColumn.MISSING)) {
            return isMissing(column);
        }
        String listed = levels.stream().map(FormulaNotation::level).collect(Collectors.joining(", "));
        return indicator(column(column) + (levels.size() == 1 ? " = " + listed : " in (" + listed + ")"));
    }

    @Override
    public String isUnseen(int column) {
        String indicator = indicator("unseen(" + column(column) + ")");
        withUnseen.add(column);
        legend.add("unseen(x) is true if x has none of its levels. A missing value has the level \"\".");
        return indicator;
    }

    @Override
    public String isAbove(String value, String threshold) {
        return indicator(value + " > " + threshold);
    }

    private String indicator(String condition) {
        legend.add("[condition] is 1 if the condition is true, and otherwise 0.");
        return "[" + condition + "]";
    }
}
