package org.cascade4j.tabular.internal.read;

import java.io.IOException;
import java.io.LineNumberReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.source.ColumnKind;
import org.cascade4j.tabular.source.FileFormat;
import org.cascade4j.tabular.source.ReadOptions;
import org.jspecify.annotations.Nullable;

/** Weka's ARFF, dense or sparse. Its types, levels, date patterns and weights are exact, and only a bare ? is missing. */
final class ArffReader implements RowReader {
    /** A value in either kind of quotes, a brace or comma, a comment, or a bare word. Spaces between them separate. */
    private static final Pattern TOKEN =
            Pattern.compile("'((?:[^'\\\\]++|\\\\.)*+)'|\"((?:[^\"\\\\]++|\\\\.)*+)\"|([{},]|%.*|[^\\s,{}]+)");

    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");
    private static final Token OPEN = new Token("{", false);
    private static final Token CLOSE = new Token("}", false);
    private static final Token MISSING = new Token("?", false);

    private record Token(String text, boolean quoted) {}

    /**
     * A column.
     *
     * @param levels a nominal attribute's, in order; otherwise empty
     */
    private record Attribute(String name, Declaration declaration, Set<String> levels) {
        /** What a sparse row leaves out: zero, or a nominal attribute's first value. */
        Token omitted() {
            if (declaration.datePattern() != null || declaration.kind() == ColumnKind.DATE) {
                return new Token("1970-01-01", true);
            }
            return new Token(levels.isEmpty() ? "0" : levels.iterator().next(), true);
        }
    }

    private final LineNumberReader lines;
    private final Layout layout;
    private final List<Attribute> attributes = new ArrayList<>();
    private final List<Token> omitted;

    ArffReader(String name, TextInput text, Consumer<Warning> warn) throws IOException {
        lines = new LineNumberReader(text);
        Map<Integer, Declaration> declarations = new HashMap<>();
        for (List<Token> line = nextLine(); !isKeyword(line, "@data"); line = nextLine()) {
            if (line.isEmpty() && !text.pauses().resume()) {
                throw new InvalidInputException(name + " has no @data line");
            } else if (isKeyword(line, "@attribute")) {
                Attribute attribute = attribute(line, name + " line " + lines.getLineNumber());
                declarations.put(attributes.size(), attribute.declaration());
                attributes.add(attribute);
                Limits.checkColumns(attributes.size(), name);
            }
        }
        if (attributes.isEmpty()) {
            throw new InvalidInputException(name + " has no @attribute line");
        }
        List<String> names =
                Layout.distinct(attributes.stream().map(Attribute::name).toList(), name, warn);
        layout = new Layout(FileFormat.ARFF, names, true, declarations, List.of(), null);
        omitted = attributes.stream().map(Attribute::omitted).toList();
    }

    private static Attribute attribute(List<Token> line, String where) {
        if (line.size() < 3) {
            throw new InvalidInputException(where + ": an attribute needs a name and a type");
        }
        List<Token> details = line.subList(3, line.size());
        Set<String> levels = new LinkedHashSet<>();
        Declaration declaration =
                switch (line.get(2).text().toLowerCase(Locale.ROOT)) {
                    case "numeric", "real", "integer" -> Declaration.NUMBER;
                    case "string" -> Declaration.TEXT;
                    case "date" -> new Declaration(ColumnKind.DATE, true, datePattern(details, where));
                    case "{" -> {
                        details.stream()
                                .takeWhile(token -> !token.equals(CLOSE))
                                .forEach(token -> levels.add(token.text()));
                        yield new Declaration(ColumnKind.CATEGORY, true, null);
                    }
                    default ->
                        throw new InvalidInputException(where + ": attributes of type "
                                + Names.quote(line.get(2).text()) + " are not supported");
                };
        return new Attribute(line.get(1).text(), declaration, levels);
    }

    /** Null for the default, ISO 8601, which needs no pattern. */
    private static @Nullable String datePattern(List<Token> details, String where) {
        try {
            return details.isEmpty() || details.get(0).equals(OPEN)
                    ? null
                    : ReadOptions.defaults()
                            .withDatePattern(details.get(0).text())
                            .datePattern();
        } catch (InvalidInputException malformed) {
            throw new InvalidInputException(where + ": " + malformed.getMessage(), malformed);
        }
    }

    static boolean recognises(List<String> lines) {
        return lines.stream()
                .filter(line -> !line.startsWith("%"))
                .limit(1)
                .allMatch(line -> line.matches("(?is)@(relation|attribute)\\s.*"));
    }

    private static boolean isKeyword(List<Token> line, String keyword) {
        return !line.isEmpty() && line.get(0).text().equalsIgnoreCase(keyword);
    }

    /** The tokens of the next line that has any; none at the end. Nothing between two commas is a missing value. */
    private List<Token> nextLine() throws IOException {
        List<Token> tokens = new ArrayList<>();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            boolean afterComma = true;
            for (Matcher token = TOKEN.matcher(line);
                    token.find() && !token.group().startsWith("%"); ) {
                boolean comma = token.group().equals(",");
                if (token.group(3) == null) {
                    tokens.add(new Token(unescape(token.group(token.group(1) == null ? 2 : 1)), true));
                } else if (!comma || afterComma) {
                    tokens.add(comma ? MISSING : new Token(token.group(), false));
                }
                afterComma = comma;
            }
            if (!tokens.isEmpty()) {
                break;
            }
        }
        return tokens;
    }

    private static String unescape(String quoted) {
        return ESCAPE.matcher(quoted).replaceAll(escape -> switch (escape.group(1)) {
            case "n" -> "\n";
            case "r" -> "\r";
            case "t" -> "\t";
            default -> "$1";
        });
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public boolean next(Row row) throws IOException {
        List<Token> tokens = nextLine();
        if (tokens.isEmpty()) {
            return false;
        }
        row.start(lines.getLineNumber());
        int weightStart = tokens.size() - 3;
        if (weightStart > 0
                && tokens.get(weightStart).equals(OPEN)
                && tokens.get(weightStart + 2).equals(CLOSE)) {
            readWeight(tokens.get(weightStart + 1).text(), row);
            tokens = tokens.subList(0, weightStart);
        }
        List<Token> cells = tokens.get(0).equals(OPEN) ? expand(tokens, row) : tokens;
        cells.forEach(cell -> row.add(cell.equals(MISSING) ? "" : cell.text()));
        row.requireWidth(attributes.size());
        for (int column = 0; column < Math.min(cells.size(), attributes.size()); column++) {
            Attribute attribute = attributes.get(column);
            Token cell = cells.get(column);
            if (!attribute.levels().isEmpty()
                    && !cell.equals(MISSING)
                    && !attribute.levels().contains(cell.text())) {
                row.reject("has " + Names.quote(cell.text()) + ", which is not among the declared values of "
                        + Names.quote(attribute.name()));
            }
        }
        return true;
    }

    private static void readWeight(String text, Row row) {
        double weight = Numbers.parse(text, '.');
        if (weight >= 0 && Double.isFinite(weight)) {
            row.setWeight(weight);
        } else {
            row.reject("has the weight " + Names.quote(text) + ", which is not a number of 0 or more");
        }
    }

    /** A sparse row's cells, one for each attribute. */
    private List<Token> expand(List<Token> tokens, Row row) {
        List<Token> cells = new ArrayList<>(omitted);
        boolean wellFormed =
                tokens.size() % 2 == 0 && tokens.get(tokens.size() - 1).equals(CLOSE);
        for (int i = 1; wellFormed && i < tokens.size() - 1; i += 2) {
            String index = tokens.get(i).text();
            wellFormed = index.matches("\\d{1,9}") && Integer.parseInt(index) < cells.size();
            if (wellFormed) {
                cells.set(Integer.parseInt(index), tokens.get(i + 1));
            }
        }
        if (!wellFormed) {
            row.reject("is not a sparse row of attribute numbers and values in braces");
        }
        return cells;
    }
}
