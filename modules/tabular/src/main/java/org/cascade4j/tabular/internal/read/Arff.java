package org.cascade4j.tabular.internal.read;

import java.io.IOException;
import java.io.LineNumberReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spi.text.Names;

/** Weka's ARFF, dense or sparse. */
final class Arff implements Records {
    /** A value in either kind of quotes, a brace, or a bare word; what lies between them separates. */
    private static final Pattern TOKEN =
            Pattern.compile("'((?:[^'\\\\]++|\\\\.)*+)'|\"((?:[^\"\\\\]++|\\\\.)*+)\"|([{},]|%.*|[^\\s,{}]+)");

    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

    private final LineNumberReader lines;
    private final Layout layout;

    /** What a sparse row leaves out: zero, or a nominal attribute's first value. */
    private final List<String> omitted = new ArrayList<>();

    Arff(String name, Text text, Consumer<String> warn) throws IOException {
        lines = new LineNumberReader(text);
        List<String> names = new ArrayList<>();
        Map<Integer, ColumnKind> kinds = new HashMap<>();
        for (List<String> line = nextLine(); !isKeyword(line, "@data"); line = nextLine()) {
            String where = name + " line " + lines.getLineNumber();
            if (line.isEmpty()) {
                throw new InvalidInputException(name + " has no @data line");
            } else if (isKeyword(line, "@attribute")) {
                if (line.size() < 3) {
                    throw new InvalidInputException(where + ": an attribute needs a name and a type");
                }
                switch (line.get(2).toLowerCase(Locale.ROOT)) {
                    case "numeric", "real", "integer" -> kinds.put(names.size(), ColumnKind.NUMBER);
                    case "{" -> kinds.put(names.size(), ColumnKind.CATEGORY);
                    case "string", "date" -> {}
                    default ->
                        throw new InvalidInputException(
                                where + ": attributes of type " + Names.quote(line.get(2)) + " are not supported");
                }
                names.add(line.get(1));
                omitted.add(line.get(2).equals("{") && line.size() > 3 ? line.get(3) : "0");
                Limits.checkColumns(names.size(), name);
            }
        }
        if (names.isEmpty()) {
            throw new InvalidInputException(name + " has no @attribute line");
        }
        layout = new Layout(Format.ARFF, Layout.distinct(names, name, warn), true, kinds, List.of(), null);
    }

    static boolean recognises(List<String> lines) {
        return lines.stream()
                .filter(line -> !line.startsWith("%"))
                .limit(1)
                .allMatch(line -> line.matches("(?is)@(relation|attribute)\\s.*"));
    }

    private static boolean isKeyword(List<String> line, String keyword) {
        return !line.isEmpty() && line.get(0).equalsIgnoreCase(keyword);
    }

    /** The tokens of the next line that has any; none at the end. Nothing between two commas is a blank token. */
    private List<String> nextLine() throws IOException {
        List<String> tokens = new ArrayList<>();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            boolean afterComma = true;
            for (Matcher token = TOKEN.matcher(line);
                    token.find() && !token.group().startsWith("%"); ) {
                boolean comma = token.group().equals(",");
                if (token.group(3) == null) {
                    String quoted = token.group(token.group(1) == null ? 2 : 1);
                    tokens.add(ESCAPE.matcher(quoted).replaceAll("$1"));
                } else if (!comma || afterComma) {
                    tokens.add(comma ? "" : token.group());
                }
                afterComma = comma;
            }
            if (!tokens.isEmpty()) {
                break;
            }
        }
        return tokens;
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public boolean next(Row row) throws IOException {
        List<String> tokens = nextLine();
        if (isKeyword(tokens, "{")) {
            sparse(tokens, row);
        } else {
            row.set(lines.getLineNumber(), tokens);
            row.requireWidth(omitted.size());
        }
        return !tokens.isEmpty();
    }

    private void sparse(List<String> tokens, Row row) {
        List<String> cells = new ArrayList<>(omitted);
        boolean wellFormed =
                tokens.size() % 2 == 0 && tokens.get(tokens.size() - 1).equals("}");
        for (int i = 1; wellFormed && i < tokens.size() - 1; i += 2) {
            wellFormed = tokens.get(i).matches("\\d{1,9}") && Integer.parseInt(tokens.get(i)) < cells.size();
            if (wellFormed) {
                cells.set(Integer.parseInt(tokens.get(i)), tokens.get(i + 1));
            }
        }
        row.set(lines.getLineNumber(), cells);
        if (!wellFormed) {
            row.reject("is not a sparse row of attribute numbers and values in braces");
        }
    }
}
